#include "gc/loops.hpp"

namespace hl {

namespace {

/// Makes an object a root for as long as this lasts.
class Pin {
 public:
  explicit Pin(Roots& roots) : pinned_(roots.pinned) {}
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;
  ~Pin() { pinned_ = Ref::null; }

  void hold(Ref object) { pinned_ = object; }
  Ref object() const { return pinned_; }

 private:
  Ref& pinned_;
};

}  // namespace

Result<Id> chain(Runtime& runtime, std::uint64_t count, Bytes size) {
  Heap& heap = runtime.heap;
  const Name next = heap.names.intern("next");
  Pin head(heap.roots);

  for (std::uint64_t done = 0; done < count;) {
    runtime.meter.loop_rounds_done = done;
    if (const Error error = runtime.allocator.make_room(size); failed(error)) return error;
    const Result<Run> run = runtime.allocator.take(count - done, size);
    if (failed(run)) return run.error;

    Ref node = run.value.first;
    const Ref end = node + run.value.count;
    if (done == 0) {
      head.hold(node);
      ++node;
    }
    // Wherever a collection has moved the previous node, it is the one just before this.
    for (; node < end; ++node) heap.store(heap.claim(node - 1, next), node);
    done += run.value.count;
  }
  return heap.objects.id(head.object());
}

// `flatten` inlines the allocator and the write barrier, which makes the loop a tenth quicker.
[[gnu::flatten]] Result<Id> churn(Runtime& runtime, Churn loop) {
  Heap& heap = runtime.heap;
  const Id holder_id = heap.objects.id(loop.holder);
  std::uint64_t until_store = loop.keep;
  Id last_stored = 0;
  Position position = 0;

  for (std::uint64_t done = 0; done < loop.count;) {
    runtime.meter.loop_rounds_done = done;
    if (const Error error = runtime.allocator.make_room(loop.size); failed(error)) return error;

    // The holder is not a root, so a collection may have moved it or even freed it.
    if (loop.holder >= heap.objects.end() || heap.objects.id(loop.holder) != holder_id) {
      loop.holder = heap.objects.find(holder_id);
    }
    const bool freed = loop.holder == Ref::null;

    const std::uint64_t left = loop.count - done;
    const Result<Run> run =
        runtime.allocator.take(freed ? std::min(left, until_store) : left, loop.size);
    if (failed(run)) return run.error;

    if (until_store <= run.value.count) {
      if (freed) return Error::object_freed;
      // An object may move, but a field keeps its position within it.
      if (last_stored == 0) position = heap.claim(loop.holder, loop.field).position;
      heap.remembered.reserve(loop.holder, 1);
      const Place place{loop.holder, position};
      Ref kept = Ref::null;
      for (; until_store <= run.value.count; until_store += loop.keep) {
        kept = run.value.first + static_cast<std::uint32_t>(until_store - 1);
        heap.store(place, kept);
      }
      last_stored = heap.objects.id(kept);
    }
    until_store -= run.value.count;
    done += run.value.count;
  }
  return last_stored;
}

}  // namespace hl
