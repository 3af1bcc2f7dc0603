#include <fmt/format.h>

#include <set>

#include "report/cycle_sketch.hpp"
#include "report/dot/picture.hpp"
#include "report/formats.hpp"
#include "report/scc_order.hpp"
#include "runtime/graph/scc_edges.hpp"

namespace tsat::report {
namespace {

using dot::highlight, dot::node_id, dot::Picture, dot::short_place;
using runtime::Edge;

std::string caption_line(const Explanation& conflict, ConstraintId id, const Origin& origin) {
  std::string line = conflict.reference(id);
  for (const std::string& part : {abridged(origin.label.value_or(""), 80),
                                  abridged(rule_text(origin), 80), place_text(origin)}) {
    if (!part.empty()) line.append("   ").append(part);
  }
  return line;
}

void caption_constraints(Picture& picture, const Explanation& conflict,
                         const std::set<ConstraintId>& drawn) {
  constexpr std::size_t room = 40;
  Constraints shown(drawn.begin(), drawn.end());
  shown.resize(std::min(shown.size(), room));
  conflict.describe(shown, Detail::filled, [&](ConstraintId id, const Origin& origin) {
    picture.caption(caption_line(conflict, id, origin));
  });
  const std::size_t rest = conflict.constraints().size() - shown.size();
  if (rest > 0) picture.caption("… " + counted(rest, "more constraint"));
}

// The whole SCC, with the cycle standing out. False if it is too large to lay out.
bool draw_scc(Picture& picture, const Explanation& conflict) {
  constexpr std::size_t most_variables = 50;
  constexpr std::size_t most_edges = 300;
  const Reason& reason = conflict.reason();
  const Program& program = conflict.program();
  if (reason.scc().size() > most_variables) return false;
  const auto edges = runtime::edges_among(program.formula, reason.scc(), most_edges);
  if (!edges) return false;

  if (reason.scc().size() <= 4) picture.lay_sideways();
  std::set<Edge> on_cycle;
  std::set<Literal> visited;
  for (const Arrow& arrow : sketch_cycle(reason, SIZE_MAX)) {
    on_cycle.insert({arrow.from, arrow.to, reason.cycle[arrow.first].by});
    visited.insert(arrow.from);
  }
  for (const Variable variable : reason.scc()) {
    for (const Literal literal : {Literal(variable), ~Literal(variable)}) {
      picture.node(node_id(literal), short_spelling(program, literal),
                   visited.contains(literal) ? highlight : "");
    }
  }
  std::map<ConstraintId, std::string> marks;
  for (const Edge& edge : *edges) marks[edge.by];
  marks.erase(runtime::background);
  Constraints ids;
  for (const auto& mark : marks) ids.push_back(mark.first);
  conflict.describe(ids, Detail::place, [&](ConstraintId id, const Origin& origin) {
    marks[id] = std::ranges::binary_search(conflict.constraints(), id) ? conflict.reference(id)
                                                                       : short_place(origin);
  });
  for (const Edge& edge : *edges)
    picture.edge(node_id(edge.from), node_id(edge.to), " " + marks[edge.by],
                 on_cycle.erase(edge) > 0 ? highlight : "");
  // The rest of the cycle's edges each pass over some bounds of an integer.
  for (const Edge& edge : on_cycle)
    picture.edge(node_id(edge.from), node_id(edge.to), " " + conflict.reference(edge.by),
                 highlight);

  picture.caption("The contradictory SCC has " + scc_summary(reason) +
                  ". The bold cycle is the conflict.");
  caption_constraints(picture, conflict,
                      {conflict.constraints().begin(), conflict.constraints().end()});
  return true;
}

void draw_cycle(Picture& picture, const Explanation& conflict) {
  const Reason& reason = conflict.reason();
  const auto arrows = sketch_cycle(reason, 40);
  std::set<ConstraintId> drawn;
  for (std::size_t i = 0; i < arrows.size(); ++i) {
    const ConstraintId by = reason.cycle[arrows[i].first].by;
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
                  counted(2 * reason.scc().size(), "literal"),
                  arrows.size() < reason.cycle.size() ? ", with long runs folded" : ""));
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
    const std::vector<Declared> variables = conflict.variables_of(id);
    is_cut = is_cut || variables.size() > most_variables;
    for (const Declared variable :
         std::span(variables).first(std::min(variables.size(), most_variables))) {
      const std::string node = node_id(Literal(variable.first));
      if (drawn.insert(variable.first).second)
        picture.node(node, conflict.program().names.spell(variable, Quoting::where_needed));
      picture.edge(box, node, "", "dir=none");
    }
  }
  picture.caption(
      fmt::format("No SCC is to blame, so this shows {} constraints with their variables.",
                  is_cut ? "some of the" : "the"));
  caption_constraints(picture, conflict, {shown.begin(), shown.end()});
}

}  // namespace

void write_dot(Output& out, const Program& program, const Answer& answer) {
  Picture picture(out);
  const auto* const solved = std::get_if<Solved>(&answer);
  const auto* const failed = std::get_if<Unsatisfiable>(&answer);
  if (failed != nullptr && failed->conflict) {
    const Explanation conflict(program, *failed->conflict, out.control());
    picture.caption("UNSATISFIABLE: " + conflict.summary() + ".");
    if (!failed->conflict->is_minimal) picture.caption(conflict.caveats().front());
    if (failed->conflict->cycle.empty()) {
      draw_sharing(picture, conflict);
    } else if (!draw_scc(picture, conflict)) {
      draw_cycle(picture, conflict);
    }
  } else if (solved != nullptr && out.style().show_order && program.formula.is_binary()) {
    dot::draw_order(out, picture, program, solved->solution.values);
  } else if (solved != nullptr) {
    picture.node("verdict", "SATISFIABLE");
    picture.caption(out.style().show_order ? no_order_in_words
                                           : "There is no contradictory SCC to draw.");
  } else {
    picture.node("verdict", failed != nullptr ? "UNSATISFIABLE" : "UNKNOWN");
  }
  picture.end();
}

}  // namespace tsat::report
