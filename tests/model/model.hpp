#pragma once

#include <boost/json/value.hpp>
#include <utility>

#include "model/naive_heap.hpp"

namespace hl::model {

// A slow, plain second implementation of the core operations, values, weak references and
// ephemerons, `configure`, `label`, `inspect` and `roots`. It shares no code with the engine.
// Copying a Model copies its heap.
//
// Boost.JSON reads an integer past 64 bits as a double, so the model calls one invalid where the
// engine, which sees the digits, calls it too large.
class Model {
 public:
  // Runs one operation, such as ["alloc", 8], and returns its result.
  boost::json::value exec(const boost::json::value& operation);

  void listen(decltype(NaiveHeap::listener) listener) { heap_.listener = std::move(listener); }

  [[nodiscard]] const NaiveHeap& heap() const { return heap_; }

 private:
  NaiveHeap heap_;
};

}  // namespace hl::model
