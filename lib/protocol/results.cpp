#include "protocol/results.hpp"

#include "present/narration.hpp"

namespace hl {
namespace {

Error answer_record(Invocation& call, const auto&... keys_and_values) {
  call.out.record(keys_and_values...);
  return call.out.pay();
}

std::optional<std::string_view> label_of(const Heap& heap, Ref object) {
  const Name label = heap.objects.label(object);
  return label != Name::none ? std::optional(heap.names.text(label)) : std::nullopt;
}

bool is_strong(Content content) { return content.strong() != Ref::null; }

/// {name: what it holds}, for the fields whose content passes `test`.
void write_fields(Invocation& call, const FieldList& fields, auto test) {
  const Heap& heap = call.machine.heap;
  call.out.begin_record();
  for (const Field& field : fields) {
    if (!std::invoke(test, field.content)) continue;
    if (failed(call.out.pay())) break;
    call.out.key(heap.names.text(field.name()));
    field.content.is_scalar() ? call.out.scalar(field.content.scalar(heap.names))
                              : call.out.id(heap.objects.id(field.content.target()));
  }
  call.out.end_record();
}

void write_fields_if_any(Invocation& call, std::string_view key, const FieldList& fields,
                         auto test) {
  if (std::ranges::none_of(fields, test, &Field::content)) return;
  call.out.key(key);
  write_fields(call, fields, test);
}

void write_edge(Invocation& call, Edge edge) {
  const Graph& graph = call.machine.graph();
  const Slot slot = graph.slot(edge);
  if (!slot.is_ephemeron()) return write(call.out, slot, graph.heap.names);
  call.out.record("object", ObjectId{graph.id(edge.from)}, "table", ObjectId{slot.object}, "key",
                  ObjectId{slot.key});
}

}  // namespace

Error answer(Invocation& call, Generation generation) {
  call.out.text(text(generation));
  return Error::none;
}

Error answer(Invocation& call, const std::optional<Scalar>& value) {
  call.out.put(value);
  return call.out.pay();
}

Error answer(Invocation& call, const IdList& ids) {
  call.out.ids(ids);
  return call.out.pay();
}

Error answer(Invocation& call, const Amount& amount) {
  call.out.put(amount);
  return call.out.pay();
}

Error answer(Invocation& call, const Stats& stats) {
  return answer_record(call, "objects", stats.objects, "bytes", stats.bytes, "collections",
                       stats.collections, "freed", stats.freed);
}

Error answer(Invocation& call, const GenerationStats& stats) {
  return answer_record(call, "young_objects", stats.young.objects, "young_bytes", stats.young.bytes,
                       "old_objects", stats.old.objects, "old_bytes", stats.old.bytes,
                       "minor_collections", stats.minors, "major_collections", stats.majors,
                       "remembered", stats.remembered);
}

Error answer(Invocation& call, const Inspection& inspection) {
  const Heap& heap = call.machine.heap;
  const auto& [object, generation, age, finalizer, source_id, fields, ephemerons] = inspection;
  std::optional<std::string> kind;
  if (finalizer != nullptr) {
    kind = finalizer->revives_into == Name::none
               ? "log"
               : std::string(FinalizerKind::revive_prefix)
                     .append(heap.names.text(finalizer->revives_into));
  }

  Writer& out = call.out;
  out.begin_record();
  out.members("id", ObjectId{heap.objects.id(object)}, "size", heap.objects.size(object), "label",
              label_of(heap, object));
  out.members("gen", text(generation), "age", age, "finalizer", kind, "finalized",
              finalizer != nullptr && finalizer->has_run);
  if (source_id) out.members("source_id", *source_id);
  out.key("fields");
  write_fields(call, fields, is_strong);
  write_fields_if_any(call, "values", fields, &Content::is_scalar);
  write_fields_if_any(call, "weak", fields, &Content::is_weak);
  if (!ephemerons.empty()) {
    out.key("ephemerons");
    out.begin_record();
    for (const Ephemeron& pair : ephemerons) {
      if (!failed(out.pay()))
        out.members(id_text(heap.objects.id(pair.key)), ObjectId{heap.objects.id(pair.value)});
    }
    out.end_record();
  }
  out.end_record();
  return out.pay();
}

Error answer(Invocation& call, const RootSet& roots) {
  const auto write_scope = [&](const FieldList& variables) {
    write_fields(call, variables, is_strong);
  };
  return answer_record(
      call, "globals", [&] { write_scope(roots.scopes.front()); }, "frames",
      [&] { call.out.list(std::span(roots.scopes).subspan(1), write_scope); });
}

Error answer(Invocation& call, const Why& why) {
  const bool rooted = why.reason == Reason::reachable;
  Writer& out = call.out;
  const auto write_path = [&] {
    out.begin_list();
    for (const Edge edge : std::span(why.path).subspan(rooted ? 1 : 0)) {
      if (!failed(out.pay())) write_edge(call, edge);
    }
    out.record("object", ObjectId{call.machine.heap.objects.id(why.object)});
    out.end_list();
  };
  return answer_record(
      call, "reason", text(why.reason), "root",
      [&] { rooted ? write_edge(call, why.path.front()) : out.null(); }, "path", write_path);
}

Error answer(Invocation& call, const std::vector<Edge>& cut) {
  call.out.list(cut, [&](Edge edge) { write_edge(call, edge); });
  return call.out.pay();
}

Error answer(Invocation& call, const std::vector<Leak>& leaks) {
  const Heap& heap = call.machine.heap;
  call.out.list(leaks, [&](const Leak& leak) {
    call.out.record("object", ObjectId{heap.objects.id(leak.why.object)}, "label",
                    label_of(heap, leak.why.object), "retained", leak.retained, "pile", leak.pile,
                    "why", [&] { return answer(call, leak.why); });
  });
  return call.out.pay();
}

void write(Writer& out, const Slot& slot, const Names& names) {
  if (!slot.exists()) return out.null();
  if (slot.is_ephemeron())
    return out.record("table", ObjectId{slot.object}, "key", ObjectId{slot.key});
  const std::string_view name = names.text(slot.name);
  if (slot.object != 0) return out.record("object", ObjectId{slot.object}, "field", name);
  if (slot.scope != Scope::globals) return out.record("frame", index(slot.scope), "local", name);
  out.record("global", name);
}

void write_members(Writer& out, const Event& event, const Names& names) {
  using enum Event::Kind;
  const auto slot = [&] { write(out, event.slot, names); };
  const ObjectId object{event.object};
  out.members("event", text(event.kind));
  switch (event.kind) {
    case store:
    case store_weak:
    case store_ephemeron:
      return out.members("slot", slot, "value", object, "previous", ObjectId{event.number});
    case store_value:
      return out.members("slot", slot, "value", event.scalar.scalar(names), "previous",
                         ObjectId{event.number});
    case barrier:
    case remove_ephemeron:
      return event.slot.exists() ? out.members("slot", slot, "value", object)
                                 : out.members("object", object);
    case clear_weak:
      return out.members("slot", slot, "object", object);
    case begin:
    case end:
      out.members("kind", text(event.collection), "cause", text(event.cause));
      if (event.kind == end) out.members("bytes", event.number, "visited", event.other);
      return;
    case pop_frame:
      return out.members("frame", event.number);
    case folded:
    case dropped:
      if (event.number != 0) out.members("count", event.number);
      return;
    default:
      out.members("object", object);
      if (event.kind == alloc) out.members("size", event.number);
      if (event.kind == age) out.members("age", event.number);
      if (event.kind == mark || (event.slot.exists() && event.kind != finalize))
        out.members("from", slot);
      if (event.kind == count || event.kind == decrement) out.members("count", event.number);
  }
}

Error write_events(Writer& out, std::span<const Event> events, const Machine& machine,
                   bool narrated) {
  Event::Kind previous = Event::Kind::alloc;
  out.list(events, [&](const Event& event) {
    out.begin_record();
    write_members(out, event, machine.names);
    if (narrated) out.members("text", sentence(event, previous, machine.names, machine.aliases));
    out.end_record();
    previous = event.kind;
  });
  return out.pay();
}

}  // namespace hl
