#include <fmt/format.h>

#include <set>

#include "report/cycle_sketch.hpp"
#include "report/formats.hpp"
#include "report/outline.hpp"
#include "runtime/graph/implication_graph.hpp"
#include "runtime/graph/scc_edges.hpp"

namespace tsat::report {
namespace {

using runtime::Edge;

constexpr std::string_view highlight = R"(color="#c62828", fontcolor="#c62828", penwidth=2)";

// Graphviz reads backslashes and HTML entities even inside quotes.
std::string escaped(std::string_view text) {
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

std::string node_id(Literal literal) { return fmt::format("n{}", literal.code()); }

std::string short_place(const Origin& origin) {
  const std::string_view file = origin.file.substr(origin.file.rfind('/') + 1);
  return origin.is_assumption ? std::string(file)
                              : fmt::format("{}:{}", file, origin.position.line);
}

std::string caption_line(const Explanation& conflict, ConstraintId id, const Origin& origin) {
  std::string line = conflict.reference(id);
  for (const std::string& part :
       {place_text(conflict.program(), origin), abridged(origin.text, 100),
        loop_values_text(origin), origin.label.value_or("")}) {
    if (!part.empty()) line.append("   ").append(part);
  }
  return line;
}

void caption_constraints(Picture& picture, const Explanation& conflict,
                         const std::set<ConstraintId>& drawn) {
  constexpr std::size_t room = 40;
  Constraints shown(drawn.begin(), drawn.end());
  shown.resize(std::min(shown.size(), room));
  conflict.describe(shown, Detail::words, [&](ConstraintId id, const Origin& origin) {
    picture.caption(caption_line(conflict, id, origin));
  });
  const std::size_t rest = conflict.constraints().size() - shown.size();
  if (rest > 0) picture.caption("… " + counted(rest, "more constraint"));
}

// The whole SCC, with the cycle standing out. False if it is too large to lay out.
bool draw_scc(Picture& picture, const Explanation& conflict, std::span<const Literal> assumed) {
  constexpr std::size_t most_variables = 50;
  constexpr std::size_t most_edges = 300;
  const Reasoning& reasoning = conflict.reasoning();
  const Program& program = conflict.program();
  if (reasoning.scc().size() > most_variables) return false;
  auto edges = runtime::edges_among(program.formula, reasoning.scc(), most_edges);
  if (!edges) return false;
  for (std::size_t i = 0; i < assumed.size(); ++i) {
    if (!std::ranges::binary_search(reasoning.scc(), assumed[i].variable())) continue;
    edges->push_back(
        {~assumed[i], assumed[i], id_at<ConstraintId>(program.formula.constraints() + i)});
  }

  if (reasoning.scc().size() <= 4) picture.lay_sideways();
  std::set<Edge> on_cycle;
  std::set<Literal> visited;
  for (const Arrow& arrow : sketch_cycle(reasoning, SIZE_MAX)) {
    on_cycle.insert({arrow.from, arrow.to, reasoning.cycle[arrow.first].by});
    visited.insert(arrow.from);
  }
  for (const Variable variable : reasoning.scc()) {
    for (const Literal literal : {Literal(variable), ~Literal(variable)}) {
      picture.node(node_id(literal), short_spelling(program, literal),
                   visited.contains(literal) ? highlight : "");
    }
  }
  std::map<ConstraintId, std::string> marks;
  for (const Edge& edge : *edges) marks[edge.by];
  Constraints ids;
  for (const auto& mark : marks) ids.push_back(mark.first);
  conflict.describe(ids, Detail::place, [&](ConstraintId id, const Origin& origin) {
    marks[id] = std::ranges::binary_search(conflict.constraints(), id) ? conflict.reference(id)
                                                                       : short_place(origin);
  });
  for (const Edge& edge : *edges)
    picture.edge(node_id(edge.from), node_id(edge.to), " " + marks[edge.by],
                 on_cycle.contains(edge) ? highlight : "");

  picture.caption("The contradictory SCC has " + scc_summary(reasoning) +
                  ". The bold cycle is the conflict.");
  caption_constraints(picture, conflict,
                      {conflict.constraints().begin(), conflict.constraints().end()});
  return true;
}

void draw_cycle(Picture& picture, const Explanation& conflict) {
  const Reasoning& reasoning = conflict.reasoning();
  const auto arrows = sketch_cycle(reasoning, 40);
  std::set<ConstraintId> drawn;
  for (std::size_t i = 0; i < arrows.size(); ++i) {
    const ConstraintId by = reasoning.cycle[arrows[i].first].by;
    const bool is_fold = arrows[i].length() > 1;
    if (!is_fold) drawn.insert(by);
    // The way back runs beside the way out, so that the picture is two columns and not one.
    const std::string_view rank = i < arrows.size() / 2 ? "" : ", dir=back";
    const std::string from = fmt::format("c{}", i);
    const std::string to = fmt::format("c{}", (i + 1) % arrows.size());
    picture.node(from, short_spelling(conflict.program(), arrows[i].from), highlight);
    picture.edge(rank.empty() ? from : to, rank.empty() ? to : from,
                 " " + (is_fold ? counted(arrows[i].length(), "step") : conflict.reference(by)),
                 fmt::format("{}{}{}", highlight, is_fold ? ", style=dashed" : "", rank));
  }
  picture.caption(
      fmt::format("The contradictory SCC has {}, too much to draw. This is the conflict's cycle{}.",
                  counted(2 * reasoning.scc().size(), "literal"),
                  arrows.size() < reasoning.cycle.size() ? ", with long runs folded" : ""));
  caption_constraints(picture, conflict, drawn);
}

// With no SCC to blame, the picture is of which constraints share which variables.
void draw_sharing(Picture& picture, const Explanation& conflict) {
  constexpr std::size_t most_constraints = 40;
  constexpr std::size_t most_variables = 12;
  const auto shown =
      conflict.constraints().first(std::min(conflict.constraints().size(), most_constraints));
  std::set<Variable> drawn;
  bool is_cut = shown.size() < conflict.constraints().size();
  for (const ConstraintId id : shown) {
    const std::string box = fmt::format("c{}", index(id));
    picture.node(box, conflict.reference(id), highlight);
    std::set<Variable> linked;
    conflict.for_each_literal(id, [&](Literal literal) {
      const Literal variable(literal.variable());
      if (linked.contains(variable.variable())) return;
      is_cut = is_cut || linked.size() == most_variables;
      if (linked.size() == most_variables) return;
      linked.insert(variable.variable());
      if (drawn.insert(variable.variable()).second)
        picture.node(node_id(variable), short_spelling(conflict.program(), variable));
      picture.edge(box, node_id(variable), "", "dir=none");
    });
  }
  picture.caption(
      fmt::format("No SCC is to blame, so this shows {} constraints with their variables.",
                  is_cut ? "some of the" : "the"));
  caption_constraints(picture, conflict, {shown.begin(), shown.end()});
}

void draw_components(Output& out, Picture& picture, const Program& program) {
  const runtime::Formula& formula = program.formula;
  const auto component = runtime::strong_components(
      runtime::implication_graph(formula.pairs(), formula.variables(), {}));
  const runtime::Adjacency<Literal> members(component.size(), [&](auto add) {
    for (std::size_t code = 0; code < component.size(); ++code)
      add(index(component[code]), Literal::from_code(code));
  });
  for (std::size_t c = 0; c < members.rows(); ++c) {
    const auto literals = members[c];
    const bool is_contradictory = literals.size() > 1 && literals[0] == ~literals[1];
    if (literals.size() > 1) {
      out << "  subgraph cluster" << c
          << (is_contradictory ? R"( { label="contradictory SCC"; color="#c62828";)"
                               : R"( { label="SCC"; color="#90a4ae";)")
          << '\n';
    }
    for (const Literal literal : literals) {
      if (formula.is_helper(literal)) {
        picture.node(node_id(literal),
                     fmt::format("{}helper {}", literal.negative() ? "!" : "",
                                 index(literal.variable()) + 1),
                     "style=dashed");
      } else {
        picture.node(node_id(literal), short_spelling(program, literal),
                     is_contradictory ? highlight : "");
      }
    }
    if (literals.size() > 1) out << "  }\n";
  }
}

}  // namespace

void write_dot(Output& out, const Program& program, const Answer& answer) {
  Picture picture(out);
  const auto* const failed = std::get_if<Unsatisfiable>(&answer);
  if (failed != nullptr && failed->conflict) {
    const Explanation conflict(program, *failed->conflict, failed->assumed);
    picture.caption("UNSATISFIABLE: " + conflict.summary() + ".");
    if (!failed->conflict->core.minimal) picture.caption(conflict.caveats().front());
    if (failed->conflict->cycle.empty()) {
      draw_sharing(picture, conflict);
    } else if (!draw_scc(picture, conflict, failed->assumed)) {
      draw_cycle(picture, conflict);
    }
  } else if (std::holds_alternative<Solved>(answer)) {
    picture.node("verdict", "SATISFIABLE");
    picture.caption("There is no contradictory SCC to draw.");
  } else {
    picture.node("verdict", failed != nullptr ? "UNSATISFIABLE" : "UNKNOWN");
  }
  picture.end();
}

void write_dot(Output& out, const Program& program) {
  Picture picture(out);
  draw_components(out, picture, program);
  program.describe(Role::constraint, runtime::all_constraints(program.formula), Detail::place,
                   [&](ConstraintId id, const Origin& origin) {
                     const std::string mark = " " + short_place(origin);
                     for (const runtime::Pair pair : program.formula.pairs(id)) {
                       picture.edge(node_id(~pair.first), node_id(pair.second), mark);
                       if (!pair.is_fact())
                         picture.edge(node_id(~pair.second), node_id(pair.first), mark);
                     }
                   });
  picture.caption("The implication graph. Each frame is a strongly connected component (SCC).");
  if (const std::size_t others = program.formula.wide_clauses(); others > 0) {
    picture.caption("Not drawn: " + counted(others, "clause") +
                    " of more than two literals, or of none.");
  }
  picture.end();
}

}  // namespace tsat::report
