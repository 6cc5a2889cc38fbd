# shellcheck shell=bash
# Spares repeated work: compiling the same sources, and checking them again.
: "${root:?}"

# The packages each build their own copy of the sources, in folders that their installers choose.
# Given the same compiler and options, all but the first are found in the cache.
share_builds() {
  has_command ccache || return 0
  export CMAKE_CXX_COMPILER_LAUNCHER=$root/tools/setup/cached-compile.sh
  # pip would take the compiler that Python was built with, and cargo would add options of its own.
  export CXX=${CXX:-c++} CRATE_CC_NO_DEFAULTS=1
}

need_ccache() {
  has_command ccache || need_packages ccache
  share_builds
}

# Prints the project's files whose paths match an extended regular expression, NUL-separated.
sources() {
  find "$root" \( -name '.?*' -o -name node_modules -o -name __pycache__ -o -path "$root/build*" \
    -o -path "$root/dist" -o -path "$root/target" \) ! -path "$root" -prune -o -type f -print0 |
    grep -zE "$1"
}

# Sums up every file's name, every #include, and the contents of the files that are not IGNORED.
# fingerprint IGNORED
fingerprint() {
  {
    sources . | sort -z
    sources '\.(c|h)(pp)?$' | sort -z | xargs -0r grep '^#include' || true
    (cd "$root" && root=. sources . | cut -zc 3- | grep -zvE "^($1)" | sort -z | xargs -0r cat)
  } | sha256sum
}

# Runs a check, unless it has passed and only files that it does not depend on have changed since.
# Those are listed, rather than its inputs, so that a new kind of file is never overlooked.
# unless_passed NAME IGNORED COMMAND...
unless_passed() {
  local record=$root/build/passed/$1 inputs
  inputs=$(fingerprint "$2")
  if [[ -f $record && $(<"$record") == "$inputs" ]]; then
    say "$1 has passed with the same inputs. Delete build/passed to run it again."
    return 0
  fi
  "${@:3}"
  mkdir -p "${record%/*}"
  echo "$inputs" >"$record"
}

# An install test checks the packaging. What the engine then does is for the package's other tests.
# test_install NAME COMMAND...
test_install() {
  unless_passed "$1" '(lib|tests|tools)/.*\.(c|h)pp$|tools/playground/' "${@:2}"
}
