#include "analysis/cut.hpp"
#include "heap/visit_order.hpp"
#include "machine/machine.hpp"

namespace hl {
namespace {

// Most of the work of listing something is paid for as the list is written out.
constexpr std::size_t ids_per_unit_of_work = 256;
constexpr std::size_t places_per_unit_of_work = 64;

Why find_why(Analysis& analysis, Ref object, Budget& budget) {
  const Reasons* reasons = analysis.reasons(budget);
  if (reasons == nullptr) return {};
  Why why{object, reasons->of(object), reasons->routes().path_to(object)};
  budget.stop(why.path.size());
  return why;
}

}  // namespace

Result<IdList> Machine::live() {
  if (const Error error = meter.spend(heap.objects.count() / ids_per_unit_of_work); failed(error))
    return error;
  IdList ids;
  for (Ref object = Ref::first; object < heap.objects.end(); ++object)
    ids.add(heap.objects.id(object));
  return ids;
}

Result<IdList> Machine::finalizer_log() {
  if (const Error error = meter.spend(heap.finalizer_log.size() / ids_per_unit_of_work);
      failed(error))
    return error;
  IdList ids;
  for (const Id id : heap.finalizer_log) ids.add(id);
  return ids;
}

Stats Machine::stats() const {
  return {.objects = heap.objects.count(),
          .bytes = heap.used_bytes,
          .collections = runtime.collector.minors() + runtime.collector.majors(),
          .freed = heap.objects.last_id() - heap.objects.count()};
}

GenerationStats Machine::gen_stats() const {
  return {.young = {heap.objects.end() - heap.first_young, heap.used_bytes - heap.old_bytes},
          .old = {heap.first_young - Ref::first, heap.old_bytes},
          .minors = runtime.collector.minors(),
          .majors = runtime.collector.majors(),
          .remembered = heap.remembered.old_objects()};
}

Result<FieldList> Machine::list_fields(Owner owner) {
  if (const Error error = meter.spend(heap.fields(owner).all().size() / places_per_unit_of_work);
      failed(error))
    return error;
  return in_visit_order(heap, owner);
}

Result<Inspection> Machine::inspect(Ref object) {
  const Id id = heap.objects.id(object);
  Result<FieldList> fields = list_fields(object);
  if (failed(fields)) return fields.error;
  // One more than the quota can pay for is enough to fail on.
  const std::uint64_t most = (std::min(meter.work_left, max_bytes) + 1) * places_per_unit_of_work;
  Inspection found{object,
                   gen(object),
                   {},
                   heap.objects.finalizer(object),
                   {},
                   std::move(fields.value),
                   heap.ephemerons.of_table(id, most)};
  if (const Error error = meter.spend(found.ephemerons.size() / places_per_unit_of_work);
      failed(error))
    return error;
  if (heap.is_young(object)) found.age = static_cast<unsigned>(heap.objects.header(object).age);
  if (const Origin::Node* node = origin.node(id)) found.source_id = node->source_id;
  return found;
}

Result<RootSet> Machine::roots() {
  if (const Error error = meter.spend(heap.roots.depth() / ids_per_unit_of_work); failed(error))
    return error;
  RootSet found;
  found.scopes.reserve(heap.roots.depth() + 1);
  for (std::uint32_t depth = 0; depth <= heap.roots.depth(); ++depth) {
    Result<FieldList> variables = list_fields(Scope{depth});
    if (failed(variables)) return variables.error;
    found.scopes.push_back(std::move(variables.value));
  }
  return found;
}

Result<Why> Machine::why(Ref object) {
  Budget budget(meter);
  return analyse(budget, [&](Analysis& analysis) { return find_why(analysis, object, budget); });
}

Result<Amount> Machine::retained(Ref object) {
  Budget budget(meter);
  return analyse(budget, [&](Analysis& analysis) { return analysis.retained(object, budget); });
}

Result<std::vector<Edge>> Machine::cut(Ref object, Text near) {
  Budget budget(meter);
  return analyse(budget, [&](Analysis& analysis) -> std::vector<Edge> {
    const Dominators* dominators = analysis.dominators(budget);
    if (dominators == nullptr) return {};
    return cut_from_roots(analysis.graph, *dominators, object, near == "roots", budget)
        .value_or(std::vector<Edge>());
  });
}

Result<std::vector<Leak>> Machine::leaks(std::uint64_t most) {
  Budget budget(meter);
  return analyse(budget, [&](Analysis& analysis) {
    const std::vector<Suspect>* suspects = analysis.suspects(budget);
    std::multimap<Bytes, Leak, std::greater<>> by_size;
    for (std::size_t at = 0; suspects != nullptr && at < suspects->size() && at < most; ++at) {
      const Suspect& suspect = (*suspects)[at];
      const Amount amount = analysis.retained(suspect.object, budget);
      by_size.emplace(
          amount.bytes,
          Leak{amount, {suspect.count, suspect.bytes}, find_why(analysis, suspect.object, budget)});
    }
    std::vector<Leak> found;
    for (auto& [bytes, leak] : by_size) found.push_back(std::move(leak));
    return found;
  });
}

}  // namespace hl
