#pragma once

#include <map>
#include <span>
#include <string>

#include "compiler/names.hpp"
#include "grammar/dimacs.hpp"

namespace tsat::compiler {

/// Which of a file's `c 12 Some Name` comments give a variable its name. A name is passed over if
/// it cannot be written in the language, or if anything else has it, the `x12` of an unnamed
/// variable included.
std::map<std::uint32_t, std::string> choose_names(
    std::span<const grammar::DimacsItem::Name> comments, std::size_t variables,
    const Names& earlier);

}  // namespace tsat::compiler
