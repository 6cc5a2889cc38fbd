#pragma once

// The explainer's definitions, worked out the slow way on the naive model's heap.

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "support/checked_heap.hpp"

namespace hl::test::brute_force {

using Ids = std::set<model::Id>;

/// A reference that marking follows. An ephemeron is two: from its table, and from its key.
struct Link {
  model::Id from;  // 0 for a root
  model::Id to;
  boost::json::object slot;
  model::Id needs = 0;  // for an ephemeron, the other of its table and key
};
using Links = std::vector<Link>;

/// In visit order, with the ephemerons last.
Links links_of(const model::NaiveHeap& heap);

/// `is_cleared` takes the index of a link. The result includes 0, for the roots.
Ids reachable(const Links& links, const std::function<bool(std::size_t)>& is_cleared);
Ids reachable(const model::NaiveHeap& heap);

/// `{objects, bytes}`.
boost::json::value amount(const model::NaiveHeap& heap, const Ids& ids);

/// The answer to `why`, for every object.
std::map<model::Id, boost::json::value> whys(const model::NaiveHeap& heap);

boost::json::value retained(const model::NaiveHeap& heap, const Links& links, model::Id object);

/// For a heap without ephemerons.
boost::json::value smallest_cut(const Links& links, model::Id object, bool near_roots);

/// The engine and the model, in step.
struct Both {
  void exec(const boost::json::array& operation);

  /// Gives the reasons that came up.
  std::set<std::string> check_why_and_retained();

  void build_random_graph(std::mt19937_64& random, unsigned objects, unsigned references);

  CheckedHeap engine;
  model::Model naive;
};

}  // namespace hl::test::brute_force
