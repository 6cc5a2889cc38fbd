#!/usr/bin/env bash
# A compiler launcher: ccache, made to recognise the same sources in any folder.
set -euo pipefail

# ccache calls back to preprocess, and compares the output. -P leaves file names and lines out of it.
if [[ -n ${HEAPLAB_DEPENDENCY_OPTIONS:-} ]]; then
  mapfile -t dependency_options <<<"$HEAPLAB_DEPENDENCY_OPTIONS"
  exec "$@" -P "${dependency_options[@]}"
fi

# Debugging information holds file names and lines, so such a build shares with no other folder.
if [[ " $* " == *" -g"* || " $* " != *" -MF "* ]]; then exec ccache "$@"; fi

# ccache would restore the list of headers from whichever folder was first, and edits here would then
# go unnoticed. So it is not asked for that list, and the preprocessor writes it instead.
command=() dependency_options=()
while (($# > 0)); do
  case $1 in
    -MD) dependency_options+=("$1") ;;
    -MT | -MF)
      dependency_options+=("$1" "$2")
      shift
      ;;
    *) command+=("$1") ;;
  esac
  shift
done

# cargo turns warnings off and sets the locale, which changes messages but not the object file.
export CCACHE_IGNOREOPTIONS=-w CCACHE_SLOPPINESS=locale CCACHE_NODIRECT=1

# CMake gives -MF last. If ccache is disabled or gives up, it does not preprocess.
dependency_file=${dependency_options[-1]}
rm -f "$dependency_file"
HEAPLAB_DEPENDENCY_OPTIONS=$(printf '%s\n' "${dependency_options[@]}") \
  PATH=$PATH:${0%/*} CCACHE_PREFIX_CPP=${0##*/} ccache "${command[@]}"
[[ -f $dependency_file ]] || exec "${command[@]}" "${dependency_options[@]}"
