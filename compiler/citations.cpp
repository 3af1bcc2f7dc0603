#include "compiler/citations.hpp"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>

#include "compiler/suggestion.hpp"

namespace tsat::compiler {
namespace {

// The ids in every input that is this file, however its path was written.
std::optional<runtime::Constraints> constraints_in(const Program& program,
                                                   const std::string& file) {
  std::optional<runtime::Constraints> ids;
  for (const Input& input : program.inputs) {
    std::error_code unreadable;
    const bool is_same = input.name == (file == "-" ? "<stdin>" : file) ||
                         std::filesystem::equivalent(input.name, file, unreadable);
    if (!is_same) continue;
    if (!ids) ids.emplace();
    for (const ConstraintId id : program.constraints_of(input)) ids->push_back(id);
  }
  return ids;
}

[[noreturn]] void reject_file(const Program& program, const std::string& file) {
  Suggestion suggestion(file);
  std::string known;
  for (const Input& input : program.inputs) {
    if (input.is_assumption) continue;
    suggestion.consider(input.name);
    known.append(known.empty() ? "the inputs are " : ", ").append(input.name);
  }
  throw InputError(file_error(option("Model::repair"),
                              fmt::format("`{}` is not one of the inputs", file),
                              suggestion.hint(known))
                       .as(ErrorKind::usage));
}

}  // namespace

runtime::Constraints constraints_at(const Program& program, const std::string& place,
                                    Control& control) {
  if (auto whole = constraints_in(program, place)) return std::move(*whole);
  const std::size_t colon = place.rfind(':');
  const char* const end = place.data() + place.size();
  std::int64_t line = 0;
  if (colon == std::string::npos ||
      std::from_chars(place.data() + colon + 1, end, line).ptr != end || line < 0)
    reject_file(program, place);
  const std::string file = place.substr(0, colon);
  const auto all = constraints_in(program, file);
  if (!all) reject_file(program, file);

  runtime::Constraints found;
  std::optional<std::int64_t> nearest;
  program.describe(
      Role::constraint, *all, Detail::place, control, [&](ConstraintId id, const Origin& origin) {
        if (origin.position.line == line) found.push_back(id);
        if (!nearest || std::abs(origin.position.line - line) <= std::abs(*nearest - line))
          nearest = origin.position.line;
      });
  if (!found.empty()) return found;
  throw InputError(file_error(option("Model::repair"),
                              fmt::format("no constraint starts at {}", place),
                              nearest ? fmt::format("did you mean `{}:{}`?", file, *nearest) : "")
                       .as(ErrorKind::usage));
}

}  // namespace tsat::compiler
