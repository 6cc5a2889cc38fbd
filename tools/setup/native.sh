# shellcheck shell=bash
# Builds and tests the C++ code. Each configuration has its own directory under build/.
: "${root:?}" "${jobs:?}" "${toolchains:?}" "${venv:?}"

apart_from_native='bindings/|tools/playground/'

need_build_packages() {
  need_tools "a C++20 compiler, CMake 3.22+, Ninja, Boost 1.81+, CLI11 and libedit" \
    c++:g++ cmake:cmake ninja:ninja-build
  need_packages libcli11-dev libedit-dev
  need_boost
}

need_test_packages() {
  need_build_packages
  need_tools "pkg-config, binutils and Graphviz" pkg-config:pkg-config readelf:binutils dot:graphviz
  need_venv
}

need_sanitizers() {
  need_test_packages
  need_tools "Clang 19 with its sanitizers" clang++-19:clang-19
  need_packages libclang-rt-19-dev
}

# Leaves in `newest_boost` the CMake option that chooses it over the system's.
need_newest_boost() {
  # In a folder named "boost", every other build's CMake would find it through the PATH.
  need_conda_packages newest-boost libboost-devel
  local folders=("$toolchains"/newest-boost/lib/cmake/Boost-*)
  [[ -f ${folders[0]}/BoostConfig.cmake ]] || fail "conda-forge's Boost has no BoostConfig.cmake."
  newest_boost=-DBoost_DIR=${folders[0]}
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
  local folder=$root/build/release
  if [[ ! -f $folder/build.ninja ]]; then
    configure release -DBUILD_TESTING=OFF
  elif ! grep -qF "${CMAKE_CXX_COMPILER_LAUNCHER:-}" "$folder/CMakeCache.txt"; then
    configure release # ccache has been installed since
  fi
  if [[ ! -x $folder/bin/heaplab ]]; then
    say "Building HeapLab, which takes a minute or two the first time"
  fi
  quietly compile release --target heaplab_command
}

# A debug build keeps assertions on.
# configure_sanitized DIRECTORY SANITIZERS OPTIMISATION [CMAKE_OPTION...]
configure_sanitized() {
  need_sanitizers
  configure "$1" -DBUILD_TESTING=ON -DHEAPLAB_SANITIZE="$2" -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="$3 -g1 -D_GLIBCXX_ASSERTIONS" "${@:4}"
}

# The long tests more than repay optimising the engine.
configure_address_sanitizer() {
  configure_sanitized sanitize address,undefined -O2 -DHEAPLAB_FUZZ=ON
}

# run_ctest DIRECTORY [CTEST_OPTION...]
run_ctest() {
  HEAPLAB_SNAPSHOTS=$root/build/snapshots \
    ctest --test-dir "$root/build/$1" --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}"
}

setup_native() {
  need_sanitizers
  need_node
  setup_lint_native
}

test_release() {
  need_test_packages
  need_node # to take the snapshots that the explainer is tested on
  configure release -DBUILD_TESTING=ON -DPython3_EXECUTABLE="$venv/bin/python"
  compile release -- --quiet
  unless_passed test_release "$apart_from_native" run_ctest release
}

test_sanitized() {
  need_node
  configure_address_sanitizer
  compile sanitize -- --quiet
  # The model's exceptions fill AddressSanitizer's table of frames, which each call then searches.
  export ASAN_OPTIONS=max_uar_stack_size_log=16
  unless_passed test_sanitized "$apart_from_native" run_ctest sanitize
}

# ThreadSanitizer needs a build of its own, which is also the one against the newest Boost.
test_threads() {
  need_newest_boost
  configure_sanitized threads thread -O0 -DHEAPLAB_BUILD_COMMAND=ON "$newest_boost"
  compile threads --target threads_test conformance_test heaplab_command -- --quiet
  run_ctest threads --tests-regex '^(threads|conformance)_test$'
  quietly "$root/build/threads/bin/heaplab" run "$root/examples/first.lab"
}

test_setup() {
  need_build_packages
  need_clang_tidy
  need_ccache
  CLANG_TIDY=${clang_tidy:?} run_pytest "$root/tests/setup"
}

# fuzz MINUTES
fuzz() {
  local folder=$root/build/sanitize name
  configure_address_sanitizer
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

# Chrome DevTools' engine needs a recent Node.js.
bench_explainer() {
  local peer=$root/build/devtools node=$toolchains/node/bin/node
  need_node
  need_recent_node
  quietly npm install --prefix "$peer" --ignore-scripts --no-audit --no-fund chrome-devtools-mcp@1.17.0
  compile bench --target heaplab_command
  python3 "$root/tests/bench/explainer.py" "$root/build/bench/bin/heaplab" "$node" "$peer"
}
