#include "steps/event_json.hpp"

#include <array>

#include "steps/narration.hpp"

namespace hl {

using Kind = Event::Kind;

namespace {

void write_keys(JsonWriter& out, const Event& event, const Names& names) {
  switch (event.kind) {
    case Kind::store:
    case Kind::barrier:
      write(out.key("slot"), event.slot, names);
      out.key("value").id(event.object);
      if (event.kind == Kind::store) out.key("previous").id(event.number);
      return;
    case Kind::begin:
    case Kind::end:
      out.key("kind").text(text(event.collection));
      out.key("cause").text(text(event.cause));
      if (event.kind == Kind::begin) return;
      out.key("bytes").number(event.number);
      return out.key("visited").number(event.other);
    case Kind::pop_frame:
      return out.key("frame").number(event.number);
    case Kind::folded:
    case Kind::dropped:
      if (event.number != 0) out.key("count").number(event.number);
      return;
    default:
      out.key("object").id(event.object);
      if (event.kind == Kind::alloc) out.key("size").number(event.number);
      if (event.kind == Kind::age) out.key("age").number(event.number);
      if (event.kind == Kind::mark) write(out.key("from"), event.slot, names);
  }
}

}  // namespace

Error write_events(JsonWriter& out, std::span<const Event> events, const Names& names,
                   const Aliases* aliases, const std::function<Error()>& may_go_on) {
  constexpr std::array kinds{"alloc",   "store",     "barrier", "pop_frame", "begin",
                             "mark",    "candidate", "free",    "finalize",  "age",
                             "promote", "end",       "folded",  "dropped"};
  Kind previous = Kind::alloc;
  out.begin_array();
  for (const Event& event : events) {
    out.begin_object();
    out.key("event").text(kinds.at(static_cast<std::size_t>(event.kind)));
    write_keys(out, event, names);
    if (aliases != nullptr) out.key("text").text(sentence(event, previous, names, *aliases));
    out.end_object();
    previous = event.kind;
    if (const Error error = may_go_on(); failed(error)) return error;
  }
  out.end_array();
  return may_go_on();
}

}  // namespace hl
