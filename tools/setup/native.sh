# shellcheck shell=bash
# Builds and tests the C++ code. Each configuration has its own directory under build/.
: "${root:?}" "${jobs:?}"

need_build_packages() {
  need_tools "a C++20 compiler, CMake 3.22+, Ninja, Boost 1.81+, CLI11 and libedit" \
    c++:g++ cmake:cmake ninja:ninja-build
  need_packages libcli11-dev libedit-dev
  need_boost
}

need_test_packages() {
  need_build_packages
  need_tools "pkg-config and binutils" pkg-config:pkg-config readelf:binutils
  need_tools "Graphviz and Python 3" dot:graphviz python3:python3
}

need_bench_packages() {
  need_test_packages
  need_tools "OCaml and the Boehm garbage collector" ocamlopt:ocaml-nox
  need_packages libgc-dev
}

# configure DIRECTORY [CMAKE_OPTION...]
configure() {
  local directory=$1
  shift
  quietly cmake -S "$root" -B "$root/build/$directory" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_COMPILER_LAUNCHER="${CMAKE_CXX_COMPILER_LAUNCHER:-}" "$@"
}

# compile DIRECTORY [CMAKE_BUILD_OPTION...]
compile() {
  local directory=$1
  shift
  cmake --build "$root/build/$directory" --parallel "$jobs" "$@"
}

build_command() {
  need_build_packages
  if [[ ! -f $root/build/release/build.ninja ]]; then
    configure release -DBUILD_TESTING=OFF
  fi
  if [[ ! -x $root/build/release/bin/heaplab ]]; then
    say "Building HeapLab, which takes a minute or two the first time"
  fi
  quietly compile release --target heaplab_command
}

# A debug build keeps assertions on; -O1 keeps the long tests bearable.
# configure_sanitized DIRECTORY SANITIZERS [CMAKE_OPTION...]
configure_sanitized() {
  need_test_packages
  need_tools "Clang 19 with its sanitizers" clang++-19:clang-19
  need_packages libclang-rt-19-dev
  configure "$1" -DBUILD_TESTING=ON -DHEAPLAB_SANITIZE="$2" -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1 -D_GLIBCXX_ASSERTIONS" "${@:3}"
}

# build_and_test DIRECTORY
build_and_test() {
  say "Building and testing build/$1"
  compile "$1"
  ctest --test-dir "$root/build/$1" --parallel "$jobs" --output-on-failure --no-tests=error
}

test_native() {
  need_test_packages
  need_node # to take the snapshots that the explainer is tested on
  configure release -DBUILD_TESTING=ON
  build_and_test release
  configure_sanitized sanitize address,undefined -DHEAPLAB_FUZZ=ON
  build_and_test sanitize
  say "Running handles in parallel under ThreadSanitizer"
  configure_sanitized threads thread -DHEAPLAB_BUILD_COMMAND=OFF
  compile threads --target threads_test
  "$root/build/threads/bin/threads_test"
}

# fuzz MINUTES
fuzz() {
  local folder=$root/build/sanitize name
  configure_sanitized sanitize address,undefined -DHEAPLAB_FUZZ=ON
  for name in request lab snapshot model; do
    compile sanitize --target "fuzz_$name"
    mkdir -p "$folder/corpus/$name"
    "$folder/bin/fuzz_$name" -max_total_time=$(($1 * 60)) -timeout=20 -artifact_prefix="$folder/" \
      -dict="$root/tests/fuzz/words.dict" "$folder/corpus/$name" "$folder/tests/fuzz/seeds/$name"
  done
}

bench_native() {
  need_bench_packages
  configure bench -DHEAPLAB_BUILD_BENCH=ON
  compile bench --target bench
  bench_explainer
}

# Chrome DevTools' engine needs Node.js 22. An older one is bypassed through conda-forge if it can be.
bench_explainer() {
  local peer=$root/build/devtools node=node
  need_node
  if (($(node --print 'parseInt(process.versions.node)') < 22)); then
    has_command micromamba || fail "The explainer's peer needs Node.js 22 or later. Install that."
    node=$peer/node/bin/node
    [[ -x $node ]] || quietly micromamba create --yes --prefix "$peer/node" --channel conda-forge nodejs=22
  fi
  quietly npm install --prefix "$peer" --ignore-scripts --no-audit --no-fund chrome-devtools-mcp@1.17.0
  compile bench --target heaplab_command
  python3 "$root/tests/bench/explainer.py" "$root/build/bench/bin/heaplab" "$node" "$peer"
}
