#pragma once

#include "compiler/numbered_variables.hpp"
#include "grammar/dimacs.hpp"

namespace tsat::compiler {

/// The numbers that a file's `c p show` or `c ind` lines leave out, if it has any, in order.
std::vector<std::uint32_t> hidden_variables(const grammar::DimacsComments& comments,
                                            std::size_t variables);

/// Which of a file's comments give a variable its name. Prose is passed over, and so is a name that
/// cannot be written in the language, or that anything else has, the `x12` of an unnamed variable
/// included.
NumberedVariables::NamesByNumber choose_names(const grammar::DimacsComments& comments,
                                              const NumberedVariables& variables,
                                              const Names& earlier);

}  // namespace tsat::compiler
