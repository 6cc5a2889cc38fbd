#include "snapshot/v8_import.hpp"

#include <algorithm>

namespace hl {

namespace {

using Kind = Origin::Kind;
using Link = Origin::Link;

constexpr std::string_view weak_map_table = " pair in WeakMap (table @";
constexpr std::uint32_t nodes_per_report = 1U << 16;

Kind kind_of_type(std::string_view type) {
  if (type == "object") return Kind::object;
  if (type == "closure") return Kind::function;
  if (type == "array" || type == "native") return Kind::storage;
  if (type == "hidden") return Kind::helper;
  if (type == "code" || type == "object shape") return Kind::code;
  return type == "synthetic" ? Kind::root : Kind::value;
}

Link link_of_type(std::string_view type) {
  if (type == "property") return Link::property;
  if (type == "element") return Link::element;
  return type == "context" ? Link::variable : Link::internal;
}

class Importer {
 public:
  Importer(const V8File& file, Names& names) : file_(file), names_(names) {
    names_.expect(file.strings.size());
    by_string_.assign(file.strings.size(), Name::none);
    for (const std::string& type : file.node_types) {
      node_types_.push_back({kind_of_type(type), names.intern("(" + type + ")")});
    }
    for (const std::string& type : file.edge_types) {
      edge_types_.push_back({link_of_type(type), type == "weak", type == "shortcut"});
    }
  }

  Objects objects;
  Origin origin;
  Bytes bytes = 0;

  bool run(const ReadProgress& progress) {
    const auto count = static_cast<std::uint32_t>(file_.nodes.size());
    objects.append(count, 0);
    objects.set_label(objects.end() - 1, Name::none);
    origin.nodes.assign(count, {});
    origin.links.reserve_more(file_.edges.size());
    for (std::uint32_t at = 0; at < count; ++at) add_node(at);

    const V8File::Edge* edges = file_.edges.begin();
    for (std::uint32_t at = 0; at < count; ++at) {
      add_fields(at, {edges, file_.nodes[at].edge_count});
      edges += file_.nodes[at].edge_count;
      if (at % nodes_per_report == nodes_per_report - 1 && !progress(at)) return false;
    }
    return true;
  }

 private:
  struct NodeType {
    Kind kind;
    Name label;
  };
  struct EdgeType {
    Link link;
    bool weak;
    bool shortcut;
  };
  /// For each name, the last node that used it, and the suffix to try if that node repeats it.
  struct Use {
    Ref node;
    std::uint32_t next_suffix;
  };

  Name name_of_string(std::uint32_t at) {
    if (by_string_[at] == Name::none) {
      const std::string text = file_.string(at);
      by_string_[at] = names_.intern(text.empty() ? R"("")" : text);
    }
    return by_string_[at];
  }

  Name name_of_index(std::uint32_t number) {
    if (number < by_index_.size()) return by_index_[number];
    const Name name = names_.intern("[" + std::to_string(number) + "]");
    if (number == by_index_.size()) by_index_.push_back(name);
    return name;
  }

  void note_root(Id id, std::string name) {
    const bool transient =
        name == "(Stack roots)" || name == "(Handle scope)" || name == "(Strong roots)";
    if (transient) origin.transient_roots.push_back(id);
    origin.root_names.emplace(id, std::move(name));
  }

  void add_node(std::uint32_t at) {
    const V8File::Node& node = file_.nodes[at];
    const std::string_view name = file_.strings[node.name];
    auto [kind, label] = node_types_[node.type];
    if ((kind == Kind::object || kind == Kind::function) && name != R"("")") {
      label = name_of_string(node.name);
    }
    if (kind == Kind::object && name.starts_with("\"system / ")) {
      kind = name.starts_with("\"system / Context") ? Kind::scope : Kind::helper;
    }
    if (kind == Kind::helper && name == "\"system / PropertyCell\"") kind = Kind::mirror;
    if (kind == Kind::helper && name.starts_with("\"system / NativeContext")) kind = Kind::root;
    if (kind == Kind::root) note_root(at + 1, file_.string(node.name));

    const Ref ref = Ref::first + at;
    objects.header(ref).size = node.size;
    objects.set_label(ref, label);
    origin.nodes[at] = {node.id, 0, kind, false};
    bytes += node.size;
  }

  bool is_dropped(std::uint32_t from, V8File::Edge edge) const {
    const EdgeType& type = edge_types_[edge.type];
    if (type.weak || (type.shortcut && from != file_.root)) return true;
    // Only the key keeps a WeakMap's value alive, so the table's own edge to it goes.
    if (type.link != Link::internal || file_.is_indexed(edge)) return false;
    const std::string_view name = file_.strings[edge.name_or_index];
    return name.size() > weak_map_table.size() && name.ends_with(")\"") &&
           name.ends_with(std::string(weak_map_table) + std::to_string(file_.nodes[from].id) +
                          ")\"");
  }

