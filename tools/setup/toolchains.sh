# shellcheck shell=bash
# Tools that the system lacks, or has in too old a version. They are kept under build/.
: "${root:?}"

venv=$root/build/venv
toolchains=$root/build/toolchains

# Programs that are linked here stand in for the system's.
export PATH=$toolchains/bin:$PATH

# link_programs FILE...
link_programs() {
  mkdir -p "$toolchains/bin"
  ln -sf "$@" "$toolchains/bin"
  hash -r
}

# is_at_least VERSION OLDEST
is_at_least() {
  [[ -n $1 ]] && printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort
}

need_venv() {
  local requirements=$root/tools/setup/requirements.txt python=python3
  cmp -s "$requirements" "$venv/requirements.txt" && [[ -x $venv/bin/python ]] && return 0
  need_packages python3 python3-venv ca-certificates
  # The system's Python is optimised more than one that pyenv builds, and tests start it often.
  if has_apt; then python=/usr/bin/python3; fi
  "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' ||
    fail "Install Python 3.10 or later, as $python."
  say "Installing Python's tools into build/venv"
  quietly "$python" -m venv --clear "$venv"
  quietly "$venv/bin/pip" install --requirement "$requirements"
  cp "$requirements" "$venv"
}

# Installs conda-forge's builds of packages, such as nodejs=24, into $toolchains/FOLDER.
# need_conda_packages FOLDER PACKAGE...
need_conda_packages() {
  local marker=$toolchains/$1/installed-${*:2}
  [[ -e $marker ]] && return 0
  need_venv
  say "Installing ${*:2} from conda-forge into build/toolchains/$1"
  quietly "$venv/bin/python" "$root/tools/setup/conda_install.py" "$toolchains/$1" "${@:2}"
  mkdir -p "$toolchains/$1"
  touch "$marker"
}

# Installs system packages, and prefers their programs to older ones that come earlier on the PATH.
# use_system_packages PACKAGE...
use_system_packages() {
  local programs
  need_packages "$@"
  mapfile -t programs < <(dpkg-query --listfiles "$@" | grep -E '/usr/bin/[^/]+$')
  link_programs "${programs[@]}"
}
