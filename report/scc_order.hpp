#pragma once

#include "report/answer.hpp"
#include "runtime/graph/implication_graph.hpp"

namespace tsat::report {

/// The literals of each SCC of the binary clauses. No edge leads to a later row.
runtime::Adjacency<Literal> literals_by_scc(const runtime::Formula& formula);

/// The SCCs that hold a user's literal, in an order in which every implication leads forwards, and
/// those that are true in the solution come last.
struct SccOrder {
  SccOrder(const runtime::Formula& formula, const Assignment& solution);

  runtime::Adjacency<Literal> members;
  std::vector<std::size_t> rows;  ///< of `members`; the second half is true
};

constexpr std::array<std::string_view, 2> order_in_words{
    "Literals that imply each other form an SCC, and every implication leads to a later SCC.",
    "Of each literal and its opposite the later is true, so nothing true implies anything false."};
constexpr std::string_view no_order_in_words =
    "The model is wide, so its solution does not come from the order of the SCCs.";

}  // namespace tsat::report
