#include "explain/blame.hpp"

#include <ranges>

namespace hl {

Blame::Blame(const Graph& graph, const Dominators& dominators)
    : graph_(graph),
      excused_(graph.end(), false),
      weights_(graph.end(), 0),
      heaviest_(graph.end(), Slot::null) {
  const auto objects = std::span(dominators.order()).subspan(1);
  PerNode<bool> under_code(graph.end(), false);
  for (const Slot object : graph.is_imported() ? objects : objects.first(0)) {
    const Origin::Node* node = graph.origin.node(graph.id(object));
    under_code[object] =
        graph.kind(object) == Origin::Kind::code || under_code[dominators.parent(object)];
    excused_[object] = under_code[object] || (node != nullptr && node->existed_earlier);
  }
  for (const Slot object : std::views::reverse(objects)) {
    const Slot parent = dominators.parent(object);
    weights_[object] += own(object);
    weights_[parent] += weights_[object];
    Slot& heaviest = heaviest_[parent];
    if (heaviest == Slot::null || weights_[object] >= weights_[heaviest]) heaviest = object;
  }
  children_ = NodeLists(graph.end(), [&](auto&& add) {
    for (const Slot object : std::views::reverse(objects)) add(dominators.parent(object), object);
  });
}

}  // namespace hl
