#pragma once

#include <boost/json/array.hpp>
#include <set>
#include <string>

namespace hl::model {

// Names what happens when `program` runs on a Model: "chain: out of memory", "major inside churn"
// and the like. Agreement on random programs proves little unless they reach the hard cases.
std::set<std::string> situations_in(const boost::json::array& program);

// Likewise for values, weak references and ephemerons: "weak cleared: to a candidate".
std::set<std::string> weak_situations_in(const boost::json::array& program);

// Empty for an operation that is too garbled to have a name.
std::string name_of(const boost::json::value& operation);

}  // namespace hl::model
