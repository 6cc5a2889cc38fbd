# shellcheck shell=bash
# Runs the steps in schedule.ninja side by side, and reports those that failed.
: "${root:?}" "${jobs:?}"

schedule=$root/tools/setup/schedule.ninja
step_logs=$root/build/steps

# Each step uses every core when it can. The others take what it leaves idle, as the page's typing does.
steps_at_once=3

# Ninja prints each step's output in one piece when it ends. A failure stops only what depends on it.
# run_steps TARGET...
run_steps() {
  need_tools Ninja ninja:ninja-build
  rm -rf "$step_logs"
  say "Running the steps. Each prints its output when it ends, and writes it to build/steps as it goes."
  NINJA_STATUS='== [%f/%t] ' ninja -C "$root" -f "$schedule" -j "$steps_at_once" -k 0 "$@" && return 0
  local marker
  for marker in "$step_logs"/*.unfinished; do
    [[ -e $marker ]] || continue
    say "FAILED: $(basename "$marker" .unfinished). Its output is in ${marker%.*}.log"
  done
  fail "To repeat one step, run: tools/dev step STEP"
}

# run_step STEP
run_step() {
  local steps TIMEFORMAT="tools/dev: $1 took %0R s (processor: %0U s user, %0S s system)"
  steps=$(sed -nE 's/^build (\w+): step.*/\1/p' "$schedule" | xargs)
  [[ -n $1 && " $steps " == *" $1 "* ]] || fail "STEP is one of: $steps"
  unset NINJA_STATUS
  export CMAKE_BUILD_PARALLEL_LEVEL=$jobs
  mkdir -p "$step_logs"
  touch "$step_logs/$1.unfinished"
  exec > >(tee "$step_logs/$1.log") 2>&1
  time "$1"
  rm "$step_logs/$1.unfinished"
}
