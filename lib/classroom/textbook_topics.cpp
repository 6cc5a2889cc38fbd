#include <algorithm>

#include "classroom/topics.hpp"

namespace hl::classroom {

namespace {

using Object = Sheet::Object;
using Objects = Sheet::Objects;
using Group = std::span<const Object>;

constexpr std::string_view tracing_rules =
    "Objects lie packed in order of allocation, from address 0. Fields\n"
    "# are followed in alphabetical order. Write addresses as {A: 0, ...}.";

/// The root has two children and each has one of its own, so depth first and breadth first differ.
/// The root is not the lowest live object, so visit order and address order differ too.
void write_heap_to_trace(Sheet& sheet) {
  Objects all = sheet.cast(5 + 2 * sheet.level);
  const std::span<Object> live = std::span(all).subspan(1 + sheet.level);
  if (all[0] > live[1]) std::swap(all[0], live[1]);  // so that some survivor has to slide
  if (live[0] < live[1]) std::swap(live[0], live[1]);
  sheet.link(live[0], live[1]);
  sheet.link(live[0], live[2]);
  sheet.link(live[1], live[3]);
  sheet.link(live[2], live[4]);
  sheet.grow(live.subspan(1), 4);
  if (sheet.level > 1) sheet.link(live[3], live[sheet.dice.among({0, 2, 4})]);
  sheet.link(all[0], sheet.dice.pick(live));
  sheet.link(all[1], all[0]);
  sheet.line({"set_global", "root", live[0]});
  sheet.comment(tracing_rules);
}

}  // namespace

void mark_sweep(Sheet& sheet) {
  write_heap_to_trace(sheet);
  sheet.comment("Marking is recursive. Give the order in which objects are marked.");
  sheet.ask({"simulate mark-sweep"}, "{visited: ?, freed: ?}");
  if (sheet.level == 1) return;
  sheet.comment("Give each hole as [address, bytes]. Neighbouring holes merge.");
  if (sheet.level == 3) sheet.comment("Each object also has a header of 8 bytes.");
  sheet.ask({"simulate mark-sweep", sheet.level == 3 ? "{header: 8}" : ""}, "{holes: ?}");
}

void compacting(Sheet& sheet) {
  write_heap_to_trace(sheet);
  sheet.ask({"simulate compacting"}, "{freed: ?}");
  sheet.ask({"simulate compacting"}, "{addresses: ?}");
  if (sheet.level == 1) return;
  sheet.comment("Now each object also has a header of 8 bytes.");
  sheet.ask({"simulate compacting", sheet.level == 3 ? "{header: 8, base: 100}" : "{header: 8}"},
            "{addresses: ?}");
}

void copying(Sheet& sheet) {
  write_heap_to_trace(sheet);
  sheet.comment("Use Cheney's algorithm. Give the order in which objects are copied.");
  sheet.ask({"simulate copying"}, "{visited: ?}");
  sheet.ask({"simulate copying {to_space: 1000}"}, "{addresses: ?}");
  if (sheet.level == 3) sheet.ask({"simulate copying {order: depth}"}, "{visited: ?}");
}

/// The trap: counting frees no cycle, nor anything that a cycle points at.
void counting(Sheet& sheet) {
  const Objects all = sheet.cast(5 + 2 * sheet.level);
  const Group cycle = Group(all).first(2 + sheet.dice.below(sheet.level));
  const Group loose = Group(all).subspan(cycle.size(), 1 + sheet.level);
  const Group live = Group(all).subspan(cycle.size() + loose.size());
  for (const Group group : {cycle, loose, live}) sheet.grow(group);
  sheet.link(cycle[1], cycle[0]);
  sheet.link(loose.back(), sheet.dice.pick(sheet.dice.one_in(2) ? cycle : live));
  if (sheet.level > 1) sheet.link(cycle.back(), sheet.dice.pick(loose.subspan(1)));
  sheet.line({"set_global", "root", live[0]});
  sheet.comment("Free each object whose count is 0, until there are none.");
  sheet.ask({"simulate counting"}, "{freed: ?, leaked: ?}");
  if (sheet.level == 1) return;
  sheet.comment("Give the count of each object that remains, as {A: 1, ...}.");
  sheet.ask({"simulate counting"}, "{counts: ?}");
}

/// The trap: with no barrier, a reference moved from a grey object to a black one is never seen.
void incremental(Sheet& sheet) {
  const Objects all = sheet.cast(4 + sheet.level);
  const Object& black = all[0];
  const Object& grey = all[1];
  const Object& moved = all[2];
  sheet.link(black, grey);
  const std::string old_field = sheet.link(grey, moved);
  const std::string dropped_field = sheet.link(grey, all[3]);
  for (const Object& object : Group(all).subspan(4)) sheet.link(all[sheet.dice.below(4)], object);
  sheet.line({"set_global", "root", black});

  std::string script = "script: [[scan], [set_field, " + black + ", " + sheet.unused_field(black) +
                       ", " + moved + "], [set_field, " + grey + ", " + old_field + ", null]";
  if (sheet.level > 1) script += ", [set_field, " + grey + ", " + dropped_field + ", null]";
  script += "]}";
  sheet.comment(
      "The root's target starts grey. A scan blackens the oldest grey\n"
      "# object. After the script, marking runs to its end. An object is\n"
      "# lost if it is freed though reachable, and floats if it is kept\n"
      "# though garbage.");
  sheet.ask({"simulate incremental {barrier: none,", script}, "{freed: ?, lost: ?}");
  const std::string other = sheet.level == 2 ? "yuasa" : sheet.dice.among({"dijkstra", "steele"});
  sheet.ask({"simulate incremental {barrier:", other + ",", script}, "{freed: ?, floating: ?}");
  if (sheet.level == 3)
    sheet.ask({"simulate incremental {barrier: yuasa,", script}, "{floating: ?}");
}

}  // namespace hl::classroom
