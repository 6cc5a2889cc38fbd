#include "model/situations.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "model/model.hpp"

namespace hl::model {
namespace {

namespace json = boost::json;

constexpr std::size_t kManyNames = 90;

// What the heap looked like before an operation, as far as the situations need to know.
struct Summary {
  std::uint64_t minors = 0;
  std::uint64_t majors = 0;
  std::size_t finalized = 0;
  std::size_t old = 0;
  std::size_t remembered = 0;
  std::size_t most_fields = 0;
  std::uint64_t greatest_young_age = 0;
};

Summary summarize(const NaiveHeap& heap) {
  Summary summary{.minors = heap.minor_collections,
                  .majors = heap.major_collections,
                  .finalized = heap.finalizer_log.size()};
  for (const auto& [id, object] : heap.objects) {
    summary.most_fields = std::max(summary.most_fields, object.fields.size());
    if (object.old) {
      ++summary.old;
      if (heap.points_at_young(object)) ++summary.remembered;
    } else {
      summary.greatest_young_age = std::max(summary.greatest_young_age, object.age);
    }
  }
  return summary;
}

}  // namespace

std::string name_of(const json::value& operation) {
  const json::array& call = operation.as_array();
  return !call.empty() && call[0].is_string() ? call[0].get_string().c_str() : "";
}

std::set<std::string> situations_in(const json::array& program) {
  constexpr std::string_view kError = "error: ";
  std::set<std::string> seen;
  const auto note = [&](bool happened, const std::string& situation) {
    if (happened) seen.insert(situation);
  };

  Model model;
  const NaiveHeap& heap = model.heap();
  Summary before;
  for (const json::value& operation : program) {
    const json::value result = model.exec(operation);
    const Summary after = summarize(heap);
    const std::string name = name_of(operation);

    if (result.is_string() && result.get_string().starts_with(kError)) {
      const std::string error(result.get_string().subview(kError.size()));
      seen.insert(error);
      seen.insert(std::string(name).append(": ").append(error));
    }
    note(after.minors > before.minors, "minor inside " + name);
    note(after.majors > before.majors, "major inside " + name);
    note(after.majors > before.majors && after.minors == before.minors && name != "collect",
         "collect_every inside " + name);
    note(after.finalized > before.finalized, "finalizer inside " + name);
    note(after.old > before.old && after.majors == before.majors, "promotion inside " + name);
    note(after.remembered > before.remembered, "remembered rises in " + name);
    note(after.remembered < before.remembered, "remembered falls in " + name);
    note(after.greatest_young_age >= heap.promote_age, "promote_age lowered past an age");
    note(after.most_fields >= kManyNames, "many fields");
    note(heap.globals.size() >= kManyNames, "many globals");
    note(!heap.frames.empty() && heap.frames.back().size() >= kManyNames, "many locals");
    before = after;
  }
  return seen;
}

}  // namespace hl::model
