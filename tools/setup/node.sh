# shellcheck shell=bash
# Builds, tests and lints the Node package. Its compiled form is build/npm.
: "${root:?}" "${jobs:?}"

oldest_node=20

need_node() {
  local advice="Node.js $oldest_node or later with npm, from https://nodejs.org" version
  has_command node || fail "node is missing. Install $advice."
  has_command npm || fail "npm is missing. Install $advice."
  version=$(node --print process.versions.node)
  ((${version%%.*} >= oldest_node)) || fail "Node.js $version is too old. Install $advice."
}

# install_node_modules FOLDER
install_node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return 0
  say "Installing the dependencies in $1/package.json"
  quietly npm --prefix "$1" ci --ignore-scripts --no-audit --no-fund
}

need_node_modules() {
  need_node
  install_node_modules "$root"
}

build_node() {
  need_build_packages
  need_tools make make:make
  need_node_modules
  say "Building the Node package"
  # With this base, the copies that the install tests build share ccache's entries.
  CCACHE_BASEDIR=$root CMAKE_BUILD_PARALLEL_LEVEL=$jobs quietly npm --prefix "$root" run prepare
}

test_node() {
  need_tools git git:git
  build_node
  say "Testing the Node package"
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs node --test "$root"/bindings/node/tests/*.test.mjs
}

lint_node() {
  need_node_modules
  say "Running tsc and ESLint"
  "$root/node_modules/.bin/tsc" --project "$root/bindings/node" --noEmit
  (cd "$root" && node_modules/.bin/eslint --max-warnings 0 --ignore-pattern tools/playground .)
}

bench_node() {
  build_node
  node --expose-gc "$root/tests/bench/node.mjs"
}
