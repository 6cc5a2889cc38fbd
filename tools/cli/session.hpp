#pragma once

#include <boost/json/value.hpp>
#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "heap.hpp"
#include "input.hpp"

namespace heaplab_cli {

// Lab text that the REPL runs in one call: a typed line, or a loaded file.
struct Passage {
  Input lab;
  std::size_t first_line;  // its number in the session, for hints and reports to cite
  std::string typed;       // the line that the user typed for it
  bool is_saved = true;    // whether it belongs in the saved lab
};

// The REPL's heap, and the passages that made it. Running them again always gives that same heap,
// which is how `undo` works and why the saved lab is exact. So a passage that could end differently
// another time, because Ctrl-C or the machine's memory stopped it, is not kept, and what it did is
// rolled back.
class Session {
 public:
  // Runs a passage and visits its entries. If the engine cannot read it, this throws Failure. Any
  // exception leaves the session as it was.
  void run(const Passage& passage, const EntryVisitor& visit);

  // Runs one line and returns its entries. A report or chart is as full as the command's.
  boost::json::array run_line(const Passage& passage);

  // Drops the last passage that changed something, with those after it, and returns it.
  std::optional<Passage> undo();

  // For operations that change nothing. After an undo or a rollback this replays the passages, and
  // Ctrl-C then throws Interruption.
  Heap& heap();

  // A text lab that gives this heap and its names.
  [[nodiscard]] std::string lab_text() const;

  // The names given with `as`.
  [[nodiscard]] std::set<std::string> names() const;

  // What became of the latest passage.
  [[nodiscard]] bool interrupted() const { return interrupted_; }
  [[nodiscard]] bool rolled_back() const { return !heap_; }

  bool narrating = false;

 private:
  struct Kept {
    Passage passage;
    std::string as_text;  // its part of `lab_text`
    std::vector<std::string> names;
    bool changed_something = false;
  };

  bool extend_recording_for(const Entry& entry);

  std::vector<Kept> kept_;
  std::unique_ptr<Heap> heap_;  // null until the passages have been replayed
  // The options of `record`. Recording slows loops, so it starts only once a line needs it.
  std::optional<boost::json::object> recording_;
  bool interrupted_ = false;
};

}  // namespace heaplab_cli
