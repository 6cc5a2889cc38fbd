#pragma once

#include <boost/json/value.hpp>
#include <vector>

namespace heaplab_cli {

// Given the answers of `check` to successive batches, what it would answer to all of them at once.
boost::json::value join_marks(std::vector<boost::json::value> batches);

}  // namespace heaplab_cli
