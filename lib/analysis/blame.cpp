#include "analysis/blame.hpp"

#include <ranges>

namespace hl {

Blame::Blame(const Graph& graph, const Dominators& dominators)
    : graph_(graph),
      excused_(graph.end(), false),
      weights_(graph.end(), 0),
      heaviest_(graph.end(), Ref::null) {
  const auto objects = std::span(dominators.order()).subspan(1);
  PerNode<bool> under_code(graph.end(), false);
  for (const Ref object : graph.is_imported() ? objects : objects.first(0)) {
    const Origin::Node* node = graph.origin.node(graph.id(object));
    under_code[object] =
        graph.kind(object) == Origin::Kind::code || under_code[dominators.parent(object)];
    excused_[object] = under_code[object] || (node != nullptr && node->existed_earlier);
  }
  for (const Ref object : std::views::reverse(objects)) {
    const Ref parent = dominators.parent(object);
    weights_[object] += own(object);
    weights_[parent] += weights_[object];
    Ref& heaviest = heaviest_[parent];
    if (heaviest == Ref::null || weights_[object] >= weights_[heaviest]) heaviest = object;
  }
  children_ = NodeLists(graph.end(), [&](auto&& add) {
    for (const Ref object : std::views::reverse(objects)) add(dominators.parent(object), object);
  });
}

}  // namespace hl
