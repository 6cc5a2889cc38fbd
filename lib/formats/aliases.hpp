#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/ids.hpp"
#include "heap/names.hpp"

namespace hl {

/// The names that labs have given to ids with `as`. They are not roots.
class Aliases {
 public:
  bool is_declared(std::string_view name) const { return names_.find(name) != Name::none; }

  /// 0 if the name is unknown, or its line gave no id.
  Id id_of(std::string_view name) const { return id_of(names_.find(name)); }

  /// What `word` means where an object is expected: a name's id, or the id that it spells.
  Id resolve(std::string_view word) const {
    const Id spelled = parse_id(word);
    return spelled != 0 ? spelled : id_of(word);
  }

  /// Empty if the id has no name. Of several, the first that it was given and still has.
  std::string_view name_of(Id id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? std::string_view() : names_.text(found->second);
  }

  /// After this, `bind` can fail only to note the name for `name_of`.
  void declare(std::string_view name) {
    ids_.resize(std::max(ids_.size(), names_.bound() + 1));
    names_.intern(name);
  }

  void bind(std::string_view text, Id id) {
    const Name name = names_.find(text);
    const auto previous = by_id_.find(std::exchange(ids_[index(name)], id));
    if (previous != by_id_.end() && previous->second == name) by_id_.erase(previous);
    if (id != 0) by_id_.emplace(id, name);
  }

  std::vector<std::string_view> declared() const {
    std::vector<std::string_view> all;
    for (std::uint32_t at = 1; at < names_.bound(); ++at) all.push_back(names_.text(Name{at}));
    return all;
  }

 private:
  Id id_of(Name name) const { return name == Name::none ? 0 : ids_[index(name)]; }

  Names names_;
  std::vector<Id> ids_;
  boost::unordered_flat_map<Id, Name> by_id_;
};

}  // namespace hl
