#pragma once

#include "analysis/analysis.hpp"
#include "analysis/history.hpp"
#include "analysis/remedy.hpp"

// The facts of a report, with no words. They are incomplete if the budget has stopped.

namespace hl {

struct Fix : Remedy {
  struct Detail {
    Edge edge;
    std::uint32_t line;  // that stored it, or 0
    Ref closure;         // a function that captured it, if it is a snapshot's variable
  };
  std::vector<Detail> details;  // of the first few references
};

struct SuspectReport : Suspect {
  /// The objects of one kind in a pile.
  struct Part {
    Ref example;
    Amount amount;
  };

  std::vector<Edge> path{};
  std::vector<Part> contents{};  // the largest few
  std::vector<Edge> link{};      // from one member of a linked structure to the next
  std::vector<Edge> sample{};    // from one member to where its bytes are
  Fix fix{};
};

/// Why an object is in the heap. There is no path if it keeps itself there.
struct Retention {
  Ref object = Ref::null;
  Reason reason = Reason::reachable;
  std::optional<std::vector<Edge>> path{};
};

struct HeapReport {
  struct Garbage {
    Amount amount;
    Retention example;
  };

  Amount reachable;
  std::optional<Bytes> new_bytes;  // since an earlier snapshot
  std::vector<SuspectReport> suspects;
  std::size_t more_suspects = 0;
  std::vector<Garbage> garbage;  // for each reason that has any
};

struct ObjectReport {
  Id id = 0;
  std::optional<Retention> retention;  // none once it has been freed
  std::uint32_t allocated_at = 0;
  // If it is reachable:
  Amount retained;
  Fix fix;
  // If it is not. See `History`.
  std::optional<std::uint32_t> unreachable_at;
  std::optional<Death> death;

  bool is_reachable() const { return retention && retention->reason == Reason::reachable; }
};

HeapReport report_on_heap(Analysis& analysis, const History& history, std::size_t most_suspects,
                          Budget& budget);
ObjectReport report_on_object(Analysis& analysis, const History& history, Id id, Budget& budget);

}  // namespace hl
