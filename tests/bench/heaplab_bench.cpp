// Runs one workload through heaplab_exec_json and prints one figure. engine.py sets the figures
// beside those of the peers.

#include <heaplab/heaplab.h>

#include <boost/json.hpp>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <memory>

#include "../conformance/weak_requests.hpp"
#include "requests.hpp"

namespace {

using bench::Order;

constexpr std::uint32_t million = 1'000'000;

class Heap {
 public:
  const char* exec(const std::string& request) {
    return heaplab_exec_json(handle_.get(), request.c_str());
  }

  /// A figure for work that failed would mean nothing.
  const char* must(const std::string& request) { return without_errors(exec(request)); }

  static const char* without_errors(const char* response) {
    if (const char* error = std::strstr(response, "error")) {
      std::cerr << std::string_view(error).substr(0, 80) << '\n';
      std::exit(1);
    }
    return response;
  }

  void leave_headroom(std::int64_t bytes) {
    const auto stats = boost::json::parse(must(R"([["collect"],["stats"]])")).at(1);
    must(R"([["limit",)" + std::to_string(stats.at("bytes").as_int64() + bytes) + "]]");
  }

 private:
  std::unique_ptr<heaplab, void (*)(heaplab*)> handle_{heaplab_new(), heaplab_free};
};

double nanoseconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

// Not getrusage, whose peak starts from that of the parent process.
double peak_bytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return 1024 * kilobytes;
}

struct Churn {
  std::uint32_t old_objects = 50'000;
  std::string setup = "[]";
  std::uint64_t allocations = 32ULL * million;
  int keep = 3;
  int headroom = 256;
};

/// Nanoseconds an allocation.
double churn(const Churn& shape) {
  Heap heap;
  heap.must(bench::list(shape.old_objects));
  heap.must(shape.setup);
  heap.leave_headroom(shape.headroom);
  const auto request = boost::json::serialize(
      boost::json::array{"churn", shape.allocations, 8, shape.keep, "root", "slot"});
  return nanoseconds([&] { heap.must("[" + request + "]"); }) /
         static_cast<double>(shape.allocations);
}

/// Nanoseconds an object.
double collect(const std::string& build) {
  constexpr int rounds = 5;
  Heap heap;
  heap.must(build);
  heap.must(R"([["collect"]])");
  const double time = nanoseconds([&] {
    for (int round = 0; round < rounds; ++round) heap.must(R"([["collect"]])");
  });
  return time / rounds / million;
}

/// With the first object dead, every survivor moves and every reference changes.
double collect_and_slide() {
  Heap heap;
  heap.must(bench::list(million + 1));
  heap.must(R"([["collect"],["set_global","root","o2"]])");
  return nanoseconds([&] { heap.must(R"([["collect"]])"); }) / million;
}

/// Milliseconds for the first collection of a chain.
double collect_ephemerons(std::uint32_t pairs, std::string_view shape, std::string_view order) {
  Heap heap;
  heap.must(hl::test::ephemeron_chain(pairs, shape, order));
  return nanoseconds([&] { heap.must(R"([["collect"]])"); }) / million;
}

/// Nanoseconds an operation.
double request(Order order) {
  const std::string text = bench::mixed(million, order);
  Heap heap;
  const char* response = nullptr;
  const double time = nanoseconds([&] { response = heap.exec(text); });
  Heap::without_errors(response);
  return time / million;
}

double boost_parse(Order order) {
  const std::string text = bench::mixed(million, order);
  boost::json::value parsed;
  return nanoseconds([&] { parsed = boost::json::parse(text); }) / million;
}

/// Bytes above those of an empty run.
double peak_growth(const std::function<void()>& work) {
  Heap().must("[]");
  const double before = peak_bytes();
  work();
  return peak_bytes() - before;
}

void collect_long_chain() {
  Heap heap;
  heap.must(bench::list(10 * million));
  heap.must(R"([["collect"]])");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, std::function<double()>> workloads{
      {"churn", [] { return churn({}); }},
      {"churn-2m-old", [] { return churn({.old_objects = 2 * million}); }},
      {"churn-wide-holder", [] { return churn({.setup = bench::many_fields(50'000)}); }},
      {"churn-globals", [] { return churn({.setup = bench::many_globals(50'000)}); }},
      {"churn-frames", [] { return churn({.setup = bench::many_frames(50'000)}); }},
      {"churn-weak-links", [] { return churn({.setup = hl::test::weak_links_among(50'000)}); }},
      {"churn-keep-1", [] { return churn({.keep = 1}); }},
      {"churn-keep-100", [] { return churn({.allocations = million, .keep = 100}); }},
      {"churn-tight", [] { return churn({.allocations = 10'000, .headroom = 16}); }},
      {"list", [] { return collect(bench::list(million)); }},
      {"tree", [] { return collect(bench::tree(million)); }},
      {"random", [] { return collect(bench::random_graph(million)); }},
      {"slide", collect_and_slide},
      {"request-cycle", [] { return request(Order::cycle); }},
      {"request-shuffled", [] { return request(Order::shuffled); }},
      {"parse-cycle", [] { return boost_parse(Order::cycle); }},
      {"parse-shuffled", [] { return boost_parse(Order::shuffled); }},
      {"chain-memory", [] { return peak_growth(collect_long_chain) / (10 * million); }},
      {"churn-memory",
       [] { return peak_growth([] { churn({.allocations = 1000ULL * million}); }) / million; }},
  };
  if (argc == 2 && argv[1] == std::string_view("print-mixed")) {
    std::cout << bench::mixed(million, Order::shuffled);
  } else if (argc == 5 && argv[1] == std::string_view("ephemerons")) {
    std::cout << collect_ephemerons(std::stoul(argv[2]), argv[3], argv[4]) << '\n';
  } else {
    std::cout << workloads.at(argc == 2 ? argv[1] : "")() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << "usage: bench_heaplab WORKLOAD | ephemerons PAIRS SHAPE ORDER (" << error.what()
            << ")\n";
  return 2;
}
