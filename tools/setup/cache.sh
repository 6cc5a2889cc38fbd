# shellcheck shell=bash
# Lets every release build of the engine share one compilation, through ccache.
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
