#pragma once

#include "compiler/program.hpp"

namespace tsat::compiler {

/// The values that a JSON file gives to some of a program's variables.
struct Configuration {
  struct Entry {
    Declared variable;
    std::optional<std::size_t> position;  ///< none if the variable cannot have that value
    Value given;
    Position place;
  };

  std::string file{};
  std::vector<Entry> entries{};  ///< in the file's order
  std::size_t strangers = 0;     ///< its values for variables that the program lacks

  /// A variable that it leaves out is false, or has its first value.
  runtime::Assignment values(const Program& program) const;
};

/// Whether the file may have been made for an earlier model, so that unknown names and values are
/// no errors.
enum class Fit : std::uint8_t { exact, loose };

/// Reads the JSON that `solve` prints, or just its `solution` object. A `null` sets nothing. Throws
/// `InputError`.
Configuration read_configuration(const Names& names, const Source& json, Fit fit, Control& control);

}  // namespace tsat::compiler
