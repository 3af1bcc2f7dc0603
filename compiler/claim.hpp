#pragma once

#include <string>

#include "compiler/core_types.hpp"

namespace tsat::compiler {

/// What a literal says, in the words of the input that its variable came from.
struct Claim {
  std::string_view noun;  ///< goes before the subject, if there is one: "shooter"
  std::string subject;
  std::string value;  ///< "true", "1", "vertical"
};

}  // namespace tsat::compiler
