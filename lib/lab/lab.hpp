#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lab/line_scanner.hpp"
#include "lab/program.hpp"
#include "lab/vocabulary.hpp"
#include "machine/aliases.hpp"
#include "support/refusal.hpp"

namespace hl {

/// What a lab says about an operation besides the operation itself.
struct LabLine {
  struct Prediction {
    std::string_view source;
    Phrase phrase;
  };

  std::uint32_t number = 0;
  std::string_view source;  // as typed, up to any prediction; empty in a JSON lab
  std::string name;         // given with `as`
  std::unique_ptr<Prediction> prediction;
};

/// Reads a lab file, in either form, into `program` and one line for each of its operations. Both
/// refer to `text`. `earlier` holds the names that previous labs gave.
Refused read_lab(std::string_view text, const Vocabulary& vocabulary, const Aliases& earlier,
                 const Heartbeat& heartbeat, Program& program, std::vector<LabLine>& lines);

}  // namespace hl
