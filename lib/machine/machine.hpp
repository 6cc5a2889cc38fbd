#pragma once

#include <memory>

#include "analysis/analysis.hpp"
#include "gc/whole_heap.hpp"
#include "machine/aliases.hpp"
#include "machine/death_log.hpp"
#include "machine/recorders.hpp"
#include "machine/results.hpp"

namespace hl {

/// What an object is allocated with.
struct FinalizerKind {
  static constexpr std::string_view revive_prefix = "revive:";
  std::string_view revives_into;  // empty if it only logs
};

/// A heap and the operations on it, in C++ values. Labs, requests and the classroom all run on one.
///
/// docs/operations.md describes each operation. Arguments must already be valid: objects that are
/// in the heap, names that are not empty, a frame where one is needed. An operation that cannot
/// get host memory throws, and leaves the heap sound.
class Machine {
 public:
  using Text = std::string_view;

  Names names;
  Runtime runtime{names};
  Heap& heap = runtime.heap;
  Meter& meter = runtime.meter;
  Aliases aliases;
  Origin origin;
  Recorders recorders{runtime};
  DeathLog deaths{heap, runtime.collector};

  // What a running program does. See mutator.cpp.

  Result<Ref> alloc(Bytes size, std::optional<FinalizerKind> finalizer) {
    forget_analysis();
    return finalizer ? alloc_finalizable(size, *finalizer) : runtime.allocator.allocate(size);
  }
  Result<ObjectId> chain(std::uint64_t count, Bytes size);
  Result<ObjectId> churn(std::uint64_t count, Bytes size, std::uint64_t keep, Text holder,
                         Text field);

  void set_field(Ref object, Text field, Ref value) { store(object, field, value); }
  void set_weak(Ref object, Text field, Ref target);
  void set_value(Ref object, Text field, Scalar value) {
    store(object, field, Content::of(value, names));
  }
  void set_global(Text name, Ref value) { store(Scope::globals, name, value); }
  void set_local(Text name, Ref value) { store(heap.roots.top(), name, value); }
  void set_ephemeron(Ref table, Ref key, Ref value);
  void copy_field(Ref from, Text from_field, Ref to, Text to_field) {
    store(to, to_field, load(from, from_field));
  }
  void swap_fields(Ref a, Text a_field, Ref b, Text b_field);
  void label(Ref object, Text text);

  Ref get_field(Ref object, Text field) const { return load(object, field).target(); }
  std::optional<Scalar> get_value(Ref object, Text field) const;
  Ref get_global(Text name) const { return load(Scope::globals, name).strong(); }
  Ref get_local(Text name) const { return load(heap.roots.top(), name).strong(); }
  Ref get_ephemeron(Ref table, Ref key) const {
    return heap.ephemerons.get({heap.objects.id(table), heap.objects.id(key)});
  }

  std::uint64_t push_frame();
  std::uint64_t pop_frame();

  // Running the heap. See machine.cpp.

  /// 0 lifts the limit.
  void limit(Bytes bytes);

  /// `approve` sees what is about to be freed, and an error from it calls the collection off.
  Result<IdList> collect(Collection kind, const std::function<Error(const IdList&)>& approve);
  /// What a collection would free.
  Result<IdList> preview(Collection kind);

  /// `watched` is an id or a name. The history notes which collection frees that object.
  void record(bool on, Text watched);
  void trace(bool on) { heap.observers.set(recorders.trace, on); }

  /// Names are garbage collected too. Call this between operations, now and then.
  void drop_unused_names() {
    if (names.footprint() > name_footprint_allowed_) collect_names();
  }
  /// Call after replacing the heap's objects.
  void note_import();

  // Questions, which change nothing. See queries.cpp.

  Result<IdList> live();
  Result<IdList> finalizer_log();
  Stats stats() const;
  GenerationStats gen_stats() const;
  Generation gen(Ref object) const {
    return heap.is_young(object) ? Generation::nursery : Generation::old;
  }
  Result<Inspection> inspect(Ref object);
  Result<RootSet> roots();

  Result<Why> why(Ref object);
  Result<Amount> retained(Ref object);
  Result<std::vector<Edge>> cut(Ref object, Text near);
  Result<std::vector<Leak>> leaks(std::uint64_t most);

  /// What `question(analysis)` gives, unless the budget stops either. If it gives nothing, this is
  /// just the budget's error. The analysis is kept until the heap changes.
  template <class Question>
  auto analyse(Budget& budget, Question&& question) {
    if (!analysis_ && !stop_before_reading(heap, budget))
      analysis_ = std::make_unique<Analysis>(heap, origin);
    using Answer = std::invoke_result_t<Question, Analysis&>;
    if constexpr (std::is_void_v<Answer>) {
      if (!failed(budget.error())) question(*analysis_);
      return budget.error();
    } else {
      Answer answer = failed(budget.error()) ? Answer() : question(*analysis_);
      return failed(budget.error()) ? Result<Answer>(budget.error())
                                    : Result<Answer>(std::move(answer));
    }
  }
  /// As `analyse`, for a question that reads the whole heap afresh each time.
  template <class Question>
  auto survey(Budget& budget, Question&& question) {
    if (analysis_) stop_before_reading(heap, budget);
    return analyse(budget, question);
  }
  /// The graph that the edges of the last answer belong to.
  const Graph& graph() const { return analysis_->graph; }
  void forget_analysis() {
    if (analysis_) drop_analysis();
  }

 private:
  Content load(Owner owner, Text name) const { return heap.load(owner, names.find(name)); }
  void store(Owner owner, Text name, auto value) {
    forget_analysis();
    heap.store(owner, names.intern(name), value);
  }
  Result<Ref> alloc_finalizable(Bytes size, FinalizerKind finalizer);
  Result<FieldList> list_fields(Owner owner);
  void collect_names();
  void drop_analysis();

  std::unique_ptr<Analysis> analysis_;
  std::size_t name_footprint_allowed_ = 0;
};

}  // namespace hl
