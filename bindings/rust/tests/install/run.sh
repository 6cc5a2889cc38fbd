#!/usr/bin/env bash
# Installs the crate as a user would, from git and from `cargo package`, outside the checkout.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$here/../../../.." && pwd)
scratch=$(mktemp -d)
snapshot=$scratch/heaplab-snapshot-$$
trap 'rm -rf "$scratch"; forget_clone' EXIT

# Keeps the snapshot's clone out of the user's Cargo home.
forget_clone() {
  rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$(basename "$snapshot")"-*
}

# new_tool NAME CARGO_ADD_OPTION...
new_tool() {
  cargo new --quiet --vcs none "$scratch/$1"
  cd "$scratch/$1"
  shift
  cp "$here/consumer.rs" src/main.rs
  cargo add --quiet heaplab "$@"
}

run_lab() {
  cargo run --quiet -- "$checkout/examples/first.lab"
}

# expect_advice TEXT VARIABLE=VALUE
expect_advice() {
  local output
  if output=$(env "$2" cargo build 2>&1) || [[ $output != *"$1"* || $output == *backtrace:* ]]; then
    printf '%s\nWith %s, the build should fail and say: %s\n' "$output" "$2" "$1" >&2
    exit 1
  fi
}

"$checkout/tests/install/snapshot.sh" "$snapshot"
mkdir "$scratch/unpacked"

# The checkout's build has already compiled the crate's dependencies.
cp -a "${CARGO_TARGET_DIR:-$checkout/target}" "$scratch/target"
export CARGO_TARGET_DIR=$scratch/target

new_tool from_git --git "file://$snapshot"
run_lab
echo "The crate installs from git."

cargo package --quiet --no-verify --allow-dirty --manifest-path "$snapshot/Cargo.toml"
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
