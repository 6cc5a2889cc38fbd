#pragma once

#include "heap/fields.hpp"
#include "support/table.hpp"

namespace hl {

/// A set of variables: the globals, or the locals of one frame. The bottom frame is scope 1.
enum class Scope : std::uint32_t { globals = 0 };

constexpr std::uint32_t index(Scope scope) { return static_cast<std::uint32_t>(scope); }

/// The references that the program holds directly.
class Roots {
 public:
  Roots() { scopes_.push_back({}); }
  Roots(const Roots& other) : Roots() {
    scopes_.assign(other.scopes_.size(), {});
    for (std::size_t at = 0; at < scopes_.size(); ++at) {
      scopes_[at] = Fields::copy_of(other.scopes_[at].all());
    }
  }
  Roots& operator=(const Roots&) = delete;
  ~Roots() {
    for (Fields& scope : scopes_) scope.release();
  }

  std::uint32_t depth() const { return static_cast<std::uint32_t>(scopes_.size() - 1); }
  Scope top() const { return Scope{depth()}; }

  Fields& variables(Scope scope) { return scopes_[index(scope)]; }
  const Fields& variables(Scope scope) const { return scopes_[index(scope)]; }

  void push_frame() { scopes_.push_back({}); }
  void pop_frame() {
    scopes_.back().release();
    scopes_.pop_back();
  }

  template <class Visit>
  void for_each(Visit&& visit) {
    for (Fields& scope : scopes_) scope.for_each(visit);
  }

  /// The head of a running `chain`, which no variable holds yet.
  Ref pinned = Ref::null;

 private:
  Table<Fields> scopes_;
};

}  // namespace hl
