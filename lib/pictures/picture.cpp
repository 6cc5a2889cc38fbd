#include "pictures/picture.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "formats/prose.hpp"
#include "formats/text.hpp"

namespace hl {

namespace {

using Region = Picture::Region;

constexpr std::size_t longest_name = 28;
constexpr std::size_t most_ranges = 200;
constexpr std::uint32_t most_frames = 6;
constexpr std::size_t names_on_an_arrow = 3;
constexpr std::size_t arrows_per_box = 4;

std::string_view garbage_note(Reason reason) {
  if (reason == Reason::finalizer) return "garbage, kept for a finalizer";
  return reason == Reason::held_by_old ? "garbage, held by old" : "garbage";
}

class Painter {
 public:
  Painter(const Graph& graph, const Reasons& reasons, const Aliases& aliases, Slot subject,
          FoldingRules rules, Pace& pace)
      : graph_(graph), reasons_(reasons), aliases_(aliases), rules_(rules), subject_(subject) {
    if (subject != Slot::null) path_edges_ = reasons.routes().path_to(subject);
    for (const Edge edge : path_edges_) {
      if (edge.from != Graph::roots) path_.push_back(edge.from);
    }
    if (subject != Slot::null) path_.push_back(subject);
    folding_ = fold(graph, reasons, aliases, path_, rules, pace);
  }

  Picture paint() && {
    add_objects();
    add_scopes();
    add_arrows();
    write_caption();
    return std::move(picture_);
  }

 private:
  /// What a box's objects have in common with its first.
  struct Members {
    Slot first = Slot::null;
    bool same_label = true;
    bool same_state = true;
  };
  struct Bundle {
    std::size_t arrow;
    std::vector<Name> names{};
    bool has_more_names = false;
  };

  bool is_pending(Slot object) const {
    const Finalizer* finalizer = heap_.objects.finalizer(object);
    return finalizer != nullptr && !finalizer->has_run;
  }
  std::uint64_t age(Slot object) const {
    return heap_.is_young(object) ? heap_.objects.header(object).age : 0;
  }
  std::string shown(Name name) const { return abbreviated(heap_.names.text(name), longest_name); }

  void add_objects() {
    picture_.boxes.resize(folding_.boxes);
    std::vector<Members> members(folding_.boxes);
    for (Slot object = Slot::first; object < graph_.end(); ++object) {
      Picture::Box& box = picture_.boxes[folding_.box_of[object]];
      auto& [first, same_label, same_state] = members[folding_.box_of[object]];
      if (first == Slot::null) first = object;
      same_label = same_label && graph_.label(object) == graph_.label(first);
      same_state = same_state && age(object) == age(first) &&
                   reasons_.of(object) == reasons_.of(first) &&
                   is_pending(object) == is_pending(first);
      box.amount += {1, graph_.size(object)};
      const Id id = graph_.id(object);
      if (!box.ranges.empty() && box.ranges.back().second + 1 == id) {
        box.ranges.back().second = id;
      } else if (box.ranges.size() < most_ranges) {
        box.ranges.emplace_back(id, id);
      }
    }
    for (std::uint32_t at = 0; at < folding_.boxes; ++at) describe(picture_.boxes[at], members[at]);
    for (const Slot object : path_) picture_.boxes[folding_.box_of[object]].highlighted = true;
  }

  void describe(Picture::Box& box, const Members& members) const {
    const Slot first = members.first;
    box.key = id_text(graph_.id(first));
    box.region = heap_.is_young(first) ? Region::nursery : Region::old;
    box.garbage = reasons_.of(first) != Reason::reachable;
    box.finalizer_pending = members.same_state && is_pending(first);

    const std::string_view name = aliases_.name_of(graph_.id(first));
    if (box.amount.objects > 1) {
      box.lines.push_back(counted(box.amount.objects, "object"));
      if (box.ranges.size() == 1) {
        box.lines.push_back(box.key + ".." + id_text(box.ranges.front().second));
      }
    } else {
      box.lines.push_back(name.empty() ? box.key
                                       : box.key + " (" + abbreviated(name, longest_name) + ")");
    }
    if (members.same_label && graph_.label(first) != Name::none) {
      box.lines.push_back(shown(graph_.label(first)));
    }
    const bool has_age = members.same_state && box.region == Region::nursery;
    box.lines.push_back(in_bytes(box.amount.bytes) +
                        (has_age ? ", age " + grouped(age(first)) : ""));
    if (box.finalizer_pending) box.lines.emplace_back("finalizer pending");
    if (box.garbage) {
      const bool says_why = members.same_state && !box.finalizer_pending;
      box.lines.emplace_back(garbage_note(says_why ? reasons_.of(first) : Reason::garbage));
    }
  }

  /// The bottom of a deep stack shares one box.
  std::uint32_t frames_sharing() const {
    return std::max(heap_.roots.depth(), most_frames) - most_frames + 1;
  }

