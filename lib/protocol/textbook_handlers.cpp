#include "present/working.hpp"
#include "protocol/handlers.hpp"
#include "protocol/results.hpp"

namespace hl::handlers {
namespace {

using namespace textbook;

/// Null if there is no such object.
Ref find_object(std::string_view word, const Machine& machine) {
  return machine.heap.find(machine.aliases.resolve(word)).value;
}

std::optional<PerNode<Bytes>> read_addresses(const Value& given, const Machine& machine) {
  if (given.members().size() != machine.heap.objects.count()) return std::nullopt;
  constexpr Bytes unplaced = max_bytes + 1;
  PerNode<Bytes> addresses(machine.heap.objects.end(), unplaced);
  for (const auto& [word, value] : given.members()) {
    const Ref object = find_object(word, machine);
    const auto* address = value.get<Bytes>();
    if (object == Ref::null || address == nullptr || *address > max_bytes ||
        addresses[object] != unplaced)
      return std::nullopt;
    addresses[object] = *address;
  }
  return addresses;
}

Error read_layout(Invocation& call, Layout& layout) {
  std::optional<PerNode<Bytes>> placed;
  if (const Value* addresses = call.options.given("addresses")) {
    placed = read_addresses(*addresses, call.machine);
    if (!placed) return call.blame("addresses");
  }
  const Error error = layout.arrange(call.machine.heap, call.options.whole("base"),
                                     call.options.whole("header"), placed ? &*placed : nullptr);
  return error == Error::invalid_setting ? call.blame("addresses") : error;
}

std::optional<Turn> read_turn(std::span<const Value> words, const Machine& machine) {
  if (words.size() == 1 && words[0] == "scan") return Turn{};
  if (words.size() != 4 || words[0] != "set_field") return std::nullopt;
  const Turn turn{find_object(words[1].text(), machine), words[2].text(),
                  find_object(words[3].text(), machine)};
  const bool has_target = turn.target != Ref::null || words[3].is_null();
  if (turn.object == Ref::null || turn.field.empty() || !has_target) return std::nullopt;
  return turn;
}

Error read_request(Invocation& call, std::string_view collector, Request& request) {
  const Options& options = call.options;
  request.algorithm = static_cast<Algorithm>(std::ranges::find(algorithm_names, collector) -
                                             algorithm_names.begin());
  if (request.algorithm == Algorithm::copying) request.order = Order::breadth;
  if (options.given("order") != nullptr)
    request.order = static_cast<Order>(options.choice("order"));
  request.barrier = static_cast<Barrier>(options.choice("barrier"));
  const Value* script = options.given("script");
  for (const Value& entry : script != nullptr ? script->items() : std::span<const Value>()) {
    const std::optional<Turn> turn = read_turn(entry.items(), call.machine);
    if (!turn) return call.blame("script");
    request.script.push_back(*turn);
  }
  const Error error = read_layout(call, request.layout);
  request.to_space = options.number("to_space").value_or(request.layout.end);
  return error;
}

/// Writes the answer to `simulate`. Steps go out as they happen, since there can be millions.
class SimulationWriter {
 public:
  SimulationWriter(Invocation& call, Budget& budget, const Request& request)
      : out_(call.out),
        heap_(call.machine.heap),
        budget_(budget),
        request_(request),
        has_table_(call.options.flag("table")),
        working_(heap_, call.machine.aliases, request) {
    out_.begin_record();
    out_.key("steps");
    out_.begin_list();
  }

  void write(const Event& step, const Addresses& at) {
    if (has_table_ && !working_.add(step, at)) return;
    out_.begin_record();
    write_members(out_, step, heap_.names);
    if (at.address) out_.members("address", *at.address);
    if (at.to) out_.members("to", *at.to);
    if (at.scan) out_.members("scan", *at.scan);
    if (at.free) out_.members("free", *at.free);
    if (has_table_) out_.members("text", working_.sentence(step, at));
    out_.end_record();
    budget_.fail(out_.pay());
  }

