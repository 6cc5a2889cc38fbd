#include "present/working.hpp"

#include "present/slot_text.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl::textbook {

namespace {

constexpr std::size_t most_in_a_cell = 6;
constexpr std::size_t most_in_a_line = 30;

std::string cell(std::optional<std::uint64_t> number) {
  return number ? std::to_string(*number) : std::string();
}

template <class Items, class Show>
std::string joined(const Items& items, std::size_t most, Show&& show) {
  if (items.empty()) return "none";
  std::string list = show(items[0]);
  for (std::size_t at = 1; at < std::min(items.size(), most); ++at) list += ", " + show(items[at]);
  if (items.size() > most) list += " and " + grouped(items.size() - most) + " more";
  return list;
}

template <class MakeRow>
std::string object_table(Row headings, std::span<const Ref> objects, MakeRow&& make_row) {
  if (objects.empty()) return {};
  const std::size_t shown = std::min(objects.size(), Working::most_rows);
  std::vector<Row> rows{std::move(headings)};
  for (const Ref object : objects.first(shown)) rows.push_back(make_row(object));
  std::string table = in_columns(rows);
  if (objects.size() > shown)
    table += "... and " + counted(objects.size() - shown, "more object") + "\n";
  return table + "\n";
}

}  // namespace

Working::Working(const Heap& heap, const Aliases& aliases, const Request& request)
    : heap_(heap),
      aliases_(aliases),
      algorithm_(request.algorithm),
      request_(request),
      has_queue_(algorithm_ == Algorithm::incremental ||
                 (request.order == Order::breadth && algorithm_ != Algorithm::copying)),
      rows_{{"Step", "Action", "Object", "Reference", "Address", "New address", "Scan", "Free",
             "Count", algorithm_ == Algorithm::incremental ? "Grey queue" : "Worklist"}} {}

std::string Working::show(Id object) const {
  return object == 0 ? "null" : show_id(object, aliases_);
}

std::string Working::show(const Slot& slot) const {
  if (!slot.exists()) return {};
  const std::string name = slot.is_ephemeron() ? "" : abbreviated(heap_.names.text(slot.name));
  return show_slot(slot, SlotStyle::brief, name, [&](Id object) { return show(object); });
}

std::string Working::show_all(std::span<const Ref> objects) const {
  return joined(objects, most_in_a_line, [&](Ref object) { return show(object); }) + "\n";
}

std::string_view Working::why_freed() const {
  if (algorithm_ == Algorithm::copying) return "it was left behind in from-space";
  if (algorithm_ == Algorithm::counting) return "its count is 0";
  if (algorithm_ == Algorithm::incremental) return "it is still white";
  return "it is not marked";
}

std::string Working::sentence(const Event& step, const Addresses& at) const {
  const std::string object = show(step.object);
  const std::string reference = show(step.slot);
  switch (step.kind) {
    case Action::mark:
      return "Mark " + object + ", reached through " + reference + ".";
    case Action::skip:
      return "Follow " + reference + " to " + object + ", which is already marked.";
    case Action::scan:
      return at.scan
                 ? "Scan the fields of " + object + ", at the scan pointer, " + cell(at.scan) + "."
                 : "Take " + object + " from the head of the queue and scan its fields.";
    case Action::keep:
      return "Keep " + object + " at " + cell(at.address) + ": it is marked.";
    case Action::free:
      return "Free " + object + ": " + std::string(why_freed()) + ".";
    case Action::forward:
      return "Give " + object + " the forwarding address " + cell(at.to) +
             ", which takes the free pointer to " + cell(at.free) + ".";
    case Action::update:
      return "Point " + reference + " at " + cell(at.to) + ", the forwarding address of " + object +
             ".";
    case Action::move:
      return "Slide " + object + " from " + cell(at.address) + " down to " + cell(at.to) + ".";
    case Action::copy:
      return "Copy " + object + " from " + cell(at.address) + " to " + cell(at.to) +
             ", leave a forwarding address, and point " + reference + " at the copy.";
    case Action::count:
      return "Count " + counted(step.number, "reference") + " to " + object + ".";
    case Action::decrement:
      return "Drop " + reference + ", which lowers the count of " + object + " to " +
             cell(step.number) + ".";
    case Action::grey:
      return "Make " + object + " grey, reached through " + reference + ".";
    case Action::black:
      return "Make " + object + " black: all its fields are scanned.";
    case Action::store:
      return "The program sets " + reference + " to " + object + ", overwriting " +
             show(step.number) + ".";
    default:
      break;
  }
  if (request_.barrier == Barrier::steele) {
    return "Steele's barrier makes " + object +
           " grey again, since it now points at a white object.";
  }
  return request_.barrier == Barrier::yuasa
             ? "Yuasa's barrier makes the overwritten target, " + object + ", grey."
             : "Dijkstra's barrier makes the new target, " + object + ", grey.";
}

