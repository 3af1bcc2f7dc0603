// The rows that tie the columns of a relaxation together.
#pragma once

#include "runtime/linear/cliques.hpp"
#include "runtime/linear/row_writer.hpp"

namespace tsat::runtime {

/// Ties each `any` to its members, and more tightly to those that exclude each other.
void link_disjunctions(RowWriter& rows, std::span<const Clique> cliques,
                       std::span<const Exclusion> exclusions);
/// Ties together the bits of each integer and choice that has a column. This comes last.
void link_domains(RowWriter& rows);

}  // namespace tsat::runtime
