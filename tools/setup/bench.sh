# shellcheck shell=bash
# The benchmark that takes the same work through every interface.
: "${root:?}" "${venv:?}" "${playground:?}"

bench_wide() {
  local doors=$root/tests/bench/doors
  need_bench_packages
  configure bench -DHEAPLAB_BUILD_BENCH=ON
  compile bench --target bench_door heaplab_command
  install_python_package
  build_node
  need_rust
  run_cargo build --release --quiet --example door
  build_playground
  quietly "$playground/node_modules/.bin/rolldown" "$playground/src/engine.ts" --file "$root/build/wasm/engine.js"
  python3 -B "$root/tests/bench/wide.py" \
    "C='$root/build/bench/bin/bench_door'" \
    "Python='$venv/bin/python' '$doors/door.py'" \
    "Node=node '$doors/door.mjs'" \
    "Rust='$root/target/release/examples/door'" \
    "WebAssembly=node '$doors/door.mjs' '$root/build/wasm/engine.wasm'" \
    "Command=python3 '$doors/command.py' '$root/build/bench/bin/heaplab'"
}
