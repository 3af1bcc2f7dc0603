#include "sources/options.hpp"

#include <vector>

namespace tsat::sources {
namespace {

// Users' text is not mistaken for these: a path or a command line holds no NUL, and a name or a
// string holds no byte that is not UTF-8.
constexpr std::string_view fence("\0\xFF", 2);
constexpr std::string_view comma("\0\xFE", 2);

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end != std::string_view::npos) text.remove_prefix(end + separator.size());
  }
  return parts;
}

void spell_in(std::string& text, const OptionSpeller& spell) {
  const auto parts = split(text, fence);
  if (parts.size() % 2 == 0) return;
  std::string spelled(parts.front());
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    const auto words = split(parts[i], comma);
    spelled.append(spell(words.front(), std::span(words).subspan(1))).append(parts[i + 1]);
  }
  text = std::move(spelled);
}

}  // namespace

std::string option(std::string_view name, std::initializer_list<std::string_view> arguments) {
  std::string placeholder = std::string(fence).append(name);
  for (const std::string_view argument : arguments) placeholder.append(comma).append(argument);
  return placeholder.append(fence);
}

std::string spell_as_call(std::string_view name, std::span<const std::string_view> arguments) {
  std::string call(name);
  for (const std::string_view& argument : arguments)
    append_json_string(call.append(&argument == arguments.data() ? "(" : ", "), argument);
  return arguments.empty() ? call : call + ')';
}

Diagnostic with_options_spelled(Diagnostic diagnostic, const OptionSpeller& spell) {
  for (std::string* text : {&diagnostic.file, &diagnostic.message, &diagnostic.hint})
    spell_in(*text, spell);
  for (std::string& note : diagnostic.notes) spell_in(note, spell);
  return diagnostic;
}

}  // namespace tsat::sources
