#include "present/dot.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace hl {

namespace {

using Region = Picture::Region;

constexpr std::string_view highlight = R"(, penwidth=3.5, color="#6a3fb5")";

/// For an HTML-like label, in which Graphviz reads entities and also escapes such as \N.
std::string escaped(std::string text) {
  constexpr std::array<std::array<std::string_view, 2>, 7> replacements{{
      {"\uFFFE", "\\ufffe"},  // XML has no place for these two
      {"\uFFFF", "\\uffff"},
      {"&", "&amp;"},
      {"<", "&lt;"},
      {">", "&gt;"},
      {"]", "&#93;"},
      {"\\", "\\\\"},
  }};
  for (const auto& [plain, safe] : replacements) boost::replace_all(text, plain, safe);
  return text;
}

std::string node(const Picture::Box& box) {
  std::string dot = "    " + box.key + " [label=<<b>" + escaped(box.lines.front()) + "</b>";
  for (const std::string& line : std::span(box.lines).subspan(1)) dot += "<br/>" + escaped(line);
  dot += ">";
  if (box.region == Region::roots) dot += ", style=filled";
  if (box.amount.objects > 1) dot += R"(, shape=box3d, margin="0.15,0.12")";
  if (box.finalizer_pending) dot += ", peripheries=2";
  if (box.garbage) dot += R"(, style="filled,dashed,rounded", fillcolor="#e6e6e6")";
  if (box.highlighted) dot += highlight;
  return dot + "]\n";
}

std::string cluster(const Picture& picture, Region region, const std::string& title,
                    const std::string& colour) {
  std::string nodes;
  for (const Picture::Box& box : picture.boxes) {
    if (box.region == region) nodes += node(box);
  }
  if (nodes.empty()) return {};

  return "  subgraph cluster_" + std::string(text(region)) + " {\n    label=\"" + title +
         R"("; labeljust=l; style="filled,rounded"; color=")" + colour + "\"\n" + nodes + "  }\n";
}

std::string edge(const Picture& picture, const Picture::Arrow& arrow) {
  std::string dot = "  " + picture.boxes[arrow.from].key + " -> " + picture.boxes[arrow.to].key +
                    " [label=<" + escaped(arrow.label);
  const bool is_weak = arrow.strength == Picture::Strength::weak;
  if (is_weak) dot += "<br/><i>weak</i>>, style=dotted, penwidth=1.5, arrowhead=empty";
  if (arrow.strength == Picture::Strength::ephemeron)
    dot += "<br/><i>ephemeron</i>>, arrowhead=normalodot";
  if (arrow.strength == Picture::Strength::strong) {
    dot +=
        arrow.remembered ? R"(<br/><i>remembered</i>>, color="#b34700", arrowhead=diamond)" : ">";
  }
  if (picture.boxes[arrow.from].garbage && !is_weak) dot += ", style=dashed";
  if (arrow.highlighted) dot += highlight;
  return dot + "]\n";
}

/// Unseen arrows that put unreferenced garbage to the right of the roots.
std::string roots_first(const Picture& picture) {
  std::vector<bool> entered(picture.boxes.size());
  for (const Picture::Arrow& arrow : picture.arrows) {
    if (arrow.from < arrow.to) entered[arrow.to] = true;
  }
  std::string dot;
  for (std::size_t at = 0; at < entered.size(); ++at) {
    const Picture::Box& box = picture.boxes[at];
    if (box.garbage && !entered[at]) dot += "  globals -> " + box.key + " [style=invis]\n";
  }
  return dot;
}

}  // namespace

std::string to_dot(const Picture& picture) {
  std::string dot = R"(digraph heap {
  graph [rankdir=LR, newrank=true, ranksep=0.3, fontname=Helvetica, fontsize=12, pad=0.1]
  node [shape=box, style="filled,rounded", fillcolor=white, fontname=Helvetica, fontsize=12]
  edge [fontname=Helvetica, fontsize=11]
)";
  dot += cluster(picture, Region::roots, "Roots", "#f0f0f0");

  dot += cluster(picture, Region::old, "Old generation", "#dbe9f6");
  dot += cluster(picture, Region::nursery, "Nursery", "#fdf0d5");
  for (const Picture::Arrow& arrow : picture.arrows) dot += edge(picture, arrow);
  return dot + roots_first(picture) + "  label=<" + escaped(picture.caption) + ">\n}\n";
}

}  // namespace hl
