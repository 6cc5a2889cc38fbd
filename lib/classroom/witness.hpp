#pragma once

#include "classroom/worked_lab.hpp"
#include "explain/analysis.hpp"
#include "formats/spelling.hpp"

namespace hl::classroom {

/// The heap as it was just before one line of a lab. It answers in clauses that start in lower
/// case.
class Witness {
 public:
  Witness(const WorkedLab& lab, std::size_t line, const Engine& engine);

  Sandbox& sandbox() { return *sandbox_; }
  const Heap& heap() const { return sandbox_->heap(); }

  /// What keeps an object from a collection of this kind. With none, why it is still in the heap.
  std::string why_kept(Slot object, std::optional<Collection> kind);
  std::string why_freed(Slot object, Collection kind);

  std::vector<std::string> retention(Slot holder);
  std::vector<std::string> remembered_references() const;
  std::vector<std::string> references_to(Slot object);

 private:
  std::string show(Slot object) const { return show_id(heap().objects.id(object), names_); }
  std::string show(Edge edge) const;
  std::string show_path(std::span<const Edge> path, Slot end) const;
  bool is_reachable(Slot object) { return reasons().of(object) == Reason::reachable; }
  const Reasons& reasons() { return *analysis_.reasons(pace_); }

  const Aliases& names_;
  std::unique_ptr<Sandbox> sandbox_;
  Origin origin_;
  Meter meter_;
  Pace pace_{meter_};
  Analysis analysis_;
};

}  // namespace hl::classroom
