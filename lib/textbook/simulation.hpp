#pragma once

#include <functional>
#include <optional>

#include "analysis/walk.hpp"
#include "machine/event.hpp"

namespace hl::textbook {

using Action = Event::Kind;

struct Addresses {
  std::optional<Bytes> address{};
  std::optional<Bytes> to{};
  std::optional<Bytes> scan{};  // at the copy being scanned
  std::optional<Bytes> free{};  // after this step
};

/// What every textbook collector runs with. If `budget` has an error afterwards, the collector
/// stopped early and its outcome means nothing.
struct Simulation {
  const Graph& graph;
  Budget& budget;
  /// Is told each line of the collector's working.
  std::function<void(const Event&, const Addresses&)> on_step{};

  Ref end() const { return graph.end(); }
  bool is_watched() const { return on_step && !failed(budget.error()); }

  void show(Action action, Ref object, const Addresses& at = {}, std::uint64_t count = 0) const {
    if (is_watched()) on_step({.kind = action, .object = graph.id(object), .number = count}, at);
  }
  /// A step about an edge's target.
  void show(Action action, Edge edge, const Addresses& at = {}, std::uint64_t count = 0) const {
    if (!is_watched()) return;
    on_step({.kind = action,
             .object = graph.id(graph.target(edge)),
             .slot = graph.slot(edge),
             .number = count},
            at);
  }

  /// The objects that pass `test`, in id order.
  template <class Test>
  std::vector<Ref> objects_where(Test&& test) const {
    std::vector<Ref> found;
    for (Ref object = Ref::first; object < end(); ++object) {
      if (test(object)) found.push_back(object);
    }
    return found;
  }
};

}  // namespace hl::textbook
