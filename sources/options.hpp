// A message that names an option cannot know how its reader sets it: by a call, or by a flag. So it
// holds a placeholder, which is spelled when the message is shown.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "sources/diagnostic.hpp"

namespace tsat::sources {

/// A placeholder for any text of a diagnostic. `name` is the one in `<tsat/tsat.hpp>`.
std::string option(std::string_view name, std::initializer_list<std::string_view> arguments = {});

using OptionSpeller =
    std::function<std::string(std::string_view name, std::span<const std::string_view> arguments)>;

/// `name`, or `name("argument", …)`.
std::string spell_as_call(std::string_view name, std::span<const std::string_view> arguments);

Diagnostic with_options_spelled(Diagnostic diagnostic, const OptionSpeller& spell);

}  // namespace tsat::sources
