#!/usr/bin/env bash
# Installs the crate as a user would, from git and from `cargo package`, outside the checkout.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$here/../../../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Commits the working tree to a new repository, so that uncommitted work is tested too.
make_snapshot() {
  local file
  git init --quiet "$scratch/snapshot"
  git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    while IFS= read -r -d '' file; do
      if [[ -e $checkout/$file ]]; then printf '%s\0' "$file"; fi
    done |
    tar -C "$checkout" --null --files-from=- -cf - |
    tar -C "$scratch/snapshot" -xf -
  git -C "$scratch/snapshot" add --all
  git -C "$scratch/snapshot" -c user.name=test -c user.email=test@example.invalid \
    -c commit.gpgsign=false commit --quiet --message=snapshot
}

# Keeps the snapshot's clone out of the user's Cargo home, whose downloads and settings still apply.
use_scratch_cargo_home() {
  local entry home=${CARGO_HOME:-$HOME/.cargo}
  mkdir "$scratch/cargo"
  for entry in registry config config.toml .package-cache .package-cache-mutate; do
    if [[ -e $home/$entry ]]; then ln -s "$home/$entry" "$scratch/cargo/$entry"; fi
  done
  export CARGO_HOME=$scratch/cargo
}

# new_tool NAME CARGO_ADD_OPTION...
new_tool() {
  cargo new --quiet --vcs none "$scratch/$1"
  cd "$scratch/$1"
  shift
  cp "$here/consumer.rs" src/main.rs
  cargo add --quiet heaplab "$@"
}

# Builds in the crate's own folder, where paths to the engine's sources are those of the checkout's
# build, so that ccache can serve it. Compiled dependencies are handed on to the next tool.
run_lab() {
  local manifest target
  manifest=$(cargo metadata --quiet --format-version 1 |
    grep -oE '"manifest_path":"[^"]*"' | cut -d '"' -f 4 | grep -E '/(checkouts|unpacked)/')
  target=$(dirname "$manifest")/target
  mv "$CARGO_TARGET_DIR" "$target"
  cargo run --quiet --target-dir "$target" -- "$checkout/examples/first.lab"
  mv "$target" "$CARGO_TARGET_DIR"
}

# expect_advice TEXT VARIABLE=VALUE
expect_advice() {
  local output
  if output=$(env "$2" cargo build 2>&1) || [[ $output != *"$1"* || $output == *backtrace:* ]]; then
    printf '%s\nWith %s, the build should fail and say: %s\n' "$output" "$2" "$1" >&2
    exit 1
  fi
}

make_snapshot
use_scratch_cargo_home
export CARGO_TARGET_DIR=$scratch/target CARGO_PROFILE_DEV_DEBUG=false
mkdir "$CARGO_TARGET_DIR" "$scratch/unpacked"

new_tool from_git --git "file://$scratch/snapshot"
run_lab
echo "The crate installs from git."

cargo package --quiet --no-verify --allow-dirty --manifest-path "$scratch/snapshot/Cargo.toml"
tar -C "$scratch/unpacked" --strip-components=1 -xf "$CARGO_TARGET_DIR"/package/heaplab-*.crate
new_tool from_package --path "$scratch/unpacked"
run_lab
echo "The crate installs from its package."

echo 'set(CMAKE_DISABLE_FIND_PACKAGE_Boost ON)' >"$scratch/no_boost.cmake"
cargo clean --quiet --package heaplab
expect_advice "Install g++" CXX="$scratch/missing"
expect_advice "Install the package cmake" CMAKE="$scratch/missing"
expect_advice "libboost-dev" CMAKE_TOOLCHAIN_FILE="$scratch/no_boost.cmake"
echo "A missing compiler, CMake or Boost is named."
