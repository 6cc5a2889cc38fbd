#pragma once

#include "classroom/topics.hpp"
#include "lab/options.hpp"
#include "textbook/collectors.hpp"

// The options of each operation in operation_table.cpp. Choices are in the order of their enums.

namespace hl::declared {

using Type = Option::Type;

template <class... Texts>
constexpr auto words(Texts... texts) {
  return std::array<std::string_view, sizeof...(texts)>{texts...};
}

inline constexpr auto orders = words("depth", "breadth");
inline constexpr auto barriers = words("dijkstra", "steele", "yuasa", "none");
inline constexpr auto plot_formats = words("svg", "csv", "points");
inline constexpr auto endings = words("exited", "timed out", "flooded");
inline constexpr auto tracing_collectors = words("mark-sweep", "compacting", "copying");
inline constexpr auto copying = words("copying");
inline constexpr auto incremental = words("incremental");
inline constexpr auto topic_names = [] {
  std::array<std::string_view, classroom::topics.size()> names;
  std::ranges::transform(classroom::topics, names.begin(), &classroom::Topic::name);
  return names;
}();

// clang-format off
inline constexpr auto configure_options = std::to_array<Option>({
  {.name = "promote_age", .type = Type::integer, .summary = "The minors that an object must survive to become old.",
   .fallback = "2", .least = 1, .most = max_promote_age},
  {.name = "collect_every", .type = Type::integer, .summary = "Run a major after this many allocations.",
   .least = 1, .nullable = true},
});

inline constexpr auto explain_options = std::to_array<Option>({
  {.name = "object", .type = Type::object, .summary = "Explain one object: o12, a lab's name, or V8's @345."},
  {.name = "suspects", .type = Type::integer, .summary = "How many suspects to show.", .fallback = "3", .most = 100},
});

inline constexpr auto record_options = std::to_array<Option>({
  {.name = "watch", .type = Type::object, .summary = "Note which collection frees this object, for explain."},
});

inline constexpr auto simulate_options = std::to_array<Option>({
  {.name = "base", .type = Type::integer, .summary = "The heap's first address.", .fallback = "0"},
  {.name = "header", .type = Type::integer, .summary = "Bytes added to each object.", .fallback = "0"},
  {.name = "addresses", .type = Type::map,
   .summary = R"(Where each object is, as in {"A": 0, "o2": 32}. It must place every object, garbage included, with no overlap and none below base.)"},
  {.name = "table", .type = Type::boolean, .summary = "Add the working, as a table and as sentences.", .fallback = "false"},
  {.name = "order", .type = Type::choice, .summary = "How to trace. By default depth first, but breadth first for copying.",
   .choices = orders, .only_for = tracing_collectors},
  {.name = "to_space", .type = Type::integer, .summary = "The first copy's address. By default, just past the last object.",
   .only_for = copying},
  {.name = "barrier", .type = Type::choice, .summary = "What a store does while marking is under way.",
   .fallback = "dijkstra", .choices = barriers, .only_for = incremental},
  {.name = "script", .type = Type::list,
   .summary = R"(A list of ["scan"] and ["set_field", OBJ, field, REF], which may name only reachable objects.)",
   .only_for = incremental},
});
inline constexpr auto compare_options = std::span(simulate_options).first<4>();

inline constexpr auto draw_options = std::to_array<Option>({
  {.name = "highlight", .type = Type::object, .summary = "Mark the path that keeps this object in the heap."},
  {.name = "most", .type = Type::integer, .summary = "The most boxes to draw before the rest are merged.",
   .fallback = "60", .least = 1, .most = 1000},
  {.name = "fold_from", .type = Type::integer, .summary = "Fold a list, or a crowd of like objects, of this many or more.",
   .fallback = "10", .least = 5, .most = max_objects},
});

inline constexpr auto plot_options = std::to_array<Option>({
  {.name = "format", .type = Type::choice, .summary = "The form of the chart.", .fallback = "svg", .choices = plot_formats},
});

inline constexpr auto quiz_options = std::to_array<Option>({
  {.name = "topic", .type = Type::choice, .summary = "What the sheet is about. Without one, the topics are listed.",
   .choices = topic_names},
  {.name = "level", .type = Type::integer, .summary = "How hard the sheet is.", .fallback = "1", .least = 1, .most = 3},
  {.name = "seed", .type = Type::seed, .summary = "Any text, such as a student's id. The same one gives the same sheet.",
   .fallback = "0"},
});

inline constexpr auto submission_keys = std::to_array<Option>({
  {.name = "name", .type = Type::text, .summary = "What to call it in the marks.", .fallback = "submission"},
  {.name = "lab", .type = Type::text, .summary = "The text that was handed in."},
  {.name = "problem", .type = Type::text, .summary = "In place of lab: why the file could not be read."},
  {.name = "too_large", .type = Type::boolean, .summary = "Whether the problem is the file's size.", .fallback = "false"},
  {.name = "handout", .type = Type::text, .summary = "This student's own sheet."},
});

inline constexpr auto check_options = std::to_array<Option>({
  {.name = "handout", .type = Type::text, .summary = "The sheet that was set. Without one, each lab marks itself."},
  {.name = "submissions", .type = Type::list, .summary = "A list of {name, lab}, or of {name, problem} for a file that could not be read.",
   .items = [] { return std::span<const Option>(submission_keys); }},
  {.name = "gradescope", .type = Type::boolean, .summary = "Add each submission's results.json.", .fallback = "false"},
  {.name = "more", .type = Type::boolean, .summary = "More submissions follow, so keep these marks until then.", .fallback = "false"},
});

inline constexpr auto grade_options = std::to_array<Option>({
  {.name = "part", .type = Type::integer, .summary = "To start: the last Part that the collector should pass.",
   .fallback = "4", .least = 1, .most = 4},
  {.name = "seed", .type = Type::seed, .summary = "To start: any text. The same one gives the same programs.", .fallback = "0"},
  {.name = "output", .type = Type::text, .summary = "To go on once grading has started: what the command printed for the last input."},
  {.name = "errors", .type = Type::text, .summary = "With output: what it wrote to standard error."},
  {.name = "ending", .type = Type::choice, .summary = "With output: how it ended.", .fallback = "exited", .choices = endings},
  {.name = "exit", .type = Type::text, .summary = "With output: its exit status, in words.", .fallback = "no more output"},
  {.name = "milliseconds", .type = Type::integer, .summary = "With output: how long it ran.", .fallback = "0"},
});
// clang-format on

}  // namespace hl::declared
