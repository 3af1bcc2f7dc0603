// For editors: the names and errors of a text, found without running it.
#pragma once

#include "errors.hpp"
#include "options.hpp"

namespace tsat {

struct Location {
  std::string file;
  Range range;
};

struct Declaration {
  /// `definition` is a `let` at the top level, and `local` any name that is declared further in.
  enum class Kind : std::uint8_t {
    variable,
    parameter,
    definition,
    enumeration,
    member,
    local,
    feature
  };

  Kind kind = Kind::variable;
  std::string name;
  Location place;
  Range statement;             ///< the one at the top level that holds it
  std::vector<Location> uses;  ///< in `.tsat` text
};

/// Names are in the order of the text, with what a file includes in its place. Errors are by file.
struct Analysis {
  std::vector<Declaration> declarations;
  std::vector<Diagnostic> errors;
  std::vector<std::string> files;  ///< that it included or imported, or tried to
};

struct AnalysisOptions {
  InputOptions input{};
  Reader reader{};
  Control control{};
  std::size_t max_size = default_max_size;
};

/// Finds the names of a text, and its errors of syntax and of names, which it does not throw. It
/// evaluates no `.tsat` text, so it needs no parameters.
Analysis analyse(const std::string& name, std::string text, const AnalysisOptions& options = {});

/// The language's own words.
struct Vocabulary {
  std::vector<std::string_view> keywords;
  std::vector<std::string_view> functions;
};

Vocabulary vocabulary();
/// These give a name, and a value, as the language writes them.
std::string spell_name(std::string_view name);
std::string spell_value(const Value& value);

}  // namespace tsat
