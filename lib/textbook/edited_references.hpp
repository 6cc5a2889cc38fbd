#pragma once

#include <map>

#include "textbook/references.hpp"

namespace hl::textbook {

/// A heap's references with stores laid over them, so that the heap itself stays as it is.
class EditedReferences {
 public:
  explicit EditedReferences(const References& original) : original_(original) {}

  /// Gives the target that was overwritten.
  Slot store(Slot object, std::string_view name, Slot target) {
    const auto [edited, is_first_store] = edited_.try_emplace(object);
    if (is_first_store) {
      for (const Reference& field : original_.of(object)) edited->second[field.name] = field.target;
    }
    return std::exchange(edited->second[name], target);
  }

  /// Visits the non-null fields in visit order. Gives the number of fields read.
  template <class Visit>
  std::size_t for_each_field(Slot object, Visit&& visit) const {
    const auto edited = edited_.find(object);
    if (edited == edited_.end()) {
      for (const Reference& field : original_.of(object)) visit(field);
      return original_.of(object).size();
    }
    for (const auto& [name, target] : edited->second) {
      if (target != Slot::null) visit(Reference{object, name, target});
    }
    return edited->second.size();
  }

  PerNode<bool> find_reachable(Pace& pace) const {
    PerNode<bool> reached(original_.end(), false);
    std::vector<Slot> pending;
    const auto reach = [&](const Reference& reference) {
      if (!std::exchange(reached[reference.target], true)) pending.push_back(reference.target);
    };
    for (const Reference& root : original_.roots()) reach(root);
    while (!pending.empty() && !pace.stop()) {
      const Slot object = pending.back();
      pending.pop_back();
      for_each_field(object, reach);
    }
    return reached;
  }

 private:
  const References& original_;
  std::map<Slot, std::map<std::string_view, Slot>> edited_;
};

}  // namespace hl::textbook
