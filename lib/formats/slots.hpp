#pragma once

#include <boost/json/parse.hpp>

#include "formats/json_writer.hpp"
#include "heap/heap.hpp"

namespace hl {

/// Where a reference is held, in terms that outlast collections.
struct Holding {
  Id object = 0;  // 0 for a variable
  Scope scope = Scope::globals;
  Name name = Name::none;  // none for no place at all

  static Holding of(const Heap& heap, Owner owner, Name name) {
    if (owner.is_object()) return {heap.objects.id(owner.object()), Scope::globals, name};
    return {0, owner.scope(), name};
  }
};

/// {"global"}, {"frame", "local"} or {"object", "field"}, under a name that need not be interned.
inline void write(JsonWriter& out, const Holding& holding, std::string_view name) {
  out.begin_object();
  if (holding.object != 0) {
    out.key("object").id(holding.object);
    out.key("field");
  } else if (holding.scope != Scope::globals) {
    out.key("frame").number(index(holding.scope));
    out.key("local");
  } else {
    out.key("global");
  }
  out.text(name);
  out.end_object();
}

inline void write(JsonWriter& out, const Holding& holding, const Names& names) {
  holding.name == Name::none ? out.null() : write(out, holding, names.text(holding.name));
}

inline boost::json::value slot_json(const Heap& heap, Owner owner, Name name) {
  JsonWriter out;
  write(out, Holding::of(heap, owner, name), heap.names);
  return boost::json::parse(out.text_from(0));
}

}  // namespace hl
