# shellcheck shell=bash
# Tests, lints and times the Python package, as installed from its wheel.
: "${root:?}"

venv=$root/build/venv

need_python_tools() {
  need_tools "Python 3.10 or later" python3:python3
  python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
  [[ -x $venv/bin/python ]] || quietly python3 -m venv "$venv"
  quietly "$venv/bin/pip" install --requirement "$root/bindings/python/requirements-dev.txt"
}

install_python_package() {
  need_build_packages
  need_python_tools
  say "Building the Python package"
  # With this base, the copies that the install tests build share ccache's entries.
  CCACHE_BASEDIR=$root quietly "$venv/bin/pip" install --force-reinstall "$root"
}

# check_python_install FOLDER REQUIREMENT
check_python_install() (
  say "Installing $2"
  mkdir "$1" && cd "$1" || exit
  quietly python3 -m venv env
  quietly env/bin/pip install "$2"
  [[ $(echo 'alloc 8' | env/bin/heaplab run --json -) == '["o1"]' ]]
  env/bin/python -c '
import importlib.resources, heaplab
assert heaplab.Heap().run_lab("alloc 8 as A\ncollect => [A]")[1]["correct"]
assert (importlib.resources.files("heaplab") / "py.typed").is_file()'
)

test_python() {
  need_tools Graphviz dot:graphviz
  install_python_package
  "$venv/bin/pytest" --quiet -p no:cacheprovider "$root/bindings/python/tests"

  local scratch
  scratch=$(mktemp -d)
  snapshot_repository "$scratch/repository"
  quietly "$venv/bin/python" -m build --outdir "$scratch" "$scratch/repository"
  check_python_install "$scratch/wheel" "$scratch"/heaplab-*-py3-none-*.whl
  check_python_install "$scratch/sdist" "$scratch"/heaplab-*.tar.gz
  check_python_install "$scratch/git" "git+file://$scratch/repository"
  rm -rf "$scratch"
}

lint_python() (
  need_python_tools
  cd "$root" || exit
  "$venv/bin/ruff" format --check --quiet .
  "$venv/bin/ruff" check --quiet .
  "$venv/bin/mypy" bindings/python/heaplab examples/starter
)

bench_python() {
  install_python_package
  "$venv/bin/python" "$root/tests/bench/python.py"
}
