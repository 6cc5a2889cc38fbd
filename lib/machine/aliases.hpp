#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "heap/ids.hpp"
#include "support/names.hpp"

namespace hl {

/// The names that labs have given to ids with `as`. They are not roots.
class Aliases {
 public:
  bool is_declared(std::string_view name) const { return names_.find(name) != Name::none; }

  /// 0 if the name is unknown, or its line gave no id.
  Id id_of(std::string_view text) const {
    const Name name = names_.find(text);
    return name == Name::none ? 0 : bindings_[index(name)].id;
  }

  /// What `word` means where an object is expected: a name's id, or the id that it spells.
  Id resolve(std::string_view word) const {
    const Id spelled = parse_id(word);
    return spelled != 0 ? spelled : id_of(word);
  }

  /// Empty if the id has no name. Of several, the first that it was given and still has.
  std::string_view name_of(Id id) const {
    const auto found = first_names_.find(id);
    return found == first_names_.end() ? std::string_view() : names_.text(found->second);
  }

  /// After this, `bind` can fail only to note the name for `name_of`.
  void declare(std::string_view name) {
    bindings_.resize(std::max(bindings_.size(), names_.bound() + 1));
    names_.intern(name);
  }

  void bind(std::string_view text, Id id) {
    const Name name = names_.find(text);
    if (binding(name).id == id) return;
    unbind(name);
    binding(name) = {id, name, name};
    if (id == 0) return;
    const Name first = first_names_.emplace(id, name).first->second;
    const Name last = binding(first).previous;
    binding(name) = {id, last, first};
    binding(last).next = binding(first).previous = name;
  }

  std::vector<std::string_view> declared() const {
    std::vector<std::string_view> all;
    for (std::uint32_t at = 1; at < names_.bound(); ++at) all.push_back(names_.text(Name{at}));
    return all;
  }

 private:
  /// The names of one id form a ring, in the order that they were given.
  struct Binding {
    Id id = 0;
    Name previous = Name::none;
    Name next = Name::none;
  };

  Binding& binding(Name name) { return bindings_[index(name)]; }

  void unbind(Name name) {
    const auto [id, previous, next] = binding(name);
    if (id == 0) return;
    binding(previous).next = next;
    binding(next).previous = previous;
    const auto first = first_names_.find(id);
    if (first == first_names_.end() || first->second != name) return;
    first->second = next;
    if (next == name) first_names_.erase(first);
  }

  Names names_;
  std::vector<Binding> bindings_;
  boost::unordered_flat_map<Id, Name> first_names_;
};

}  // namespace hl
