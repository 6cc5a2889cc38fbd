# shellcheck shell=bash
# Builds, tests and lints the Node package. Its compiled form is build/npm.
: "${root:?}" "${jobs:?}" "${toolchains:?}"

installers=$toolchains/installers

# Vite and ESLint ask for ^20.19 || ^22.13 || >=24.
is_supported_node() {
  case $1 in
    20.*) is_at_least "$1" 20.19 ;;
    22.*) is_at_least "$1" 22.13 ;;
    *) is_at_least "$1" 24 ;;
  esac
}

has_node() {
  has_command node && has_command npm && is_supported_node "$(node --print process.versions.node)"
}

need_recent_node() {
  need_conda_packages node nodejs=24
}

need_node() {
  has_node && return 0
  if can_install nodejs npm && is_supported_node "$(available_version nodejs)"; then
    use_system_packages nodejs npm
  else
    need_recent_node
    link_programs "$toolchains"/node/bin/{node,npm,npx}
  fi
  has_node || fail "Node.js does not run. Install Node.js 24 or later with npm, from https://nodejs.org."
}

# The guide's steps are tested on these too. They allow less by default than older installers do.
need_strict_installers() {
  need_recent_node
  [[ -e $installers/node_modules/.package-lock.json ]] && return 0
  say "Installing npm 12 and pnpm 12 into build/toolchains/installers"
  PATH=$toolchains/node/bin:$PATH quietly npm install --prefix "$installers" --ignore-scripts \
    --no-audit --no-fund npm@12 pnpm@12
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

setup_lint_node() {
  need_node_modules
}

need_node_build_tools() {
  need_build_packages
  need_tools make make:make
  need_node_modules
}

setup_node() {
  need_node_build_tools
  need_tools git git:git
  need_strict_installers
}

build_node() {
  need_node_build_tools
  say "Building the Node package"
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs quietly npm --prefix "$root" run prepare
}

test_node() {
  setup_node
  build_node
  node --test --test-reporter=spec "$root"/bindings/node/tests/*.test.mjs
  HEAPLAB_STRICT_INSTALLERS=$installers/node_modules/.bin:$toolchains/node/bin \
    test_install node_install node --test --test-reporter=spec "$root/bindings/node/tests/install.mjs"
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
