#include "gc/whole_heap.hpp"
#include "protocol/handlers.hpp"
#include "textbook/compacting.hpp"
#include "textbook/comparison.hpp"
#include "textbook/copying.hpp"
#include "textbook/mark_sweep.hpp"
#include "textbook/worksheet.hpp"

namespace hl::handlers {

namespace {

using namespace textbook;

/// Writes the answer to `simulate`. Steps go out as they happen, since there can be millions.
class SimulationWriter {
 public:
  SimulationWriter(Context& context, Pace& pace, Algorithm algorithm, const Request& request)
      : context_(context),
        pace_(pace),
        algorithm_(algorithm),
        request_(request),
        worksheet_(context.heap, context.aliases, algorithm, request) {
    out_.begin_object();
    out_.key("steps").begin_array();
  }

  void write(const Step& step) {
    if ((request_.table && !worksheet_.add(step)) || !may_go_on()) return;
    out_.begin_object();
    out_.key("event").text(text(step.action));
    if (step.action == Action::store) {
      write_reference("slot", step.through);
      write_object("value", step.object);
      write_object("previous", step.through.target);
    } else {
      write_object("object", step.object);
      write_reference("from", step.through);
    }
    if (step.address) out_.key("address").number(*step.address);
    if (step.to) out_.key("to").number(*step.to);
    if (step.scan) out_.key("scan").number(*step.scan);
    if (step.free) out_.key("free").number(*step.free);
    if (step.count) out_.key("count").number(*step.count);
    if (request_.table) out_.key("text").text(worksheet_.sentence(step));
    out_.end_object();
  }

  template <class Outcome>
  Error finish(const Outcome& outcome) {
    if (failed(pace_.error())) return pace_.error();
    out_.end_array();
    write_objects("freed", outcome.freed);
    write_particulars(outcome);
    if (request_.table) {
      out_.key("steps_left_out").number(worksheet_.steps_left_out());
      out_.key("text").text(worksheet_.text(outcome));
    }
    out_.end_object();
    return failed(pace_.error()) ? pace_.error() : context_.pay_for_answer();
  }

 private:
  bool may_go_on() {
    if (!failed(pace_.error())) pace_.fail(context_.pay_for_answer());
    return !failed(pace_.error());
  }

  void write_particulars(const Rearrangement& outcome) {
    write_objects("visited", outcome.visited);
    write_numbers("addresses", outcome.address, outcome.freed);
    write_numbers("before", request_.layout.address, {});
    write_numbers("sizes", request_.layout.size, {});
    if (algorithm_ == Algorithm::copying) out_.key("to_space").number(request_.to_space);
    if (algorithm_ != Algorithm::mark_sweep) return;
    out_.key("holes").array(outcome.holes, [&](const Hole& hole) {
      if (!may_go_on()) return;
      out_.array(std::array{hole.address, hole.size}, [&](Bytes number) { out_.number(number); });
    });
  }

  void write_particulars(const Counting& outcome) {
    write_numbers("counts", outcome.counts, outcome.freed);
    write_objects("leaked", outcome.leaked);
  }

  void write_particulars(const Incremental& outcome) {
    write_objects("lost", outcome.lost);
    write_objects("floating", outcome.floating);
  }

  void write_object(std::string_view key, Slot object) {
    out_.key(key).id(object == Slot::null ? 0 : context_.heap.objects.id(object));
  }

  void write_objects(std::string_view key, std::span<const Slot> objects) {
    out_.key(key).array(objects, [&](Slot object) {
      if (may_go_on()) context_.write_id(object);
    });
  }

  /// {id: number} for every object but the `omitted`, which are in ascending order.
  void write_numbers(std::string_view key, const PerNode<std::uint64_t>& numbers,
                     std::span<const Slot> omitted) {
    const Objects& objects = context_.heap.objects;
    out_.key(key).begin_object();
    for (Slot object = Slot::first; object < objects.end() && may_go_on(); ++object) {
      if (!omitted.empty() && omitted.front() == object) {
        omitted = omitted.subspan(1);
      } else {
        out_.key(id_text(objects.id(object))).number(numbers[object]);
      }
    }
    out_.end_object();
  }

  void write_reference(std::string_view key, const Reference& reference) {
    if (reference.name.empty()) return;
    hl::write(out_.key(key), Holding::of(context_.heap, reference.owner, Name::none),
              reference.name);
  }

  Context& context_;
  JsonWriter& out_ = context_.out;
  Pace& pace_;
  Algorithm algorithm_;
  const Request& request_;
  Worksheet worksheet_;
};

}  // namespace

Error simulate(Context& context, const Arguments& in) {
  const std::optional<Algorithm> algorithm = find_algorithm(in[0].text);
  if (!algorithm) return Error::invalid_setting;
  Pace pace(context.runtime.meter);
  if (stop_before_reading(context.heap, pace)) return pace.error();
  Request request;
  const Error error =
      read_request(request, algorithm, in[1].options, context.heap, context.aliases);
  if (failed(error)) return error;
  const References references(context.heap, pace);
  if (failed(pace.error())) return pace.error();

  SimulationWriter writer(context, pace, *algorithm, request);
  const Simulation simulation{references, pace, [&](const Step& step) { writer.write(step); }};
  switch (*algorithm) {
    case Algorithm::mark_sweep:
      return writer.finish(mark_sweep(simulation, request.layout, request.order));
    case Algorithm::compacting:
      return writer.finish(compact(simulation, request.layout, request.order));
    case Algorithm::copying:
      return writer.finish(
          copy_survivors(simulation, request.layout, request.order, request.to_space));
    case Algorithm::counting:
      return writer.finish(count_references(simulation));
    case Algorithm::incremental:
      break;
  }
  return writer.finish(mark_incrementally(simulation, request.barrier, request.script));
}

Error compare(Context& context, const Arguments& in) {
  Pace pace(context.runtime.meter);
  if (stop_before_reading(context.heap, pace)) return pace.error();
  Request request;
  const Error error =
      read_request(request, std::nullopt, in[0].options, context.heap, context.aliases);
  if (failed(error)) return error;
  const References references(context.heap, pace);
  if (failed(pace.error())) return pace.error();
  const std::vector<Score> scores = compare_collectors({references, pace}, request.layout);
  if (failed(pace.error())) return pace.error();

  JsonWriter& out = context.out;
  out.begin_object();
  out.key("collectors").array(scores, [&](const Score& score) {
    out.begin_object();
    out.key("name").text(score.name);
    out.key("freed").number(score.freed.objects);
    out.key("bytes_freed").number(score.freed.bytes);
    out.key("garbage_kept").number(score.garbage_kept);
    out.key("visited").number(score.visited);
    out.key("bytes_moved").number(score.bytes_moved);
    out.key("fragmentation").number(score.fragmentation);
    out.end_object();
  });
  out.key("text").text(comparison_text(scores));
  out.end_object();
  return context.pay_for_answer();
}

}  // namespace hl::handlers
