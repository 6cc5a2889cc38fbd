#pragma once

// Requests that build heaps whose weak references and ephemerons could make a collector slow. The
// tests count the work that they cause, and the benchmarks time it.

#include <algorithm>
#include <array>
#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace hl::test {

inline std::string nth_id(std::uint64_t n) { return "o" + std::to_string(n); }

// A collector that goes over the pairs until nothing changes is quadratic in one of the first two
// orders, whichever way it goes. The third is the worst for the processor's caches.
inline constexpr std::array<std::string_view, 3> kChainOrders{"forward", "backward", "shuffled"};

// Each value is the key of the next pair, in the same table or in another; or else it is the table
// of the next pair, and all have the same key.
inline constexpr std::array<std::string_view, 3> kChainShapes{"one-table", "many-tables",
                                                              "one-key"};

// For an empty heap. Every object is reachable, and the links only through the pairs before them.
// Pairs are made in the order of their links' ids, and `order` is the chain's relative to that.
// The shape "fields" gives the same chain made of ordinary references, for comparison.
inline std::string ephemeron_chain(std::uint32_t pairs, std::string_view shape,
                                   std::string_view order) {
  const std::uint32_t holders = shape == "many-tables" ? pairs + 1 : 1;
  std::vector<std::uint32_t> links(pairs + 1);
  std::iota(links.begin(), links.end(), 0);
  if (order == "backward") std::ranges::reverse(links);
  if (order == "shuffled") std::ranges::shuffle(links, std::mt19937_64(pairs));
  const auto link_id = [&](std::uint32_t link) { return nth_id(holders + 1 + link); };

  std::string request = "[";
  const auto add = [&](const boost::json::array& operation) {
    request += boost::json::serialize(operation) + ",";
  };
  add({"chain", holders, 16});
  add({"set_global", "holders", "o1"});
  for (std::size_t count = 0; count < links.size(); ++count) add({"alloc", 16});
  add({"set_global", "first", link_id(links.front())});

  std::vector<std::uint32_t> next(links.size());
  for (std::uint32_t at = 0; at < pairs; ++at) next[links[at]] = links[at + 1];
  for (std::uint32_t link = 0; link <= pairs; ++link) {
    if (link == links.back()) continue;
    if (shape == "fields") {
      add({"set_field", link_id(link), "next", link_id(next[link])});
    } else if (shape == "one-key") {
      add({"set_ephemeron", link_id(link), "o1", link_id(next[link])});
    } else {
      add({"set_ephemeron", nth_id(1 + link % holders), link_id(link), link_id(next[link])});
    }
  }
  request.back() = ']';
  return request;
}

// For a heap that has o1 to o`count`. Each gets a weak reference and a pair, and o1 gets one of
// each for every one of them.
inline std::string weak_links_among(std::uint32_t count) {
  boost::json::array request;
  for (std::uint32_t n = 1; n <= count; ++n) {
    const std::string id = nth_id(n);
    const std::string other = nth_id(1 + n % count);
    request.push_back({"set_weak", id, "weak", other});
    request.push_back({"set_weak", "o1", "weak " + id, id});
    request.push_back({"set_ephemeron", id, "o1", other});
    request.push_back({"set_ephemeron", "o1", id, other});
  }
  return boost::json::serialize(request);
}

}  // namespace hl::test
