#include "compiler/citations.hpp"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>

#include "compiler/suggestion.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

using runtime::Constraints;

[[noreturn]] void reject(const std::string& message, const std::string& hint) {
  throw InputError(file_error(option("Model::repair"), message, hint).as(ErrorKind::usage));
}

// Every input that is this file, however its path was written.
std::vector<const Input*> inputs_named(const Program& program, const std::string& file) {
  std::vector<const Input*> found;
  for (const Input& input : program.inputs) {
    std::error_code unreadable;
    if (input.name == (file == "-" ? "<stdin>" : file) ||
        std::filesystem::equivalent(input.name, file, unreadable))
      found.push_back(&input);
  }
  return found;
}

Constraints constraints_of(const Program& program, std::span<const Input* const> inputs) {
  Constraints ids;
  for (const Input* const input : inputs) {
    for (const ConstraintId id : program.constraints_of(*input)) ids.push_back(id);
  }
  return ids;
}

Constraints at_line(const Program& program, std::span<const Input* const> inputs,
                    const std::string& file, std::uint32_t line, Control& control) {
  const std::uint32_t last = inputs.front()->origins->end_of_block_at(line).value_or(line);
  const auto distance = [&](std::uint32_t other) { return std::abs(std::int64_t{other} - line); };
  Constraints found;
  std::optional<std::uint32_t> nearest;
  program.describe(Role::constraint, constraints_of(program, inputs), Detail::place, control,
                   [&](ConstraintId id, const Origin& origin) {
                     const std::uint32_t own = origin.position.line;
                     if (line <= own && own <= last) found.push_back(id);
                     if (!nearest || distance(own) <= distance(*nearest)) nearest = own;
                   });
  if (!found.empty()) return found;
  reject(fmt::format("no constraint starts at {}:{}", file, line),
         nearest ? fmt::format("did you mean `{}:{}`?", file, *nearest) : "");
}

Constraints by_label(const Program& program, const std::string& text, const std::string& file,
                     Control& control) {
  const std::string wanted = sources::is_utf8(text) ? sources::to_nfc(text) : text;
  Suggestion suggestion(file);
  Constraints found;
  program.describe(Role::constraint, runtime::all_constraints(program.formula), Detail::words,
                   control, [&](ConstraintId id, const Origin& origin) {
                     if (!origin.label || wanted.empty()) return;
                     if (origin.label->find(wanted) != std::string::npos) found.push_back(id);
                     if (found.empty()) suggestion.consider(*origin.label);
                   });
  if (!found.empty()) return found;
  std::string known;
  for (const Input& input : program.inputs) {
    if (input.is_assumption || known.find(input.name) != std::string::npos) continue;
    suggestion.consider(input.name);
    known.append(known.empty() ? "the inputs are " : ", ").append(input.name);
  }
  reject(fmt::format("`{}` is not one of the inputs, and no constraint's label holds it",
                     abridged(text)),
         suggestion.hint(known));
}

}  // namespace

Constraints constraints_named(const Program& program, const std::string& text, Control& control) {
  if (const auto whole = inputs_named(program, text); !whole.empty())
    return constraints_of(program, whole);
  const std::size_t colon = text.rfind(':');
  const char* const end = text.data() + text.size();
  std::uint32_t line = 0;
  if (colon == std::string::npos || std::from_chars(text.data() + colon + 1, end, line).ptr != end)
    return by_label(program, text, text, control);
  const std::string file = text.substr(0, colon);
  const auto inputs = inputs_named(program, file);
  return inputs.empty() ? by_label(program, text, file, control)
                        : at_line(program, inputs, file, line, control);
}

}  // namespace tsat::compiler
