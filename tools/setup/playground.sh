# shellcheck shell=bash
# Builds, tests and lints the web page. Nothing else needs its toolchain.
: "${root:?}" "${jobs:?}"

playground=$root/tools/playground

need_playground_modules() {
  need_node
  install_node_modules "$playground"
}

build_playground() {
  need_tools "CMake, Ninja, and Clang 19 with its WASI libraries" \
    cmake:cmake ninja:ninja-build clang++-19:clang-19 wasm-ld-19:lld-19
  need_packages wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32
  need_boost
  need_playground_modules
  say "Building the playground"
  quietly cmake -S "$playground/engine" -B "$root/build/wasm" -G Ninja \
    --toolchain "$playground/engine/wasi.cmake"
  quietly compile wasm
  quietly "$playground/node_modules/.bin/vite" build "$playground"
}

need_chromium() {
  [[ -n ${HEAPLAB_CHROMIUM:-} ]] && return 0
  need_tools "Chromium, or name a browser of its kind in HEAPLAB_CHROMIUM" chromium:chromium
  need_packages fonts-dejavu-core
  HEAPLAB_CHROMIUM=$(command -v chromium)
  export HEAPLAB_CHROMIUM
}

test_playground() {
  build_playground
  need_chromium
  say "Testing the playground"
  (cd "$playground" && node_modules/.bin/playwright test)
}

lint_playground() {
  need_node_modules
  need_playground_modules
  say "Running Prettier, tsc and ESLint on the playground"
  (cd "$playground" && node_modules/.bin/prettier --check src tests ./*.{ts,mjs,html})
  "$root/node_modules/.bin/tsc" --project "$playground"
  (cd "$root" && node_modules/.bin/eslint --max-warnings 0 tools/playground)
}

bench_playground() {
  build_playground
  need_chromium
  node "$playground/tests/bench.mjs"
}
