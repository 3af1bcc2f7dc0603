#pragma once

#include <optional>
#include <string>

#include "compiler/core_types.hpp"

namespace tsat::compiler {

/// Something in a model that its author hardly meant.
struct Finding {
  enum class Kind : std::uint8_t { dead, false_optional, never_applies, redundant, unused };
  static constexpr std::size_t kinds = 5;

  Kind kind;
  std::string_view file;
  Position position;
  std::string subject{};
  std::string message{};
  bool has_dead_parent = false;
};

/// What `why` was asked about, or what a finding claims.
struct Proposition {
  std::optional<Literal> literal;  ///< if it is just that
  std::string text{};              ///< if it is not, or if that would read differently
  bool is_negated = false;         ///< it says that `text` does not hold
  bool is_of_a_loop = false;       ///< it says so of every pass
};

}  // namespace tsat::compiler
