#pragma once

#include <array>
#include <optional>
#include <string>

#include "compiler/core_types.hpp"

namespace tsat::compiler {

enum class Relation : std::uint8_t { equal, unequal, at_least, at_most };

inline std::string_view sign_of(Relation relation) {
  return std::array{"==", "!=", ">=", "<="}.at(index(relation));
}

/// What a literal says, in the words of the input that its variable came from.
struct Claim {
  std::string_view noun;  ///< goes before the subject, if there is one: "shooter"
  std::string subject;
  std::string value;                   ///< "true", "vertical", "12"
  std::optional<Relation> relation{};  ///< with none, the subject "is" the value
};

}  // namespace tsat::compiler
