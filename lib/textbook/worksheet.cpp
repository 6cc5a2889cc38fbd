#include "textbook/worksheet.hpp"

#include "formats/prose.hpp"
#include "formats/spelling.hpp"
#include "formats/text.hpp"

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
std::string object_table(Row headings, std::span<const Slot> objects, MakeRow&& make_row) {
  if (objects.empty()) return {};
  const std::size_t shown = std::min(objects.size(), Worksheet::most_rows);
  std::vector<Row> rows{std::move(headings)};
  for (const Slot object : objects.first(shown)) rows.push_back(make_row(object));
  std::string table = in_columns(rows);
  if (objects.size() > shown)
    table += "... and " + counted(objects.size() - shown, "more object") + "\n";
  return table + "\n";
}

}  // namespace

Worksheet::Worksheet(const Heap& heap, const Aliases& aliases, Algorithm algorithm,
                     const Request& request)
    : heap_(heap),
      aliases_(aliases),
      algorithm_(algorithm),
      request_(request),
      has_queue_(algorithm == Algorithm::incremental ||
                 (request.order == Order::breadth && algorithm != Algorithm::copying)),
      rows_{{"Step", "Action", "Object", "Reference", "Address", "New address", "Scan", "Free",
             "Count", algorithm == Algorithm::incremental ? "Grey queue" : "Worklist"}} {}

std::string Worksheet::show(Slot object) const {
  return object == Slot::null ? "null" : show_id(heap_.objects.id(object), aliases_);
}

std::string Worksheet::show(const Reference& reference) const {
  if (reference.name.empty()) return {};
  const std::string name = abbreviated(reference.name);
  const Owner owner = reference.owner;
  if (owner.is_object()) return show(owner.object()) + "." + name;
  if (owner.is_frame())
    return "local " + name + " of frame " + std::to_string(index(owner.scope()));
  return "global " + name;
}

std::string Worksheet::show_all(std::span<const Slot> objects) const {
  return joined(objects, most_in_a_line, [&](Slot object) { return show(object); }) + "\n";
}

std::string_view Worksheet::why_freed() const {
  if (algorithm_ == Algorithm::copying) return "it was left behind in from-space";
  if (algorithm_ == Algorithm::counting) return "its count is 0";
  if (algorithm_ == Algorithm::incremental) return "it is still white";
  return "it is not marked";
}

std::string Worksheet::sentence(const Step& step) const {
  const std::string object = show(step.object);
  const std::string reference = show(step.through);
  switch (step.action) {
    case Action::mark:
      return "Mark " + object + ", reached through " + reference + ".";
    case Action::skip:
      return "Follow " + reference + " to " + object + ", which is already marked.";
    case Action::scan:
      return step.scan ? "Scan the fields of " + object + ", at the scan pointer, " +
                             cell(step.scan) + "."
                       : "Take " + object + " from the head of the queue and scan its fields.";
    case Action::keep:
      return "Keep " + object + " at " + cell(step.address) + ": it is marked.";
    case Action::free:
      return "Free " + object + ": " + std::string(why_freed()) + ".";
    case Action::forward:
      return "Give " + object + " the forwarding address " + cell(step.to) +
             ", which takes the free pointer to " + cell(step.free) + ".";
    case Action::update:
      return "Point " + reference + " at " + cell(step.to) + ", the forwarding address of " +
             object + ".";
    case Action::move:
      return "Slide " + object + " from " + cell(step.address) + " down to " + cell(step.to) + ".";
    case Action::copy:
      return "Copy " + object + " from " + cell(step.address) + " to " + cell(step.to) +
             ", leave a forwarding address, and point " + reference + " at the copy.";
    case Action::count:
      return "Count " + counted(step.count.value_or(0), "reference") + " to " + object + ".";
    case Action::decrement:
      return "Drop " + reference + ", which lowers the count of " + object + " to " +
             cell(step.count) + ".";
    case Action::grey:
      return "Make " + object + " grey, reached through " + reference + ".";
    case Action::black:
      return "Make " + object + " black: all its fields are scanned.";
    case Action::store:
      return "The program sets " + reference + " to " + object + ", overwriting " +
             show(step.through.target) + ".";
    case Action::barrier:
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

bool Worksheet::add(const Step& step) {
  if (rows_.size() > most_rows) {
    ++left_out_;
    return false;
  }
  std::string queue;
  if (has_queue_) {
    if (step.action == Action::scan) queue_.pop_front();
    if (step.action == Action::mark || step.action == Action::grey ||
        step.action == Action::barrier) {
      queue_.push_back(step.object);
    }
    if (!queue_.empty())
      queue = joined(queue_, most_in_a_cell, [&](Slot object) { return show(object); });
  }
  rows_.push_back({std::to_string(rows_.size()), std::string(textbook::text(step.action)),
                   show(step.object), show(step.through), cell(step.address), cell(step.to),
                   cell(step.scan), cell(step.free), cell(step.count), queue});
  return true;
}

std::string Worksheet::working() const {
  if (rows_.size() == 1) return "The heap is empty.\n\n";
  std::string table = in_columns(rows_);
  if (left_out_ != 0) table += "... and " + counted(left_out_, "more step") + "\n";
  return table + "\n";
}

std::string Worksheet::text(const Rearrangement& outcome) const {
  const Layout& layout = request_.layout;
  std::string words = working();
  words +=
      object_table({"Object", "Bytes", "Before", "After"}, layout.by_address, [&](Slot object) {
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

std::string Worksheet::text(const Counting& outcome) const {
  std::vector<Slot> remaining;
  for (Slot object = Slot::first; object < heap_.objects.end(); ++object) {
    if (outcome.counts[object] != 0) remaining.push_back(object);
  }
  const auto make_row = [&](Slot object) {
    return Row{show(object), cell(outcome.counts[object])};
  };
  return working() + object_table({"Object", "Final count"}, remaining, make_row) +
         "Freed: " + show_all(outcome.freed) +
         "Leaked (garbage that a cycle keeps): " + show_all(outcome.leaked);
}

std::string Worksheet::text(const Incremental& outcome) const {
  return working() + "Freed: " + show_all(outcome.freed) +
         "Lost (freed though reachable): " + show_all(outcome.lost) +
         "Floating (kept though garbage): " + show_all(outcome.floating);
}

}  // namespace hl::textbook
