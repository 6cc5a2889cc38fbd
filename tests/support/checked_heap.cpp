#include "support/checked_heap.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/test/unit_test.hpp>
#include <optional>
#include <string>

#include "gc/verifier.hpp"

namespace hl::test {

namespace json = boost::json;

json::value CheckedHeap::exec(const json::value& operation) {
  const std::string request = "[" + json::serialize(operation) + "]";
  const json::value response = json::parse(session_.exec_json(request));
  if (const std::optional<std::string> corruption = find_corruption(session_.heap())) {
    BOOST_FAIL("the heap is corrupt after " << request << ": " << *corruption);
  }
  if (!response.is_array() || response.get_array().size() != 1) {
    BOOST_FAIL(request << " should have one result, but the answer is " << response);
  }
  return response.get_array().front();
}

json::array CheckedHeap::run(const json::array& operations) {
  json::array results;
  for (const json::value& operation : operations) results.push_back(exec(operation));
  return results;
}

}  // namespace hl::test
