#include "present/narration.hpp"

#include "present/slot_text.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl {

namespace {

class Narrator {
 public:
  using Kind = Event::Kind;

  Narrator(const Event& event, const Names& names, const Aliases& aliases)
      : event_(event), names_(names), aliases_(aliases) {}

  std::string tell(Kind previous) const {
    switch (event_.kind) {
      case Kind::alloc:
        return "Allocate " + it_ + ", " + counted(event_.number, "byte") + ", in the nursery.";
      case Kind::store:
      case Kind::store_weak:
      case Kind::store_value:
      case Kind::store_ephemeron:
        return store();
      case Kind::barrier:
        return "Write barrier: the old " + show_id(event_.slot.object, aliases_) +
               " now points at the young " + it_ + ", so its field " + name() +
               " is remembered for the next minor.";
      case Kind::pop_frame:
        return "The locals of frame " + grouped(event_.number) + " are no longer roots.";
      case Kind::begin:
        return begin();
      case Kind::mark:
        return mark();
      case Kind::clear_weak:
        return "Clear the weak reference in " + slot() + ": its target, " + it_ + ", is unmarked.";
      case Kind::remove_ephemeron:
        return "Remove " + slot() + ": its key is unmarked.";
      case Kind::candidate:
        return it_ + " is unmarked, but its finalizer has not run: it is a candidate.";
      case Kind::free:
        return "Free " + it_ + ", " + counted(event_.number, "byte") + ": " +
               (minor_ ? "no root or old object" : "no root") + " leads to it.";
      case Kind::finalize:
        return "Run the finalizer of " + it_ +
               (event_.slot.name == Name::none ? ". It will not run again."
                                               : ", which revives it. It will not run again.");
      case Kind::age:
        return it_ + " survived, so its age is now " + grouped(event_.number) + ".";
      case Kind::promote:
        return "Promote " + it_ +
               (minor_ ? ": it has reached the promotion age, " + grouped(event_.number) + "."
                       : ": whatever survives a major is old.");
      case Kind::end:
        return "The " + std::string(text(event_.collection)) + " is over. It visited " +
               counted(event_.other, "object") + " and leaves " + counted(event_.number, "byte") +
               " in use.";
      case Kind::folded:
        return "... and " +
               counted(event_.number, previous < Kind::pop_frame ? "more step" : "more object") +
               " like that.";
      default:
        return "The rest of the steps are not shown.";
    }
  }

 private:
  std::string name() const { return abbreviated(spell_word(names_.text(event_.slot.name))); }

  std::string slot() const { return show_slot(event_.slot, SlotStyle::prose, names_, aliases_); }

  std::string store() const {
    const std::string replaced =
        event_.number == 0 ? "" : ", in place of " + show_id(event_.number, aliases_);
    std::string stored = event_.object == 0 ? "null" : it_;
    if (event_.kind == Kind::store_weak) stored = "a weak reference to " + it_;
    if (event_.kind == Kind::store_value)
      stored = "the value " + show_scalar(event_.scalar.scalar(names_));
    return "Store " + stored + " in " + slot() + replaced + ".";
  }

  std::string begin() const {
    const std::string scope =
        minor_ ? " It looks only at the nursery." : " It looks at the whole heap.";
    const std::string starts =
        "A " + std::string(text(event_.collection)) + " collection starts, because ";
    if (event_.cause == Cause::requested) return starts + "the program asked for one." + scope;
    if (event_.cause == Cause::rate) {
      return starts + "one is due every " + counted(event_.other, "allocation") + "." + scope;
    }
    return starts + "the new object " + (minor_ ? "does not" : "still does not") +
           " fit: " + grouped(event_.number) + " of " + counted(event_.other, "byte") +
           " are in use." + scope;
  }

  std::string mark() const {
    if (!event_.slot.exists()) {
      return "Mark " + it_ +
             (event_.for_finalizer ? ": it is kept until its finalizer has run."
                                   : ": the head of a running chain is a root.");
    }
    const std::string reached = "Mark " + it_ + ", reached through " + slot();
    if (event_.slot.is_ephemeron()) {
      return reached + (minor_ ? ": the table and the key are each marked or old."
                               : ": the table and the key are both marked.");
    }
    if (event_.from_old) return reached + ". That object is old, so a minor assumes it is alive.";
    return reached + (event_.for_finalizer ? ": a finalizer may need it." : ".");
  }

  const Event& event_;
  const Names& names_;
  const Aliases& aliases_;
  const std::string it_ = show_id(event_.object, aliases_);
  const bool minor_ = event_.collection == Collection::minor;
};

}  // namespace

std::string sentence(const Event& event, Event::Kind previous, const Names& names,
                     const Aliases& aliases) {
  return Narrator(event, names, aliases).tell(previous);
}

}  // namespace hl
