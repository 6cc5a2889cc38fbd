#include "present/picture.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "lab/spelling.hpp"
#include "support/prose.hpp"
#include "support/text.hpp"

namespace hl {

namespace {

using Region = Picture::Region;
using Strength = Picture::Strength;

constexpr std::size_t longest_in_a_box = 28;
constexpr std::size_t most_ranges = 200;
constexpr std::uint32_t most_frames = 6;
constexpr std::size_t names_on_an_arrow = 3;
constexpr std::size_t values_in_a_box = 4;
constexpr std::size_t arrows_per_box = 4;

std::string_view garbage_note(Reason reason) {
  if (reason == Reason::finalizer) return "garbage, kept for a finalizer";
  return reason == Reason::held_by_old ? "garbage, held by old" : "garbage";
}

class Painter {
 public:
  Painter(const Graph& graph, const Reasons& reasons, const Aliases& aliases, Ref subject,
          FoldingRules rules, Budget& budget)
      : graph_(graph), reasons_(reasons), aliases_(aliases), rules_(rules), subject_(subject) {
    if (subject != Ref::null) trace_back(reasons.routes());
    for (const Edge edge : path_edges_) {
      if (edge.from != Graph::roots) path_.push_back(edge.from);
      if (const Ephemeron* pair = graph_.ephemeron(edge))
        path_.insert(path_.end(), {pair->table, pair->key});
    }
    if (subject != Ref::null) path_.push_back(subject);
    folding_ = fold(graph, reasons, aliases, path_, rules, budget);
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
    Ref first = Ref::null;
    bool same_label = true;
    bool same_state = true;
  };
  /// What tells one reference of an arrow from another: its name, or else its ephemeron's key. With
  /// neither, it leads to a key.
  using Tag = std::pair<Name, Ref>;

  struct Reference {
    Owner from;
    Ref to;
    Strength strength;
    Tag tag;
  };

  struct Bundle {
    std::size_t arrow;
    std::vector<Tag> names{};
    bool has_more_names = false;
  };

  /// Finds the subject's path. An ephemeron on it needs the paths to both its table and its key.
  void trace_back(const Walk& routes) {
    PerNode<bool> seen(graph_.end(), false);
    for (std::vector<Ref> pending{subject_}; !pending.empty();) {
      const Ref object = pending.back();
      pending.pop_back();
      if (routes.is_start(object) || std::exchange(seen[object], true)) continue;
      const Edge edge = path_edges_.emplace_back(routes.arrival(object));
      pending.push_back(edge.from);
      if (const Ephemeron* pair = graph_.ephemeron(edge))
        pending.insert(pending.end(), {pair->table, pair->key});
    }
    std::ranges::reverse(path_edges_);
  }

  bool is_pending(Ref object) const {
    const Finalizer* finalizer = heap_.objects.finalizer(object);
    return finalizer != nullptr && !finalizer->has_run;
  }
  std::uint64_t age(Ref object) const {
    return heap_.is_young(object) ? heap_.objects.header(object).age : 0;
  }
  std::string shown(Name name) const {
    return abbreviated(heap_.names.text(name), longest_in_a_box);
  }

  std::string shown(Ref object) const {
    const std::string_view name = aliases_.name_of(graph_.id(object));
    return id_text(graph_.id(object)) +
           (name.empty() ? "" : " (" + abbreviated(name, longest_in_a_box) + ")");
  }

  std::string shown(Tag tag) const {
    if (tag.first != Name::none) return shown(tag.first);
    return tag.second != Ref::null ? "for " + shown(tag.second) : "(key)";
  }

  void add_values(Picture::Box& box, Ref object) const {
    std::vector<Field> values;
    std::ranges::copy_if(heap_.fields(object).all(), back_inserter(values),
                         [](Field field) { return field.content.is_scalar(); });
    std::ranges::sort(values, {}, [&](Field field) { return heap_.names.text(field.name()); });
    for (const Field field : values | std::views::take(values_in_a_box)) {
      box.lines.push_back(shown(field.name()) + " = " +
                          show_scalar(field.content.scalar(heap_.names), longest_in_a_box));
    }
    if (values.size() > values_in_a_box)
      box.lines.push_back("and " + counted(values.size() - values_in_a_box, "more value"));
  }

