// What a text declares and where it uses it, found without evaluating anything.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/program_builder.hpp"

namespace tsat::compiler {

struct Location {
  const Source* source = nullptr;
  sources::Range range{};
};

struct DeclaredName {
  enum class Kind : std::uint8_t {
    variable,
    parameter,
    definition,
    enumeration,
    member,
    local,
    feature
  };

  Kind kind;
  std::string name;
  Location place{};
  sources::Range statement{};  ///< at the top level
  std::vector<Location> uses{};
};

/// Names are in the order of the text, with what a file includes in its place. Errors are by file.
struct Analysis {
  std::vector<DeclaredName> names;
  std::vector<Diagnostic> errors;
  std::vector<SourcePtr> sources;
};

/// Visits the names that a top-level statement declares. An enum comes after its members.
void for_each_declared(const grammar::Tree& tree, const grammar::Node& statement,
                       const std::function<void(const grammar::Node&, DeclaredName::Kind)>& visit);

/// `add_foreign` compiles a source into the builder unless it is in the language, and says whether
/// it did.
Analysis analyse(ProgramBuilder& builder, const SourcePtr& source,
                 const std::function<bool(const SourcePtr&)>& add_foreign);

}  // namespace tsat::compiler
