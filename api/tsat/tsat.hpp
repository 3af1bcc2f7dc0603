// tsat as a library: load a model, ask it questions, and read or write the answers.
//
// Nothing here prints or exits. Bad input and limits throw `tsat::Error`. A model and its answers
// are for one thread at a time; separate models share nothing.
#pragma once

#include <string_view>

#include "analysis.hpp"
#include "answer.hpp"
#include "errors.hpp"
#include "model.hpp"
#include "options.hpp"
#include "puzzles.hpp"

namespace tsat {

std::string_view version();

}  // namespace tsat
