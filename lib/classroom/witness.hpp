#pragma once

#include "explain/analysis.hpp"
#include "formats/spelling.hpp"

namespace hl::classroom {

/// Questions about a heap that is holding still. The answers are clauses that start in lower case,
/// or sentences. They mean nothing if `pace` has an error afterwards.
class Witness {
 public:
  Witness(Analysis& analysis, const Aliases& names, Pace& pace)
      : analysis_(analysis), names_(names), pace_(pace) {}

  /// What keeps an object from a collection of this kind. With none, why it is still in the heap.
  std::string why_kept(Slot object, std::optional<Collection> kind);
  std::string why_freed(Slot object, Collection kind);

  std::vector<std::string> retention(Slot holder);
  std::vector<std::string> remembered_references() const;
  std::vector<std::string> references_to(Slot object);

 private:
  const Heap& heap() const { return analysis_.graph.heap; }
  std::string show(Slot object) const { return show_id(heap().objects.id(object), names_); }
  std::string show(Edge edge) const;
  std::string show_path(std::span<const Edge> path, Slot end) const;
  /// A node's edges, paid for. None once the pace has stopped.
  std::span<const Field> edges(Slot from) const;

  Analysis& analysis_;
  const Aliases& names_;
  Pace& pace_;
};

}  // namespace hl::classroom
