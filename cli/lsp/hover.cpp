#include "cli/lsp/hover.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tsat::cli::lsp {
namespace {

// The brackets that start `text`, if they close in that line.
std::string_view subscripts_in(std::string_view text) {
  std::size_t end = 0;
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size() && text[i] != '\n' && (depth > 0 || text[i] == '[');
       ++i) {
    if (text[i] == '"' && text[i - 1] != '\\') is_quoted = !is_quoted;
    if (!is_quoted) depth += text[i] == '[' ? 1 : text[i] == ']' ? -1 : 0;
    if (depth == 0) end = i + 1;
  }
  return text.substr(0, end);
}

std::string members_of(const std::string& array, const Answer& answer) {
  constexpr std::size_t most = 12;
  std::string lines;
  std::size_t members = 0;
  std::size_t listed = 0;
  for (const auto& [name, value] : answer.values()) {
    if (!name.starts_with(array + '[')) continue;
    ++members;
    if (value == Value(false) || listed == most) continue;
    ++listed;
    lines += fmt::format("{} is {}\n", name, spell_value(value));
  }
  if (listed == members) return lines + "in this solution.";
  if (listed == most)
    return lines + fmt::format("and {} more, in this solution.", members - listed);
  return lines + (listed == 0 ? "All" : "and the rest") + " are false in this solution.";
}

std::string value_in_words(const HoverSubject& subject, Model& model, const Answer& answer,
                           const Control& control) {
  Value value;
  try {
    value = answer.value_of(subject.member);
  } catch (const Error&) {  // it is a whole array, or has a loop's indices
    return members_of(subject.name, answer);
  }
  const bool* const truth = std::get_if<bool>(&value);
  model.set_control(control);
  const Answer why = model.why(truth != nullptr ? (*truth ? "" : "!") + subject.member
                                                : subject.member + " == " + spell_value(value));
  const std::string lead = fmt::format("{} is {}", subject.member, spell_value(value));
  if (why.status() == Status::forced)
    return lead + " in every solution.\n\n" + text_of(why, control);
  return lead + (why.status() == Status::not_forced ? " in this solution, and that is not forced."
                                                    : " in this solution.");
}

// Nothing inside a fence that is longer than any of its own is markup.
std::string fenced(const std::string& text, std::string_view language) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += fence;
  return fmt::format("{0}{1}\n{2}\n{0}\n", fence, language, text);
}

}  // namespace

HoverSubject::HoverSubject(const Declaration& declaration, const Snapshot& files,
                           const Location& use)
    : range(files.text(use.file).range_of(use.range)) {
  constexpr std::size_t longest = 200;
  const std::string_view line =
      files.text(declaration.place.file).line_at(declaration.place.range.begin.offset);
  declaration_line = line.substr(std::min(line.find_first_not_of(" \t"), line.size()), longest);
  if (declaration.kind != Declaration::Kind::variable &&
      declaration.kind != Declaration::Kind::feature)
    return;
  member = name = spell_name(declaration.name);
  const std::string_view text = files.text(use.file).content();
  if (&use != &declaration.place)
    member += subscripts_in(text.substr(std::min<std::size_t>(use.range.end.offset, text.size())));
}

json hover_on(const HoverSubject& subject, Job::Outcome* outcome, const Control& control) {
  std::string markdown = fenced(subject.declaration_line, "tsat");
  try {
    if (outcome != nullptr && outcome->answer && outcome->answer->has_solution())
      markdown +=
          fenced(value_in_words(subject, *outcome->model, *outcome->answer, control), "text");
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // There was no time or no memory for more than the declaration.
  }
  return {{"contents", {{"kind", "markdown"}, {"value", markdown}}}, {"range", subject.range}};
}

}  // namespace tsat::cli::lsp