  void add_objects() {
    picture_.boxes.resize(folding_.boxes);
    std::vector<Members> members(folding_.boxes);
    for (Ref object = Ref::first; object < graph_.end(); ++object) {
      Picture::Box& box = picture_.boxes[folding_.box_of[object]];
      auto& [first, same_label, same_state] = members[folding_.box_of[object]];
      if (first == Ref::null) first = object;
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
    for (const Ref object : path_) picture_.boxes[folding_.box_of[object]].highlighted = true;
  }

  void describe(Picture::Box& box, const Members& members) const {
    const Ref first = members.first;
    box.key = id_text(graph_.id(first));
    box.region = heap_.is_young(first) ? Region::nursery : Region::old;
    box.garbage = reasons_.of(first) != Reason::reachable;
    box.finalizer_pending = members.same_state && is_pending(first);

    if (box.amount.objects > 1) {
      box.lines.push_back(counted(box.amount.objects, "object"));
      if (box.ranges.size() == 1) {
        box.lines.push_back(box.key + ".." + id_text(box.ranges.front().second));
      }
    } else {
      box.lines.push_back(shown(first));
    }
    if (members.same_label && graph_.label(first) != Name::none) {
      box.lines.push_back(shown(graph_.label(first)));
    }
    const bool has_age = members.same_state && box.region == Region::nursery;
    box.lines.push_back(in_bytes(box.amount.bytes) +
                        (has_age ? ", age " + grouped(age(first)) : ""));
    if (box.amount.objects == 1) add_values(box, first);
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
      if (Bundle* bundle = bundle_for(reference_of(edge)))
        picture_.arrows[bundle->arrow].highlighted = true;
    }
    std::vector<bool> entered(folding_.boxes);
    for_each_reference([&](const Reference& reference) {
      const std::uint32_t to = folding_.box_of[reference.to];
      if (!entered[to] && box_of(reference.from) != to && reference.strength != Strength::weak) {
        entered[to] = bundle_for(reference) != nullptr;
      }
    });
    for_each_reference([&](const Reference& reference) { count(reference); });
    for (auto& [ends, bundle] : bundles_) label(bundle);
  }

  Reference reference_of(Edge edge) const {
    if (const Ephemeron* pair = graph_.ephemeron(edge)) {
      return {pair->table, pair->value, Strength::ephemeron, {Name::none, pair->key}};
    }
    const Field& field = graph_.field(edge);
    return {graph_.owner(edge),
            field.content.target(),
            field.content.is_weak() ? Strength::weak : Strength::strong,
            {field.name(), Ref::null}};
  }

  template <class Visit>
  void for_each_reference(Visit&& visit) const {
    for (Ref from = Graph::roots; from < graph_.end(); ++from) {
      const std::span<const Field> fields = graph_.edges(from);
      for (Edge edge{from, 0}; edge.position < fields.size(); ++edge.position) {
        if (fields[edge.position].content.target() == Ref::null || graph_.is_from_key(edge))
          continue;
        if (const Ephemeron* pair = graph_.ephemeron(edge))
          visit({from, pair->key, Strength::weak, {}});
        visit(reference_of(edge));
      }
    }
  }

  /// Null if the picture has no room for another arrow.
  Bundle* bundle_for(const Reference& reference) {
    const std::uint32_t from = box_of(reference.from);
    const std::uint32_t to = folding_.box_of[reference.to];
    const Strength strength = reference.strength;
    const std::pair key(from, 4 * to + static_cast<std::uint32_t>(strength));
    if (const auto found = bundles_.find(key); found != bundles_.end()) return &found->second;
    if (picture_.arrows.size() >= arrows_per_box * (rules_.most_boxes + most_frames))
      return nullptr;
    picture_.arrows.push_back({.from = from,
                               .to = to,
                               .strength = strength,
                               .remembered = strength == Strength::strong &&
                                             picture_.boxes[from].region == Region::old &&
                                             picture_.boxes[to].region == Region::nursery});
    return &bundles_.emplace(key, Bundle{picture_.arrows.size() - 1}).first->second;
  }

  void count(const Reference& reference) {
    Bundle* bundle = bundle_for(reference);
    if (bundle == nullptr) {
      ++references_left_out_;
      return;
    }
    ++picture_.arrows[bundle->arrow].references;
    if (std::ranges::count(bundle->names, reference.tag) != 0) return;
    if (bundle->names.size() < names_on_an_arrow) return bundle->names.push_back(reference.tag);
    bundle->has_more_names = true;
  }

  void label(Bundle& bundle) {
    Picture::Arrow& arrow = picture_.arrows[bundle.arrow];
    std::ranges::sort(bundle.names, {}, [&](Tag tag) {
      return std::pair(tag.first != Name::none ? heap_.names.text(tag.first) : "", tag.second);
    });
    for (const Tag& tag : bundle.names)
      arrow.label += (arrow.label.empty() ? "" : ", ") + shown(tag);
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
    if (subject_ == Ref::null) return;
    const std::string subject = id_text(graph_.id(subject_));
    caption += path_edges_.empty() ? " Nothing keeps " + subject + " but the wait for a collection."
                                   : " The thick path keeps " + subject + " in the heap.";
  }

  const Graph& graph_;
  const Heap& heap_ = graph_.heap;
  const Reasons& reasons_;
  const Aliases& aliases_;
  const FoldingRules rules_;
  const Ref subject_;
  std::vector<Edge> path_edges_;
  std::vector<Ref> path_;
  Folding folding_;
  boost::unordered_flat_map<std::pair<std::uint32_t, std::uint32_t>, Bundle> bundles_;
  std::uint64_t references_left_out_ = 0;
  Picture picture_;
};

}  // namespace

Picture picture_heap(const Graph& graph, const Reasons& reasons, const Aliases& aliases,
                     Ref subject, FoldingRules rules, Budget& budget) {
  Painter painter(graph, reasons, aliases, subject, rules, budget);
  return failed(budget.error()) ? Picture() : std::move(painter).paint();
}

}  // namespace hl
