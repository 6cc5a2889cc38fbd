#pragma once

#include "heap/slot.hpp"
#include "lab/spelling.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl {

enum class SlotStyle : std::uint8_t {
  brief,  // "o3.next", "global cache", "o1[o2]"
  prose,  // "field next of o3", "the global cache", "the entry for o2 in o1"
};

/// A slot in words. `name` is its name as it should be shown, and `show(id)` names an object.
template <class Show>
std::string show_slot(const Slot& slot, SlotStyle style, const std::string& name, Show&& show) {
  const bool brief = style == SlotStyle::brief;
  if (slot.is_ephemeron()) {
    return brief ? show(slot.object) + "[" + show(slot.key) + "]"
                 : "the entry for " + show(slot.key) + " in " + show(slot.object);
  }
  if (slot.object != 0)
    return brief ? show(slot.object) + "." + name : "field " + name + " of " + show(slot.object);
  const std::string article = brief ? "" : "the ";
  if (slot.scope == Scope::globals) return article + "global " + name;
  return article + "local " + name + " of frame " + grouped(index(slot.scope));
}

/// With its name and its objects as a lab would write them.
inline std::string show_slot(const Slot& slot, SlotStyle style, const Names& names,
                             const Aliases& aliases) {
  if (!slot.exists()) return {};
  const std::string name =
      slot.is_ephemeron() ? "" : abbreviated(spell_word(names.text(slot.name)));
  return show_slot(slot, style, name, [&](Id id) { return show_id(id, aliases); });
}

}  // namespace hl
