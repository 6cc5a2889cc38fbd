#include "gc/loops.hpp"
#include "protocol/dispatch.hpp"
#include "protocol/handlers.hpp"

namespace hl::handlers {

namespace {

[[gnu::flatten]] Error store(Context& context, Owner owner, std::string_view name, Slot value) {
  context.heap.store(owner, context.names.intern(name), value);
  return context.done();
}

[[gnu::flatten]] Slot load(const Context& context, Owner owner, std::string_view name) {
  return context.heap.load(owner, context.names.find(name));
}

Error answer(Context& context, Slot object) {
  context.write_id(object);
  return Error::none;
}

Error answer(Context& context, Result<Id> id) {
  context.out.id(id.value);
  return id.error;
}

Error answer_depth(Context& context) {
  context.out.number(context.heap.roots.depth());
  return Error::none;
}

}  // namespace

[[gnu::flatten]] Error alloc(Context& context, const Arguments& in) {
  const std::string_view finalizer = in[1].text;
  Name revives_into = Name::none;
  if (!finalizer.empty()) context.heap.objects.reserve_finalizer();
  if (finalizer.starts_with(revive_prefix)) {
    revives_into = context.names.intern(finalizer.substr(revive_prefix.size()));
  }
  const Result<Slot> object = context.runtime.allocator.allocate(in[0].number);
  if (failed(object)) return object.error;
  if (!finalizer.empty()) context.heap.objects.add_finalizer(object.value, revives_into);
  return answer(context, object.value);
}

Error chain(Context& context, const Arguments& in) {
  return answer(context, hl::chain(context.runtime, in[0].number, in[1].number));
}

Error churn(Context& context, const Arguments& in) {
  const Slot holder = load(context, Scope::globals, in[3].text);
  if (holder == Slot::null) return Error::unknown_object;
  const Churn loop{.count = in[0].number,
                   .size = in[1].number,
                   .keep = in[2].number,
                   .holder = holder,
                   .field = context.names.intern(in[4].text)};
  return answer(context, hl::churn(context.runtime, loop));
}

Error set_field(Context& context, const Arguments& in) {
  return store(context, in[0].object, in[1].text, in[2].object);
}

Error get_field(Context& context, const Arguments& in) {
  return answer(context, load(context, in[0].object, in[1].text));
}

Error copy_field(Context& context, const Arguments& in) {
  return store(context, in[2].object, in[3].text, load(context, in[0].object, in[1].text));
}

Error swap_fields(Context& context, const Arguments& in) {
  const Name a_field = context.names.intern(in[1].text);
  const Name b_field = context.names.intern(in[3].text);
  context.heap.swap(in[0].object, a_field, in[2].object, b_field);
  return context.done();
}

Error set_global(Context& context, const Arguments& in) {
  return store(context, Scope::globals, in[0].text, in[1].object);
}

Error get_global(Context& context, const Arguments& in) {
  return answer(context, load(context, Scope::globals, in[0].text));
}

Error push_frame(Context& context, const Arguments& /*in*/) {
  context.heap.roots.push_frame();
  return answer_depth(context);
}

Error pop_frame(Context& context, const Arguments& /*in*/) {
  context.heap.pop_frame();
  return answer_depth(context);
}

Error set_local(Context& context, const Arguments& in) {
  return store(context, context.heap.roots.top(), in[0].text, in[1].object);
}

Error get_local(Context& context, const Arguments& in) {
  return answer(context, load(context, context.heap.roots.top(), in[0].text));
}

}  // namespace hl::handlers
