# shellcheck shell=bash
# Tests, lints and times the Python package, as installed from its wheel.
: "${root:?}" "${venv:?}"

setup_lint_python() {
  need_venv
}

setup_python() {
  need_build_packages
  need_tools "Git and Graphviz" git:git dot:graphviz
  need_venv
}

run_pytest() {
  "$venv/bin/python" -B -m pytest --quiet -p no:cacheprovider "$@"
}

install_python_package() {
  need_build_packages
  need_venv
  say "Building the Python package"
  quietly "$venv/bin/pip" install --force-reinstall "$root"
}

test_python() {
  setup_python
  install_python_package
  local tests=$root/bindings/python/tests
  run_pytest "$tests" --ignore "$tests/test_install.py"
  test_install python_install run_pytest "$tests/test_install.py"
}

lint_python() {
  need_venv
  cd "$root" || exit
  "$venv/bin/ruff" format --check --quiet .
  "$venv/bin/ruff" check --quiet .
  "$venv/bin/mypy" bindings/python/heaplab examples/starter tools/setup
}

bench_python() {
  install_python_package
  "$venv/bin/python" "$root/tests/bench/python.py"
}
