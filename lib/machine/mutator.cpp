#include "gc/loops.hpp"
#include "machine/machine.hpp"
#include "support/guarded.hpp"

namespace hl {
namespace {

Result<ObjectId> as_object(Result<Id> id) {
  return failed(id) ? Result<ObjectId>(id.error) : ObjectId{id.value};
}

/// Reserves now what collecting weak references and ephemerons takes, as allocating does for
/// objects. If that fails, the collection tries again, so the store still succeeds.
void prepare_to_collect(Runtime& runtime) {
  guarded([&] { runtime.collector.prepare_for(0); }, [](Error) {});
}

}  // namespace

Result<Ref> Machine::alloc_finalizable(Bytes size, FinalizerKind finalizer) {
  heap.objects.reserve_finalizer();
  const Text global = finalizer.revives_into;
  const Name revives_into = global.empty() ? Name::none : names.intern(global);
  const Result<Ref> object = runtime.allocator.allocate(size);
  if (!failed(object)) heap.objects.add_finalizer(object.value, revives_into);
  return object;
}

Result<ObjectId> Machine::chain(std::uint64_t count, Bytes size) {
  forget_analysis();
  return as_object(hl::chain(runtime, count, size));
}

Result<ObjectId> Machine::churn(std::uint64_t count, Bytes size, std::uint64_t keep, Text holder,
                                Text field) {
  forget_analysis();
  if (get_global(holder) == Ref::null) return Error::unknown_object;
  return as_object(
      hl::churn(runtime, {count, size, keep, get_global(holder), names.intern(field)}));
}

void Machine::set_weak(Ref object, Text field, Ref target) {
  store(object, field, Content::weak_reference(target));
  prepare_to_collect(runtime);
}

void Machine::set_ephemeron(Ref table, Ref key, Ref value) {
  forget_analysis();
  heap.store(Ephemeron{table, key, value});
  prepare_to_collect(runtime);
}

void Machine::swap_fields(Ref a, Text a_field, Ref b, Text b_field) {
  forget_analysis();
  const Name a_name = names.intern(a_field);
  heap.swap(a, a_name, b, names.intern(b_field));
}

void Machine::label(Ref object, Text text) {
  forget_analysis();
  heap.objects.set_label(object, text.empty() ? Name::none : names.intern(text));
}

std::optional<Scalar> Machine::get_value(Ref object, Text field) const {
  const Content content = load(object, field);
  return content.is_scalar() ? std::optional(content.scalar(names)) : std::nullopt;
}

std::uint64_t Machine::push_frame() {
  forget_analysis();
  heap.roots.push_frame();
  return heap.roots.depth();
}

std::uint64_t Machine::pop_frame() {
  forget_analysis();
  heap.pop_frame();
  return heap.roots.depth();
}

}  // namespace hl