  void add_scopes() {
    picture_.boxes.push_back({.key = "globals", .lines = {"globals"}});
    for (std::uint32_t depth = frames_sharing(); depth <= heap_.roots.depth(); ++depth) {
      const bool shared = depth > 1 && depth == frames_sharing();
      picture_.boxes.push_back({.key = "frame" + std::to_string(depth),
                                .lines = {(shared ? "frames 1 to " : "frame ") + grouped(depth)}});
    }
  }

  std::uint32_t box_of(Owner owner) const {
    if (owner.is_object()) return folding_.box_of[owner.object()];
    if (!owner.is_frame()) return folding_.boxes;
    return folding_.boxes + 1 + std::max(index(owner.scope()), frames_sharing()) - frames_sharing();
  }

  /// The highlighted path goes first, then one arrow into each box, so that a picture with too many
  /// arrows loses only those that matter least.
  void add_arrows() {
    for (const Edge edge : path_edges_) {
      if (Bundle* bundle = bundle_for(edge)) picture_.arrows[bundle->arrow].highlighted = true;
    }
    std::vector<bool> entered(folding_.boxes);
    for_each_edge([&](Edge edge) {
      const std::uint32_t to = folding_.box_of[graph_.field(edge).target];
      if (!entered[to] && box_of(graph_.owner(edge)) != to)
        entered[to] = bundle_for(edge) != nullptr;
    });
    for_each_edge([&](Edge edge) { count(edge); });
    for (auto& [ends, bundle] : bundles_) label(bundle);
  }

  template <class Visit>
  void for_each_edge(Visit&& visit) const {
    for (Slot from = Graph::roots; from < graph_.end(); ++from) {
      const std::span<const Field> fields = graph_.edges(from);
      for (Position at = 0; at < fields.size(); ++at) {
        if (fields[at].target != Slot::null) visit(Edge{from, at});
      }
    }
  }

  /// Null if the picture has no room for another arrow.
  Bundle* bundle_for(Edge edge) {
    const std::pair ends(box_of(graph_.owner(edge)), folding_.box_of[graph_.field(edge).target]);
    if (const auto found = bundles_.find(ends); found != bundles_.end()) return &found->second;
    if (picture_.arrows.size() >= arrows_per_box * (rules_.most_boxes + most_frames))
      return nullptr;
    picture_.arrows.push_back(
        {.from = ends.first,
         .to = ends.second,
         .remembered = picture_.boxes[ends.first].region == Region::old &&
                       picture_.boxes[ends.second].region == Region::nursery});
    return &bundles_.emplace(ends, Bundle{picture_.arrows.size() - 1}).first->second;
  }

  void count(Edge edge) {
    Bundle* bundle = bundle_for(edge);
    if (bundle == nullptr) {
      ++references_left_out_;
      return;
    }
    ++picture_.arrows[bundle->arrow].references;
    const Name name = graph_.field(edge).name();
    if (std::ranges::count(bundle->names, name) != 0) return;
    if (bundle->names.size() < names_on_an_arrow) return bundle->names.push_back(name);
    bundle->has_more_names = true;
  }

  void label(Bundle& bundle) {
    Picture::Arrow& arrow = picture_.arrows[bundle.arrow];
    std::ranges::sort(bundle.names, {}, [&](Name name) { return heap_.names.text(name); });
    for (const Name name : bundle.names)
      arrow.label += (arrow.label.empty() ? "" : ", ") + shown(name);
    if (bundle.has_more_names) arrow.label += ", ...";
    if (arrow.references > bundle.names.size())
      arrow.label += " (" + grouped(arrow.references) + ")";
  }

  void write_caption() {
    std::string& caption = picture_.caption;
    caption = counted(heap_.objects.count(), "object") + ", " + in_bytes(heap_.used_bytes) + ".";
    if (references_left_out_ != 0) {
      caption += " Not drawn: " + counted(references_left_out_, "reference") + ".";
    }
    if (subject_ == Slot::null) return;
    const std::string subject = id_text(graph_.id(subject_));
    caption += path_edges_.empty() ? " Nothing keeps " + subject + " but the wait for a collection."
                                   : " The thick path keeps " + subject + " in the heap.";
  }

  const Graph& graph_;
  const Heap& heap_ = graph_.heap;
  const Reasons& reasons_;
  const Aliases& aliases_;
  const FoldingRules rules_;
  const Slot subject_;
  std::vector<Edge> path_edges_;
  std::vector<Slot> path_;
  Folding folding_;
  boost::unordered_flat_map<std::pair<std::uint32_t, std::uint32_t>, Bundle> bundles_;
  std::uint64_t references_left_out_ = 0;
  Picture picture_;
};

}  // namespace

Picture picture_heap(const Graph& graph, const Reasons& reasons, const Aliases& aliases,
                     Slot subject, FoldingRules rules, Pace& pace) {
  Painter painter(graph, reasons, aliases, subject, rules, pace);
  return failed(pace.error()) ? Picture() : std::move(painter).paint();
}

}  // namespace hl
