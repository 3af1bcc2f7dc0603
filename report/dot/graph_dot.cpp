#include <fmt/format.h>

#include "report/dot/picture.hpp"
#include "report/formats.hpp"
#include "report/scc_order.hpp"

namespace tsat::report {
namespace {

using dot::highlight, dot::node_id, dot::Picture, dot::short_place;

void draw_literals(Picture& picture, const Program& program, std::span<const Literal> literals,
                   std::string_view style) {
  for (const Literal literal : literals) {
    if (program.formula.is_helper(literal)) {
      picture.node(
          node_id(literal),
          fmt::format("{}helper {}", literal.negative() ? "!" : "", index(literal.variable()) + 1),
          "style=dashed");
    } else {
      picture.node(node_id(literal), short_spelling(program, literal), style);
    }
  }
}

void draw_components(Output& out, Picture& picture, const Program& program) {
  const auto members = literals_by_scc(program.formula);
  for (std::size_t c = 0; c < members.rows(); ++c) {
    const auto literals = members[c];
    const bool is_contradictory = literals.size() > 1 && literals[0] == ~literals[1];
    if (literals.size() > 1) {
      out << "  subgraph cluster" << c
          << (is_contradictory ? R"( { label="contradictory SCC"; color="#c62828";)"
                               : R"( { label="SCC"; color="#90a4ae";)")
          << '\n';
    }
    draw_literals(picture, program, literals, is_contradictory ? highlight : "");
    if (literals.size() > 1) out << "  }\n";
  }
}

void draw_implications(Output& out, Picture& picture, const Program& program) {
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
}

}  // namespace

void dot::draw_order(Output& out, Picture& picture, const Program& program,
                     const Assignment& solution) {
  const SccOrder order(program.formula, solution);
  std::vector<bool> is_framed(order.members.rows());
  for (std::size_t place = 0; place < order.rows.size(); ++place) {
    const bool holds = place >= order.rows.size() / 2;
    out << fmt::format(R"(  subgraph cluster{0} {{ label="SCC {0}: {1}"; color="{2}";)", place + 1,
                       holds, holds ? "#16753a" : "#90a4ae")
        << '\n';
    draw_literals(picture, program, order.members[order.rows[place]],
                  holds ? R"(fillcolor="#d9f2e1")" : "");
    out << "  }\n";
    is_framed[order.rows[place]] = true;
  }
  for (std::size_t row = 0; row < order.members.rows(); ++row) {
    if (!is_framed[row]) draw_literals(picture, program, order.members[row], "");
  }
  draw_implications(out, picture, program);
  picture.caption("SATISFIABLE");
  for (const std::string_view line : order_in_words) picture.caption(line);
}

void write_dot(Output& out, const Program& program) {
  Picture picture(out);
  draw_components(out, picture, program);
  draw_implications(out, picture, program);
  picture.caption("The implication graph. Each frame is a strongly connected component (SCC).");
  if (const std::size_t others = program.formula.wide_clauses(); others > 0) {
    picture.caption("Not drawn: " + counted(others, "clause") +
                    " of more than two literals, or of none.");
  }
  picture.end();
}

}  // namespace tsat::report
