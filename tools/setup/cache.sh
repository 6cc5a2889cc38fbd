# shellcheck shell=bash
# Lets every build of the engine share one compilation, through ccache.
: "${root:?}"

# The packages each build their own copy of the sources, in folders that their installers choose.
# With the same compiler and options, and no paths in what ccache compares, all but the first are hits.
share_builds() {
  has_command ccache || return 0
  export CMAKE_CXX_COMPILER_LAUNCHER=$root/tools/setup/cached-compile.sh
  export CXX=${CXX:-c++}        # or pip takes the compiler that Python was built with
  export CRATE_CC_NO_DEFAULTS=1 # or cargo adds options of its own
}
