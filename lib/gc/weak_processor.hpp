#pragma once

#include "gc/marks.hpp"
#include "heap/heap.hpp"

namespace hl {

/// What a collection does for weak references and ephemerons, apart from marking. Its cost in a
/// minor depends on the nursery and the remembered set alone.
class WeakProcessor {
 public:
  WeakProcessor(Heap& heap, const Marks& marks) : heap_(heap), marks_(marks) {}

  /// After this, a collection of so many objects needs no more host memory here.
  void reserve(std::size_t objects) { reachable_.reserve(objects); }

  /// Call before marking from the candidates. Being kept for a finalizer does not save a weak
  /// reference, or the program could use one to get back an object that has been finalized.
  void note_reachable();

  /// Clears the weak references whose targets were not reachable, and removes the ephemerons whose
  /// key or table is about to be freed.
  void clear_dead(Collection kind);

  /// Points what is left at where the survivors are about to be.
  void forward(Collection kind);

 private:
  template <class Visit>
  void for_each_weak_reference(Collection kind, Visit&& visit);

  Heap& heap_;
  const Marks& marks_;
  Marks reachable_;
};

}  // namespace hl
