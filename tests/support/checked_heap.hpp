#pragma once

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>

#include "protocol/session.hpp"

namespace hl::test {

// An engine session whose heap is verified after every operation, so that corruption fails the
// test where it happens and not at some later result that it may or may not change.
class CheckedHeap {
 public:
  // Runs one operation, such as ["alloc", 8], and returns its result.
  boost::json::value exec(const boost::json::value& operation);

  // Runs each operation in turn and returns their results.
  boost::json::array run(const boost::json::array& operations);

  Session& session() { return session_; }

 private:
  Session session_;
};

}  // namespace hl::test
