#include "classroom/topics.hpp"

namespace hl::classroom {

namespace {

using Object = Sheet::Object;
using Objects = Sheet::Objects;
using Group = std::span<const Object>;

}  // namespace

/// The trap: a cycle that nothing roots is garbage, even if it points at live objects.
void reachability(Sheet& sheet) {
  const Objects all = sheet.cast(4 + 2 * sheet.level);
  const Group dead = Group(all).first(2 + sheet.dice.below(sheet.level));
  const Group live = Group(all).subspan(dead.size());
  sheet.grow(dead);
  sheet.link(dead.back(), dead.front());
  sheet.link(dead.front(), sheet.dice.pick(live));
  const std::string trunk = sheet.link(live[0], live[1]);
  sheet.grow(live, 2);
  sheet.line({"set_global", "root", live[0]});
  sheet.ask({"collect"});
  if (sheet.level == 1) return sheet.ask({"stats"}, "{objects: ?, bytes: ?}");

  const std::string back = sheet.link(live.back(), live[1 + sheet.dice.below(live.size() - 2)]);
  if (sheet.level == 3) {
    sheet.line({"swap_fields", live[0], trunk, live.back(), back});
    sheet.ask({"collect"});
  }
  sheet.line({"set_field", live[0], trunk, "null"});
  sheet.ask({"collect"});
  sheet.ask({"stats"}, "{bytes: ?, freed: ?}");
}

/// The trap: every frame's locals are roots, even under a name that a later frame uses too.
void frames(Sheet& sheet) {
  const std::size_t depth = sheet.level + 1;
  const Objects all = sheet.cast(2 * depth + 2);
  const Group held = Group(all).first(depth + 1);
  for (const Object& object : Group(all).subspan(depth + 2))
    sheet.link(sheet.dice.pick(held), object);
  sheet.line({"set_global", "config", held[0]});
  for (std::size_t frame = 1; frame <= depth; ++frame) {
    sheet.line({"push_frame"});
    sheet.line({"set_local", sheet.dice.among({"x", "x", "y"}), held[frame]});
  }
  sheet.ask({"collect"});
  if (sheet.level > 1) sheet.link(held[sheet.dice.below(depth)], held[depth]);
  sheet.line({"pop_frame"});
  if (sheet.level == 3) sheet.line({"pop_frame"});
  sheet.ask({"get_local", "x"});
  sheet.line({"push_frame"});
  sheet.ask({"get_local", "x"});
  sheet.ask({"collect"});
}

/// The trap: an object that fills the heap exactly fits, and starts no collection.
void limit(Sheet& sheet) {
  std::vector<Bytes> sizes(3 + sheet.level);
  Bytes total = 0;
  for (Bytes& size : sizes) total += size = 10 * (1 + sheet.dice.below(4));
  sheet.line({"limit", std::to_string(total)});

  const std::size_t dead = 1 + sheet.dice.below(sizes.size() - 1);
  const Object root = sheet.allocate(sizes[0]);
  sheet.line({"set_global", "root", root});
  std::string first_field;
  for (std::size_t at = 1; at < sizes.size(); ++at) {
    const Object object = sheet.allocate(sizes[at]);
    if (at == dead) continue;
    const std::string field = sheet.link(root, object);
    if (first_field.empty()) first_field = field;
  }
  sheet.ask({"stats"}, "{bytes: ?, collections: ?}");
  sheet.link(root, sheet.allocate(sizes[dead]));
  sheet.ask({"live"});
  if (sheet.level == 1) return;

  sheet.comment("A full heap runs a minor, and then a major if it must.");
  sheet.ask({"alloc", "10"});
  sheet.line({"set_field", root, first_field, "null"});
  if (sheet.level == 3) sheet.ask({"alloc", std::to_string(total + 10 * sheet.dice.below(2))});
  sheet.allocate(10);
  sheet.ask({"stats"}, "{bytes: ?, collections: ?}");
}

/// The trap: the collection that runs a finalizer frees neither its object nor what that reaches.
void finalizers(Sheet& sheet) {
  std::vector<std::string_view> parts{"log", "",    "log",         "", "", "revive:saved",
                                      "",    "log", "revive:saved"};
  parts.resize(3 + 2 * sheet.level);
  const Objects all = sheet.cast(parts);
  sheet.link(all[0], all[1]);
  sheet.link(all[sheet.dice.below(4)], all[4]);
  if (sheet.level > 1) sheet.link(all[5], all[6]);
  if (sheet.level > 2) sheet.link(all[sheet.dice.among({0, 5, 8})], all[7]);
  sheet.line({"set_global", "root", all[2]});
  sheet.ask({"collect"});
  sheet.ask({"finalizer_log"});
  if (sheet.level > 1) sheet.ask({"get_global", "saved"});
  sheet.ask({"collect"});
  if (sheet.level == 1) return;
  sheet.line({"set_global", "saved", "null"});
  if (sheet.level == 3) sheet.line({"set_global", "root", "null"});
  sheet.ask({"collect"});
  sheet.ask({"finalizer_log"});
}

/// The trap: it takes two minors to be promoted. After that, only a major can free the object.
void generations(Sheet& sheet) {
  const Objects first = sheet.cast(3 + sheet.level);
  const Group kept = Group(first).subspan(1);
  const std::string trunk = sheet.link(kept[0], kept[1]);
  sheet.grow(kept, 2);
  sheet.line({"set_global", "root", kept[0]});
  sheet.ask({"minor"});
  sheet.ask({"gen", sheet.dice.pick(kept)});

  const Objects second = sheet.cast(1 + sheet.level);
  sheet.grow(Group(second).subspan(1));
  sheet.line({"set_global", "recent", second[1]});
  sheet.ask({"minor"});
  sheet.ask({"gen_stats"}, "{young_objects: ?, old_objects: ?}");
  if (sheet.level == 1) return;
  if (sheet.level == 3) sheet.link(sheet.dice.pick(kept), second.back());
  sheet.line({"set_field", kept[0], trunk, "null"});
  sheet.line({"set_global", "recent", "null"});
  sheet.ask({"minor"});
  sheet.ask({"collect"});
}

/// The trap: a minor keeps what an old object points at, whether that object is alive or not.
void barrier(Sheet& sheet) {
  const Objects old = sheet.cast(sheet.level == 1 ? 2 : 3);
  sheet.line({"set_global", "a", old[0]});
  sheet.grow(Group(old).first(old.size() - 1));
  sheet.line({"set_global", "b", old.back()});
  sheet.line({"collect"});

  const Objects young = sheet.cast(2 + 2 * sheet.level);
  sheet.link(old.back(), young[0]);
  sheet.link(young[1], sheet.dice.pick(old));
  sheet.link(old[0], young[2]);
  if (sheet.dice.one_in(2)) sheet.link(young[sheet.dice.below(3)], young[3]);
  if (sheet.level > 1) {
    const std::string field = sheet.link(young[4], young[5]);
    sheet.line({"copy_field", young[4], field, old[1], sheet.unused_field(old[1])});
  }
  if (sheet.level > 2) {
    const std::string ours = sheet.link(old[1], young[6]);
    const std::string theirs = sheet.link(young[1], young[7]);
    sheet.line({"swap_fields", young[1], theirs, old[1], ours});
  }
  sheet.line({"set_global", "b", "null"});
  sheet.ask({"gen_stats"}, "{remembered: ?}");
  sheet.ask({"minor"});
  sheet.ask({"collect"});
}

/// The trap: an object does not retain what something else reaches too.
void leaks(Sheet& sheet) {
  const Objects all = sheet.cast(4 + 2 * sheet.level);
  const Object& session = all[0];
  const Object& shared = all[1];
  const Group cache = Group(all).subspan(2, all.size() - 3);
  sheet.grow(cache);
  sheet.link(sheet.dice.pick(cache), shared);
  sheet.link(session, shared);
  sheet.link(sheet.dice.one_in(2) ? shared : cache.back(), all.back());
  if (sheet.level == 3) sheet.link(shared, sheet.dice.pick(cache.subspan(2)));
  sheet.line({"set_global", "cache", cache[0]});
  sheet.line({"set_global", "session", session});
  sheet.comment("What is reachable only through this object, counting itself?");
  sheet.ask({"retained", cache[0]}, "{objects: ?, bytes: ?}");
  if (sheet.level > 1) {
    sheet.comment(
        "Which references, as few as can be and nearest the object, must\n"
        "# be cleared to free it? Write [{object: A, field: next}, ...].");
    sheet.ask({"cut", shared});
  }
  sheet.line({"set_global", sheet.level == 3 ? "session" : "cache", "null"});
  sheet.ask({"collect"});
}

}  // namespace hl::classroom
