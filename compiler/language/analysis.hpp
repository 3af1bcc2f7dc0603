// What a text declares and where it uses it, found without evaluating anything.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/core_types.hpp"

namespace tsat::compiler {

struct DeclaredName {
  enum class Kind : std::uint8_t { variable, parameter, definition, enumeration, member, local };

  Kind kind;
  std::string name;
  sources::Range range{};
  std::vector<sources::Range> uses{};
};

/// All in the order of the text.
struct Analysis {
  std::vector<DeclaredName> names;
  std::vector<Diagnostic> errors;
};

/// Visits the names that a top-level statement declares. An enum comes after its members.
void for_each_declared(const grammar::Tree& tree, const grammar::Node& statement,
                       const std::function<void(const grammar::Node&, DeclaredName::Kind)>& visit);

Analysis analyse(const Source& source, Control& control);

}  // namespace tsat::compiler
