# shellcheck shell=bash
# Messages go to standard error, which leaves standard output to the lab or the benchmark.

say() {
  printf 'tools/dev: %s\n' "$*" >&2
}

fail() {
  say "$@"
  exit 2
}

# Runs a command and shows its output only if it fails. Standard input is kept for the lab.
quietly() {
  local output
  if ! output=$("$@" 2>&1 </dev/null); then
    printf '%s\n' "$output" >&2
    fail "This failed: $*"
  fi
}

# `set -e` ends the script without a word, so this says where. A subshell leaves that to its parent.
report_failure() {
  ((BASH_SUBSHELL > 0)) || say "Stopped in ${FUNCNAME[1]}, where this failed: $1"
}
set -E
trap 'report_failure "$BASH_COMMAND"' ERR
