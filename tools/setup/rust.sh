# shellcheck shell=bash
# Tests, lints and benchmarks the Rust crate.
: "${root:?}" "${toolchains:?}"

oldest_rust=$(sed -nE 's/^rust-version = "(.*)"$/\1/p' "$root/Cargo.toml")

# The install test copies the compiled dependencies, so they are kept small.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0

has_recent_cargo() {
  is_at_least "$(cargo --version 2>/dev/null | cut -d ' ' -f 2)" "$oldest_rust"
}

has_rust() {
  has_recent_cargo && cargo fmt --version &>/dev/null && cargo clippy --version &>/dev/null
}

# Debian 12's newer cargo-web is no use, as it fails on every git dependency.
install_rust() {
  local packages=(cargo rustc rustfmt rust-clippy)
  if can_install "${packages[@]}" && is_at_least "$(available_version rustc)" "$oldest_rust"; then
    use_system_packages "${packages[@]}"
  else
    need_conda_packages rust "rust>=$oldest_rust"
    link_programs "$toolchains"/rust/bin/{cargo,cargo-clippy,cargo-fmt,clippy-driver,rustc,rustdoc,rustfmt}
  fi
}

need_rust() {
  need_tools "a C++20 compiler, CMake 3.22+, Make and Boost 1.81+" c++:g++ cmake:cmake make:make
  need_packages ca-certificates
  need_boost
  has_rust && return 0
  if has_recent_cargo && has_command rustup; then
    say "Installing rustfmt and Clippy"
    rustup component add rustfmt clippy >&2 && has_rust && return 0
  fi
  install_rust
  has_rust || fail "Rust does not run. Install Rust $oldest_rust or later with rustup (https://rustup.rs)."
}

run_cargo() {
  (cd "$root" && cargo "$@")
}

setup_lint_rust() {
  need_build_packages
  need_rust
}

setup_rust() {
  setup_lint_rust
  need_tools git git:git
  quietly run_cargo fetch
}

test_rust() {
  setup_rust
  say "Testing the Rust crate and its guide"
  run_cargo test --quiet
  say "Installing the Rust crate outside the checkout"
  test_install rust_install "$root/bindings/rust/tests/install/run.sh"
}

lint_rust() {
  need_rust
  say "Running rustfmt ('cargo fmt' repairs it) and Clippy"
  run_cargo fmt --check
  run_cargo clippy --quiet --all-targets -- --deny warnings
}

bench_rust() {
  need_rust
  run_cargo bench --quiet --bench overhead
}
