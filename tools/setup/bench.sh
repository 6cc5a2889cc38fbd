# shellcheck shell=bash
# The benchmark that takes the same work through every interface.
: "${root:?}" "${venv:?}" "${playground:?}"

bench_wide() {
  local clients=$root/tests/bench/clients
  need_bench_packages
  configure bench -DHEAPLAB_BUILD_BENCH=ON
  compile bench --target bench_client heaplab_command
  install_python_package
  build_node
  need_rust
  run_cargo build --release --quiet --example bench_client
  build_playground
  quietly "$playground/node_modules/.bin/rolldown" "$playground/src/engine.ts" --file "$root/build/wasm/engine.js"
  python3 -B "$root/tests/bench/wide.py" \
    "C='$root/build/bench/bin/bench_client'" \
    "Python='$venv/bin/python' '$clients/client.py'" \
    "Node=node '$clients/client.mjs'" \
    "Rust='$root/target/release/examples/bench_client'" \
    "WebAssembly=node '$clients/client.mjs' '$root/build/wasm/engine.wasm'" \
    "Command=python3 '$clients/command.py' '$root/build/bench/bin/heaplab'"
}
