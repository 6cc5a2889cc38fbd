# shellcheck shell=bash
# Formatters and linters. Clang's version is fixed because each one formats a little differently.
: "${root:?}" "${jobs:?}" "${toolchains:?}" "${venv:?}"

clang_format="clang-format-19"
clang_tidy="clang-tidy-22" # the first that skips system headers, which is several times quicker

need_clang_format() {
  need_tools "$clang_format" "$clang_format:$clang_format"
}

need_clang_tidy() {
  need_tools "Clang 19" clang++-19:clang-19
  need_venv
  if has_command "$clang_tidy"; then return 0; fi
  if can_install "$clang_tidy"; then
    need_packages "$clang_tidy"
  else
    local version=${clang_tidy##*-}
    need_conda_packages clang-tidy "clang-tools=$version" "clang-$version" # which has its headers
    mkdir -p "$toolchains/bin"
    ln -sf "$toolchains/clang-tidy/bin/clang-tidy" "$toolchains/bin/$clang_tidy"
  fi
}

need_shellcheck() {
  need_tools ShellCheck shellcheck:shellcheck
}

setup_lint_native() {
  need_bench_packages
  need_sanitizers
  need_newest_boost
  need_clang_format
  need_clang_tidy
  need_shellcheck
}

run_clang_format() {
  need_clang_format
  sources '\.(c|h|cpp|hpp)$' | xargs -0 "$clang_format" "$@"
}

# Only a configuration with every target gives compile commands for every file. It takes the newest
# Boost, so the tests and benchmarks are checked against that too.
run_clang_tidy() {
  local files fuzzer_headers
  fuzzer_headers=$(clang++-19 -print-resource-dir)/include
  configure lint -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS="-idirafter $fuzzer_headers" \
    -DBUILD_TESTING=ON -DHEAPLAB_BUILD_BENCH=ON -DHEAPLAB_FUZZ=ON "${newest_boost:?}"
  mapfile -d '' files < <(sources '\.(c|cpp)$')
  "$venv/bin/python" "$root/tools/setup/clang_tidy.py" "$clang_tidy" "$root/build/lint" "$jobs" "${files[@]}"
}

format() {
  run_clang_format -i
}

lint_cpp() {
  setup_lint_native
  say "Checking the formatting ('tools/dev format' repairs it)"
  run_clang_format --dry-run --Werror
  say "Running clang-tidy"
  run_clang_tidy
}

lint_shell() {
  need_shellcheck
  sources '\.sh$' | xargs -0 shellcheck --external-sources "$root/tools/dev" "$root/.ci/run"
}
