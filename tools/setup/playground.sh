# shellcheck shell=bash
# Builds, tests and lints the web page. Nothing else needs its toolchain.
: "${root:?}" "${jobs:?}" "${toolchains:?}"

playground=$root/tools/playground

need_playground_modules() {
  need_node
  install_node_modules "$playground"
}

need_playground_build_tools() {
  need_tools "CMake, Ninja, and Clang 19 with its WASI libraries" \
    cmake:cmake ninja:ninja-build clang++-19:clang-19 wasm-ld-19:lld-19
  need_packages wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32
  need_boost
  need_playground_modules
}

build_playground() {
  need_playground_build_tools
  say "Building the playground"
  quietly cmake -S "$playground/engine" -B "$root/build/wasm" -G Ninja \
    --toolchain "$playground/engine/wasi.cmake"
  quietly compile wasm
  quietly "$playground/node_modules/.bin/vite" build "$playground"
}

# Ubuntu's package is a stub that needs snapd, so a browser counts only if it runs.
find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome; do
    if "$name" --version &>/dev/null; then
      HEAPLAB_CHROMIUM=$(command -v "$name")
      export HEAPLAB_CHROMIUM
      return 0
    fi
  done
  return 1
}

need_playwright_chromium() {
  export PLAYWRIGHT_BROWSERS_PATH=$toolchains/chromium
  [[ -e $PLAYWRIGHT_BROWSERS_PATH/installed ]] && return 0
  need_playground_modules
  say "Installing Playwright's Chromium into build/toolchains/chromium"
  "$playground/node_modules/.bin/playwright" install --with-deps --only-shell chromium >&2 ||
    fail "No Chromium runs here, and Playwright's could not be installed." \
      "Install Chromium or Chrome (on Ubuntu: sudo snap install chromium), or name it in HEAPLAB_CHROMIUM."
  mkdir -p "$PLAYWRIGHT_BROWSERS_PATH"
  touch "$PLAYWRIGHT_BROWSERS_PATH/installed"
}

need_chromium() {
  need_packages fonts-dejavu-core
  [[ -n ${HEAPLAB_CHROMIUM:-} ]] && return 0
  find_chromium && return 0
  if [[ ! -e $toolchains/chromium/installed ]] && can_install chromium; then need_packages chromium; fi
  find_chromium || need_playwright_chromium
}

setup_lint_playground() {
  need_node_modules
  need_playground_modules
}

setup_playground() {
  need_playground_build_tools
  setup_lint_playground
  need_chromium
}

test_playground() {
  build_playground
  need_chromium
  say "Testing the playground"
  (cd "$playground" && node_modules/.bin/playwright test)
}

lint_playground() {
  setup_lint_playground
  unless_passed lint_playground '.*\.(c|h)pp$' run_playground_linters
}

run_playground_linters() {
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
