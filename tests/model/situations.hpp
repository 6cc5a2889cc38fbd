#pragma once

#include <boost/json/array.hpp>
#include <set>
#include <string>

namespace hl::model {

// Names what happens when `program` runs on a Model: "chain: out of memory", "major inside churn"
// and the like. Agreement on random programs proves little unless they reach the hard cases.
std::set<std::string> situations_in(const boost::json::array& program);

}  // namespace hl::model