  bool try_to_use(Name name, Ref node) {
    if (index(name) >= uses_.size()) {
      const std::size_t missing = names_.bound() - uses_.size();
      std::fill_n(uses_.extend(missing), missing, Use{});
    }
    if (uses_[index(name)].node == node) return false;
    uses_[index(name)] = {node, 2};
    return true;
  }

  Name unique_name(Name wanted, Ref node) {
    Name name = wanted;
    while (!try_to_use(name, node)) {
      const std::string suffix = "#" + std::to_string(uses_[index(wanted)].next_suffix++);
      name = names_.intern(std::string(names_.text(wanted)) + suffix);
    }
    return name;
  }

  void add_fields(std::uint32_t from, std::span<const V8File::Edge> edges) {
    const Ref ref = Ref::first + from;
    const Kind kind = origin.nodes[from].kind;
    const bool has_properties = kind == Kind::object || kind == Kind::function;
    origin.nodes[from].first_link = static_cast<std::uint32_t>(origin.links.size());
    fields_.clear();
    for (const V8File::Edge edge : edges) {
      if (is_dropped(from, edge)) continue;
      const Name name = file_.is_indexed(edge) ? name_of_index(edge.name_or_index)
                                               : name_of_string(edge.name_or_index);
      // Roots and the runtime's own structures have "elements" that no program can reach.
      const bool is_programs = has_properties || kind == Kind::scope;
      const Link link = is_programs ? edge_types_[edge.type].link : Link::internal;
      if (has_properties && link == Link::internal && (name == elements_ || name == properties_)) {
        origin.nodes[edge.to].kind = Kind::mirror;
      }
      fields_.push_back(Field::of(unique_name(name, ref), Ref::first + edge.to));
      origin.links.push_back(link);
    }
    objects.set_fields(ref, fields_);
  }

  const V8File& file_;
  Names& names_;
  Name elements_ = names_.intern("elements");
  Name properties_ = names_.intern("properties");
  std::vector<NodeType> node_types_;
  std::vector<EdgeType> edge_types_;
  Table<Name> by_string_;
  Table<Name> by_index_;
  Table<Use> uses_;
  Table<Field> fields_;
};

}  // namespace

bool import_v8(const V8File& file, const ReadProgress& progress, Heap& heap, Origin& origin) {
  Importer importer(file, heap.names);
  if (!importer.run(progress)) return false;
  const Place root = heap.claim(Scope::globals, heap.names.intern("(root)"));

  heap.objects.swap(importer.objects);
  heap.first_young = heap.objects.end();
  heap.used_bytes = heap.old_bytes = importer.bytes;
  heap.last_imported = heap.objects.last_id();
  heap.store(root, Ref::first + file.root);
  origin = std::move(importer.origin);
  return true;
}

Refused compare_with_earlier(const V8File& earlier, Origin& origin) {
  struct Entry {
    std::uint64_t id;
    Kind kind;
  };
  std::vector<Kind> kinds(earlier.node_types.size());
  std::ranges::transform(earlier.node_types, kinds.begin(), kind_of_type);
  std::vector<Entry> entries;
  for (const V8File::Node& node : earlier.nodes) entries.push_back({node.id, kinds[node.type]});
  std::ranges::sort(entries, {}, &Entry::id);
  std::vector<bool> existed;
  std::size_t functions = 0;
  std::size_t changed_type = 0;
  std::uint64_t newest = 0;
  for (const Origin::Node& node : origin.nodes) {
    const auto found = std::ranges::lower_bound(entries, node.source_id, {}, &Entry::id);
    existed.push_back(found != entries.end() && found->id == node.source_id);
    // Ids rise with time, except those of native objects, which can be addresses.
    if (node.source_id % 2 == 1) newest = std::max(newest, node.source_id);
    if (!existed.back() || node.kind != Kind::function) continue;
    ++functions;
    changed_type += found->kind != Kind::function ? 1 : 0;
  }
  if (changed_type > functions / 100) {
    return Refusal{"the two snapshots are from different processes, so their ids do not match"};
  }
  const auto is_newer = [&](Entry entry) { return entry.id % 2 == 1 && entry.id > newest; };
  if (std::ranges::count_if(entries, is_newer) > std::ssize(entries) / 100) {
    return Refusal{"this snapshot is the later of the two; give the earlier one"};
  }
  for (std::size_t at = 0; at < existed.size(); ++at)
    origin.nodes[at].existed_earlier = existed[at];
  origin.has_earlier = true;
  return std::nullopt;
}

bool is_weak_map_link(std::string_view field_name) {
  return field_name.find(weak_map_table) != std::string_view::npos ||
         field_name.find("part of key") != std::string_view::npos;
}

}  // namespace hl
