#pragma once

#include <fmt/format.h>

#include "report/explanation.hpp"

namespace tsat::report::dot {

constexpr std::string_view highlight = R"(color="#c62828", fontcolor="#c62828", penwidth=2)";

// Graphviz reads backslashes and HTML entities even inside quotes.
inline std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(abridged(text, 200))) {
    if (c == '"' || c == '\\') safe += '\\';
    safe += c;
    if (c == '&') safe += "amp;";
  }
  return safe;
}

/// A digraph with a caption of left-aligned lines.
class Picture {
 public:
  explicit Picture(Output& out) : out_(out) {
    out << "digraph tsat {\n"
           "  graph [fontname=\"Helvetica\", labelloc=b, labeljust=l, pad=0.3];\n"
           "  node [fontname=\"Helvetica\", shape=box, style=\"rounded,filled\", fillcolor=white, "
           "color=\"#78909c\"];\n"
           "  edge [fontname=\"Helvetica\", fontsize=11, color=\"#90a4ae\", "
           "fontcolor=\"#546e7a\"];\n";
  }

  void lay_sideways() { out_ << "  rankdir=LR;\n"; }
  void caption(std::string_view line) { caption_.append(escaped(line)).append("\\l"); }
  void node(std::string_view id, std::string_view label, std::string_view style = {}) {
    out_ << "  " << id;
    attributes(label, style);
  }
  void edge(std::string_view from, std::string_view to, std::string_view label,
            std::string_view style = {}) {
    out_ << "  " << from << " -> " << to;
    attributes(label, style);
  }
  void end() { out_ << "  label=\"\\l" << caption_ << "\";\n}\n"; }

 private:
  void attributes(std::string_view label, std::string_view style) {
    out_ << " [label=\"" << escaped(label) << '"' << (style.empty() ? "" : ", ") << style << "];\n";
  }

  Output& out_;
  std::string caption_;
};

/// A binary model's implication graph, with its SCCs numbered in the order that gives the solution.
void draw_order(Output& out, Picture& picture, const Program& program, const Assignment& solution);

inline std::string node_id(Literal literal) { return fmt::format("n{}", literal.code()); }

inline std::string short_place(const Origin& origin) {
  const std::string_view file = without_folders(origin.file);
  return origin.citation == Origin::Citation::file
             ? std::string(file)
             : fmt::format("{}:{}", file, origin.position.line);
}

}  // namespace tsat::report::dot
