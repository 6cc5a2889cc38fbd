# shellcheck shell=bash
# Formatters and linters. Clang's version is fixed because each one formats a little differently.
: "${root:?}" "${jobs:?}"

clang_format="clang-format-19"
clang_tidy="clang-tidy-19"

# Prints the project's files whose names match an extended regular expression, NUL-separated.
sources() {
  find "$root" \( -name '.?*' -o -name node_modules -o -path "$root/build*" -o -path "$root/dist" \
    -o -path "$root/target" \) ! -path "$root" -prune -o -type f -print0 | grep -zE "$1"
}

run_clang_format() {
  need_tools "$clang_format" "$clang_format:$clang_format"
  sources '\.(c|h|cpp|hpp)$' | xargs -0 "$clang_format" "$@"
}

run_clang_tidy() {
  need_tools "$clang_tidy" "$clang_tidy:$clang_tidy" clang++-19:clang-19
  # Only a configuration with every target gives compile commands for every file.
  need_bench_packages
  need_packages libclang-rt-19-dev
  configure lint -DCMAKE_CXX_COMPILER=clang++-19 -DBUILD_TESTING=ON -DHEAPLAB_BUILD_BENCH=ON \
    -DHEAPLAB_FUZZ=ON
  sources '\.(c|cpp)$' |
    xargs -0 -n 1 -P "$jobs" "$clang_tidy" -p "$root/build/lint" --quiet \
      --extra-arg=-fno-caret-diagnostics
}

run_shellcheck() {
  need_tools ShellCheck shellcheck:shellcheck
  sources '\.sh$' | xargs -0 shellcheck --external-sources "$root/tools/dev" "$root/.ci/run"
}

format() {
  run_clang_format -i
}

lint_native() {
  say "Checking the formatting ('tools/dev format' repairs it)"
  run_clang_format --dry-run --Werror
  say "Running ShellCheck"
  run_shellcheck
  say "Running clang-tidy"
  run_clang_tidy
}
