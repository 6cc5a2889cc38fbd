#pragma once

#include "analysis/analysis.hpp"
#include "lab/spelling.hpp"

namespace hl {

/// Tells a student why a heap is as it is. The answers are clauses that start in lower case, or
/// sentences. They mean nothing if `budget` has an error afterwards.
class HeapExplainer {
 public:
  HeapExplainer(Analysis& analysis, const Aliases& names, Budget& budget)
      : analysis_(analysis), names_(names), budget_(budget) {}

  /// What keeps an object from a collection of this kind. With none, why it is still in the heap.
  std::string why_kept(Ref object, std::optional<Collection> kind);
  std::string why_freed(Ref object, Collection kind);

  std::vector<std::string> retention(Ref holder);
  std::vector<std::string> remembered_references() const;
  std::vector<std::string> references_to(Ref object);

 private:
  const Heap& heap() const { return analysis_.graph.heap; }
  std::string show(Ref object) const { return show_id(heap().objects.id(object), names_); }
  std::string show(Edge edge) const;
  std::string weak_holds_on(Ref object) const;
  std::string show_path(std::span<const Edge> path, Ref end) const;
  /// A node's edges, paid for. None once the budget has stopped.
  std::span<const Field> edges(Ref from) const;
  /// The same without its ephemerons.
  std::span<const Field> fields(Ref from) const {
    return edges(from).empty() ? std::span<const Field>() : heap().fields(from).all();
  }

  Analysis& analysis_;
  const Aliases& names_;
  Budget& budget_;
};

}  // namespace hl