  void finish(const auto& outcome) {
    if (failed(budget_.error())) return;
    out_.end_list();
    out_.members("freed", ids(outcome.freed));
    write_particulars(outcome);
    if (has_table_)
      out_.members("steps_left_out", working_.steps_left_out(), "text", working_.text(outcome));
    out_.end_record();
    budget_.fail(out_.pay());
  }

 private:
  void write_particulars(const Rearrangement& outcome) {
    out_.members("visited", ids(outcome.visited));
    write_numbers("addresses", outcome.address, outcome.freed);
    write_numbers("before", request_.layout.address, {});
    write_numbers("sizes", request_.layout.size, {});
    if (request_.algorithm == Algorithm::copying) out_.members("to_space", request_.to_space);
    if (request_.algorithm != Algorithm::mark_sweep) return;
    out_.key("holes");
    out_.list(outcome.holes, [&](const Hole& hole) {
      out_.list(std::array{hole.address, hole.size}, [&](Bytes number) { out_.number(number); });
    });
  }

  void write_particulars(const Counting& outcome) {
    write_numbers("counts", outcome.counts, outcome.freed);
    out_.members("leaked", ids(outcome.leaked));
  }

  void write_particulars(const Incremental& outcome) {
    out_.members("lost", ids(outcome.lost), "floating", ids(outcome.floating));
  }

  IdList ids(std::span<const Ref> objects) const {
    IdList list;
    for (const Ref object : objects) list.add(heap_.objects.id(object));
    return list;
  }

  /// {id: number} for every object but the `omitted`, which are in ascending order.
  void write_numbers(std::string_view key, const PerNode<std::uint64_t>& numbers,
                     std::span<const Ref> omitted) {
    out_.key(key);
    out_.begin_record();
    for (Ref object = Ref::first; object < heap_.objects.end() && !failed(out_.pay()); ++object) {
      if (!omitted.empty() && omitted.front() == object) {
        omitted = omitted.subspan(1);
      } else {
        out_.members(id_text(heap_.objects.id(object)), numbers[object]);
      }
    }
    out_.end_record();
  }

  Writer& out_;
  const Heap& heap_;
  Budget& budget_;
  const Request& request_;
  const bool has_table_;
  Working working_;
};

}  // namespace

Error simulate(Invocation& call, const Arguments& in) {
  Budget budget(call.machine.meter);
  return call.machine.survey(budget, [&](const Analysis& analysis) {
    Request request;
    budget.fail(read_request(call, in[0].text, request));
    if (failed(budget.error())) return;
    SimulationWriter writer(call, budget, request);
    const Simulation simulation{
        analysis.graph, budget,
        [&](const Event& step, const Addresses& at) { writer.write(step, at); }};
    std::visit([&](const auto& outcome) { writer.finish(outcome); },
               textbook::simulate(simulation, request));
    if (budget.error() == Error::invalid_setting) call.outcome.option = "script";
  });
}

Error compare(Invocation& call, const Arguments& /*in*/) {
  Budget budget(call.machine.meter);
  const auto scores = call.machine.survey(budget, [&](const Analysis& analysis) {
    Layout layout;
    budget.fail(read_layout(call, layout));
    return failed(budget.error()) ? std::vector<Score>()
                                  : compare_collectors({analysis.graph, budget}, layout);
  });
  if (failed(scores)) return scores.error;

  Writer& out = call.out;
  const auto write_score = [&](const Score& score) {
    out.record("name", score.name, "freed", score.freed.objects, "bytes_freed", score.freed.bytes,
               "garbage_kept", score.garbage_kept, "visited", score.visited, "bytes_moved",
               score.bytes_moved, "fragmentation", score.fragmentation);
  };
  out.record(
      "collectors", [&] { out.list(scores.value, write_score); }, "text",
      comparison_text(scores.value));
  return out.pay();
}

}  // namespace hl::handlers
