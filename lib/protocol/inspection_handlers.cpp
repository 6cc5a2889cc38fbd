#include "heap/visit_order.hpp"
#include "protocol/dispatch.hpp"
#include "protocol/handlers.hpp"
#include "protocol/operations.hpp"

namespace hl::handlers {

namespace {

std::string_view generation(const Heap& heap, Slot object) {
  return heap.is_young(object) ? "nursery" : "old";
}

Error write_references(Context& context, Owner owner) {
  constexpr std::size_t places_per_unit_of_work = 64;
  const std::size_t places = context.heap.fields(owner).all().size();
  if (const Error error = context.runtime.meter.spend(places / places_per_unit_of_work);
      failed(error)) {
    return error;
  }
  context.out.begin_object();
  for (const Field& field : in_visit_order(context.heap, owner)) {
    context.out.key(context.names.text(field.name()));
    context.write_id(field.target);
    if (const Error error = context.pay_for_answer(); failed(error)) return error;
  }
  context.out.end_object();
  return context.pay_for_answer();
}

void write_finalizer(Context& context, const Finalizer* finalizer) {
  if (finalizer == nullptr) return context.out.null();
  if (finalizer->revives_into == Name::none) return context.out.text("log");
  context.out.text(std::string(revive_prefix).append(context.names.text(finalizer->revives_into)));
}

std::string_view name_of(Expects kind) {
  constexpr std::array names{"size", "count", "limit",     "object", "reference", "field",
                             "name", "label", "finalizer", "flag",   "choice",    "options"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Gives kind) {
  constexpr std::array names{"true", "id",  "id or null", "number", "text",
                             "ids",  "set", "list",       "object"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace

Error live(Context& context, const Arguments& /*in*/) {
  context.out.begin_array();
  for (Slot slot = Slot::first; slot < context.heap.objects.end(); ++slot) {
    context.write_id(slot);
    if (const Error error = context.pay_for_answer(); failed(error)) return error;
  }
  context.out.end_array();
  return context.pay_for_answer();
}

Error stats(Context& context, const Arguments& /*in*/) {
  const Objects& objects = context.heap.objects;
  const Collector& collector = context.runtime.collector;
  JsonWriter& out = context.out;
  out.begin_object();
  out.key("objects").number(objects.count());
  out.key("bytes").number(context.heap.used_bytes);
  out.key("collections").number(collector.minors() + collector.majors());
  out.key("freed").number(objects.last_id() - objects.count());
  out.end_object();
  return context.pay_for_answer();
}

Error gen_stats(Context& context, const Arguments& /*in*/) {
  const Heap& heap = context.heap;
  JsonWriter& out = context.out;
  out.begin_object();
  out.key("young_objects").number(heap.objects.end() - heap.first_young);
  out.key("young_bytes").number(heap.used_bytes - heap.old_bytes);
  out.key("old_objects").number(heap.first_young - Slot::first);
  out.key("old_bytes").number(heap.old_bytes);
  out.key("minor_collections").number(context.runtime.collector.minors());
  out.key("major_collections").number(context.runtime.collector.majors());
  out.key("remembered").number(heap.remembered.old_objects());
  out.end_object();
  return context.pay_for_answer();
}

Error finalizer_log(Context& context, const Arguments& /*in*/) {
  context.out.begin_array();
  for (const Id id : context.heap.finalizer_log) {
    context.out.id(id);
    if (const Error error = context.pay_for_answer(); failed(error)) return error;
  }
  context.out.end_array();
  return context.pay_for_answer();
}

Error gen(Context& context, const Arguments& in) {
  context.out.text(generation(context.heap, in[0].object));
  return Error::none;
}

Error label(Context& context, const Arguments& in) {
  const Name name = in[1].text.empty() ? Name::none : context.names.intern(in[1].text);
  context.heap.objects.set_label(in[0].object, name);
  return context.done();
}

Error inspect(Context& context, const Arguments& in) {
  const Heap& heap = context.heap;
  const Slot object = in[0].object;
  const Finalizer* finalizer = heap.objects.finalizer(object);
  JsonWriter& out = context.out;
  out.begin_object();
  out.key("id").id(heap.objects.id(object));
  out.key("size").number(heap.objects.size(object));
  out.key("label");
  context.write_label(object);
  out.key("gen").text(generation(heap, object));
  out.key("age");
  heap.is_young(object) ? out.number(heap.objects.header(object).age) : out.null();
  out.key("finalizer");
  write_finalizer(context, finalizer);
  out.key("finalized").boolean(finalizer != nullptr && finalizer->has_run);
  if (const Origin::Node* node = context.origin.node(heap.objects.id(object))) {
    out.key("source_id").number(node->source_id);
  }
  out.key("fields");
  if (const Error error = write_references(context, object); failed(error)) return error;
  out.end_object();
  return context.pay_for_answer();
}

Error roots(Context& context, const Arguments& /*in*/) {
  JsonWriter& out = context.out;
  out.begin_object();
  out.key("globals");
  if (const Error error = write_references(context, Scope::globals); failed(error)) return error;
  out.key("frames").begin_array();
  for (std::uint32_t depth = 1; depth <= context.heap.roots.depth(); ++depth) {
    if (const Error error = write_references(context, Scope{depth}); failed(error)) return error;
  }
  out.end_array();
  out.end_object();
  return context.pay_for_answer();
}

Error help(Context& context, const Arguments& /*in*/) {
  JsonWriter& out = context.out;
  out.array(all_operations(), [&](const Operation& operation) {
    out.begin_object();
    out.key("name").text(operation.name);
    out.key("parameters").array(operation.parameters, [&](const Parameter& parameter) {
      out.begin_object();
      out.key("name").text(parameter.name);
      out.key("kind").text(name_of(parameter.kind));
      out.key("optional").boolean(parameter.optional);
      out.end_object();
    });
    out.key("result").text(name_of(operation.gives));
    out.key("summary").text(operation.summary);
    out.end_object();
  });
  return context.pay_for_answer();
}

}  // namespace hl::handlers
