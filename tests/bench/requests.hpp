#pragma once

#include <cstdint>
#include <string>

// Requests that build the benchmarks' heaps. Each leaves its structure held by the global "root".

namespace bench {

std::string list(std::uint32_t objects);
std::string tree(std::uint32_t objects);
std::string random_graph(std::uint32_t objects);

/// `count` fields of o1, globals, or frames with a local each, all pointing at o1.
std::string many_fields(std::uint32_t count);
std::string many_globals(std::uint32_t count);
std::string many_frames(std::uint32_t count);

/// Allocations, stores, loads and collections. A script's loop repeats its kinds of operation in a
/// cycle; a shuffled order is the worst case for the processor's branch predictor.
enum class Order : std::uint8_t { cycle, shuffled };
std::string mixed(std::uint32_t operations, Order order);

}  // namespace bench