bool Working::add(const Event& step, const Addresses& at) {
  if (rows_.size() > most_rows) {
    ++left_out_;
    return false;
  }
  std::string queue;
  if (has_queue_) {
    if (step.kind == Action::scan) queue_.pop_front();
    if (step.kind == Action::mark || step.kind == Action::grey || step.kind == Action::barrier) {
      queue_.push_back(step.object);
    }
    if (!queue_.empty())
      queue = joined(queue_, most_in_a_cell, [&](Id object) { return show(object); });
  }
  const bool has_count = step.kind == Action::count || step.kind == Action::decrement;
  rows_.push_back({std::to_string(rows_.size()), std::string(hl::text(step.kind)),
                   show(step.object), show(step.slot), cell(at.address), cell(at.to), cell(at.scan),
                   cell(at.free), has_count ? cell(step.number) : "", queue});
  return true;
}

std::string Working::table() const {
  if (rows_.size() == 1) return "The heap is empty.\n\n";
  std::string words = in_columns(rows_);
  if (left_out_ != 0) words += "... and " + counted(left_out_, "more step") + "\n";
  return words + "\n";
}

std::string Working::text(const Rearrangement& outcome) const {
  const Layout& layout = request_.layout;
  std::string words = table();
  words += object_table({"Object", "Bytes", "Before", "After"}, layout.by_address, [&](Ref object) {
    const bool is_freed = std::ranges::binary_search(outcome.freed, object);
    return Row{show(object), cell(layout.size[object]), cell(layout.address[object]),
               is_freed ? "freed" : cell(outcome.address[object])};
  });
  words += "Visited: " + show_all(outcome.visited) + "Freed: " + show_all(outcome.freed);
  if (algorithm_ != Algorithm::mark_sweep) {
    words += "Moved: " + counted(outcome.bytes_moved, "byte") + "\n";
    const bool overlaps = std::max(request_.to_space, layout.base) <
                          std::min(request_.to_space + outcome.bytes_moved, layout.end);
    if (algorithm_ == Algorithm::copying && overlaps) {
      words += "To-space shares addresses with from-space, so it is taken as a separate memory.\n";
    }
    return words;
  }
  const auto show_hole = [](const Hole& hole) {
    return counted(hole.size, "byte") + " at " + cell(hole.address);
  };
  return words + "Holes: " + joined(outcome.holes, most_in_a_line, show_hole) + "\n";
}

std::string Working::text(const Counting& outcome) const {
  std::vector<Ref> remaining;
  for (Ref object = Ref::first; object < heap_.objects.end(); ++object) {
    if (outcome.counts[object] != 0) remaining.push_back(object);
  }
  const auto make_row = [&](Ref object) { return Row{show(object), cell(outcome.counts[object])}; };
  return table() + object_table({"Object", "Final count"}, remaining, make_row) +
         "Freed: " + show_all(outcome.freed) +
         "Leaked (garbage that a cycle keeps): " + show_all(outcome.leaked);
}

std::string Working::text(const Incremental& outcome) const {
  return table() + "Freed: " + show_all(outcome.freed) +
         "Lost (freed though reachable): " + show_all(outcome.lost) +
         "Floating (kept though garbage): " + show_all(outcome.floating);
}

std::string comparison_text(std::span<const Score> scores) {
  std::vector<Row> rows{{"Collector", "Freed", "Bytes freed", "Garbage kept", "Visited",
                         "Bytes moved", "Fragmentation"}};
  for (const Score& score : scores) {
    rows.push_back({std::string(score.name), grouped(score.freed.objects),
                    grouped(score.freed.bytes), grouped(score.garbage_kept), grouped(score.visited),
                    grouped(score.bytes_moved), grouped(score.fragmentation)});
  }
  return in_columns(rows) +
         "\nFragmentation is the free bytes trapped below the last survivor.\n"
         "Minor and major are HeapLab's own. Only they know of generations and finalizers.\n";
}

}  // namespace hl::textbook
