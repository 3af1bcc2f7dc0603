#pragma once

#include "sources/diagnostic.hpp"
#include "sources/unicode.hpp"

namespace tsat::grammar {

// A grammar speaks of little else but text and its errors.
using namespace sources;
using sources::Diagnostic;  // and not the public one

}  // namespace tsat::grammar
