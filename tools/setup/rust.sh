# shellcheck shell=bash
# Tests, lints and benchmarks the Rust crate. All use one profile, so the engine is built once.
: "${root:?}"

need_rust() {
  local oldest version advice
  oldest=$(sed -nE 's/^rust-version = "(.*)"$/\1/p' "$root/Cargo.toml")
  advice="Install Rust $oldest or later with rustup (https://rustup.rs), or run: rustup update"
  version=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || fail "cargo is missing. $advice"
  printf '%s\n' "$oldest" "$version" | sort --check=quiet --version-sort ||
    fail "cargo $version is too old. $advice"
  need_tools "a C++20 compiler, CMake 3.22+, Make and Boost 1.81+" c++:g++ cmake:cmake make:make
  need_boost
}

# need_cargo_command COMMAND COMPONENT
need_cargo_command() {
  cargo "$1" --version &>/dev/null && return 0
  has_command rustup || fail "'cargo $1' is missing. Install Rust's $2."
  say "Installing $2"
  quietly rustup component add "$2"
}

run_cargo() {
  (cd "$root" && cargo "$@")
}

test_rust() {
  need_rust
  need_tools git git:git
  say "Testing the Rust crate and its guide"
  run_cargo test --release --quiet
  say "Installing the Rust crate outside the checkout"
  "$root/bindings/rust/tests/install/run.sh"
}

lint_rust() {
  need_rust
  need_cargo_command fmt rustfmt
  need_cargo_command clippy clippy
  say "Running rustfmt ('cargo fmt' repairs it) and Clippy"
  run_cargo fmt --check
  run_cargo clippy --release --quiet --all-targets -- --deny warnings
}

bench_rust() {
  need_rust
  run_cargo bench --quiet --bench overhead
}
