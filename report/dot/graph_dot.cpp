#include <fmt/format.h>

#include "report/dot/picture.hpp"
#include "report/formats.hpp"
#include "runtime/graph/implication_graph.hpp"

namespace tsat::report {
namespace {

using dot::highlight, dot::node_id, dot::Picture, dot::short_place;

void draw_components(Output& out, Picture& picture, const Program& program) {
  const runtime::Formula& formula = program.formula;
  Buffer<runtime::Pair> storage;
  const auto component = runtime::strong_components(
      runtime::implication_graph(formula.pairs(storage), formula.variables(), {}));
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

void write_dot(Output& out, const Program& program) {
  Picture picture(out);
  draw_components(out, picture, program);
  const auto draw = [&](runtime::Pair pair, std::string_view mark, std::string_view style) {
    picture.edge(node_id(~pair.first), node_id(pair.second), mark, style);
    if (!pair.is_fact()) picture.edge(node_id(~pair.second), node_id(pair.first), mark, style);
  };
  program.describe(Role::constraint, runtime::all_constraints(program.formula), Detail::place,
                   out.control(), [&](ConstraintId id, const Origin& origin) {
                     const std::string mark = " " + short_place(origin);
                     for (const runtime::Pair pair : program.formula.pairs(id))
                       draw(pair, mark, "");
                   });
  program.formula.for_each_pair([&](runtime::Pair pair, ConstraintId id) {
    if (id == runtime::background) draw(pair, "", "style=dotted");
  });
  picture.caption("The implication graph. Each frame is a strongly connected component (SCC).");
  if (const std::size_t others = program.formula.wide_clauses(); others > 0) {
    picture.caption("Not drawn: " + counted(others, "clause") +
                    " of more than two literals, or of none.");
  }
  picture.end();
}

}  // namespace tsat::report
