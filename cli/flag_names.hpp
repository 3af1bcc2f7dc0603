#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tsat::cli {

/// How the command line says what a message of the library names in C++.
std::string spell_as_flag(std::string_view name, std::span<const std::string_view> arguments);

}  // namespace tsat::cli
