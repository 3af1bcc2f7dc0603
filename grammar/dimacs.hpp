#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "grammar/core_types.hpp"

namespace tsat::grammar {

/// What the comments of a DIMACS file say about its variables.
struct DimacsComments {
  struct Name {
    std::uint64_t variable;
    std::string_view text;
    bool may_be_prose;  ///< `c 12 Some Name`, and not `c varname 12 Some Name`
  };
  std::vector<Name> names;
  /// The numbers on its `c p show` and `c ind` lines, with the 0 that ends each.
  std::vector<std::uint64_t> shown;
  std::uint64_t first_helper = UINT64_MAX;
};

/// One header or clause of a DIMACS file. Only the fields of its kind are set.
struct DimacsItem {
  enum class Kind : std::uint8_t { header, clause, unfinished_clause, end };

  Kind kind = Kind::end;
  Span span;

  std::uint64_t variables = 0;  ///< header
  std::uint64_t clauses = 0;

  std::vector<std::int32_t> literals;  ///< clause; sound only if `largest` is within the limits
  std::uint64_t largest = 0;           ///< its highest variable
  Span largest_span;
};

/// Reads the item that follows `offset` into `item`, and adds to `comments` those on the way.
/// Throws `InputError` if there is none to read.
void read_dimacs_item(const Source& source, Offset offset, DimacsItem& item,
                      DimacsComments& comments);

/// Whether a `p cnf` line comes before anything but comments.
bool has_dimacs_header(const Source& source);
/// Whether a number does.
bool starts_with_dimacs_clause(const Source& source);

}  // namespace tsat::grammar
