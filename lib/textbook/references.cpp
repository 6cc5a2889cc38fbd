#include "textbook/references.hpp"

#include "heap/visit_order.hpp"

namespace hl::textbook {

References::References(const Heap& viewed, Pace& pace) : heap(viewed), starts_(end() + 1, 0) {
  for (std::uint32_t depth = 0; depth <= heap.roots.depth(); ++depth) add_those_of(Scope{depth});
  for (Slot object = Slot::first; object < end() && !pace.stop(); ++object) {
    starts_[object] = all_.size();
    add_those_of(object);
    pace.stop((all_.size() - starts_[object]) / 4);
  }
  starts_[end()] = all_.size();
}

void References::add_those_of(Owner owner) {
  for (const Field& field : in_visit_order(heap, owner)) {
    all_.push_back({owner, heap.names.text(field.name()), field.target});
  }
}

}  // namespace hl::textbook
