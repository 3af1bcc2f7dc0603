#include "cli/lsp/marks.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "cli/flag_names.hpp"

namespace tsat::cli::lsp {
namespace {

enum class Severity : std::uint8_t { error = 1, warning, information };

constexpr std::size_t most_marks = 1000;
constexpr std::size_t most_related = 50;

json mark(json range, Severity severity, std::string_view code, const std::string& message) {
  return {{"range", std::move(range)},
          {"severity", severity},
          {"code", code},
          {"source", "tsat"},
          {"message", message}};
}

json related(const Snapshot& files, const std::string& file, json range,
             const std::string& message) {
  return {{"location", {{"uri", files.uri(file)}, {"range", std::move(range)}}},
          {"message", message}};
}

template <typename Placed>
json range_of(const Placed& placed, const Snapshot& files) {
  return files.text(placed.file).rest_of_line(placed.line, placed.column);
}

// The first constraint at each place. A loop has many there.
std::vector<const Constraint*> by_place(const Conflict& conflict, std::size_t most) {
  std::vector<const Constraint*> firsts;
  std::set<std::tuple<std::string_view, std::uint32_t, std::uint32_t>> seen;
  for (const Constraint& each : conflict.constraints) {
    if (firsts.size() < most && seen.emplace(each.file, each.line, each.column).second)
      firsts.push_back(&each);
  }
  return firsts;
}

json related_places(std::span<const Constraint* const> cited, const Constraint* own,
                    const Snapshot& files) {
  json places = json::array();
  for (const Constraint* const other : cited) {
    constexpr std::size_t longest = 200;
    if (other != own && places.size() < most_related)
      places.push_back(related(files, other->file, range_of(*other, files),
                               other->label.value_or(other->text).substr(0, longest)));
  }
  return places;
}

json mark_of(const Diagnostic& unspelled, const Snapshot& files, Severity severity,
             std::string_view lead = {}) {
  const Diagnostic error = unspelled.reworded(spell_as_flag);
  std::string message =
      std::string(lead) + (files.has(error.file) ? "" : error.file + ": ") + error.message;
  if (!error.hint.empty() && lead.empty()) message.append("\n").append(error.hint);
  for (const std::string& note : error.notes) message.append("\n").append(note);
  json made = mark(files.text(error.file).range_of(error.range), severity,
                   Diagnostic::kind_names.at(static_cast<std::size_t>(error.kind)), message);
  for (const Diagnostic::Related& other : error.related)
    made["relatedInformation"].push_back(
        related(files, other.file, files.text(other.file).range_of(other.range), other.message));
  if (error.fix) made["data"] = {{"fix", *error.fix}};
  return made;
}

const std::string& home_of(const Diagnostic& error, const Snapshot& files,
                           const std::string& root) {
  return files.has(error.file) ? error.file : root;
}

}  // namespace

Marks marks_of(const std::vector<Diagnostic>& errors, const Snapshot& files,
               const std::string& root) {
  Marks marks;
  for (const Diagnostic& error : errors)
    marks[home_of(error, files, root)].push_back(
        mark_of(error, files, error.is_warning ? Severity::warning : Severity::error));
  return marks;
}

Marks marks_of_failed_load(std::vector<Diagnostic> errors, const Snapshot& files,
                           const std::string& root) {
  const auto is_quiet = [](const Diagnostic& error) {
    return error.kind == Diagnostic::Kind::usage || error.kind == Diagnostic::Kind::limit;
  };
  Marks note;
  if (const auto first = std::ranges::find_if(errors, is_quiet); first != errors.end())
    note[home_of(*first, files, root)].push_back(
        mark_of(*first, files, Severity::information, "Not solved here: "));
  std::erase_if(errors, is_quiet);
  Marks marks = marks_of(errors, files, root);
  if (!marks.empty() && !marks.contains(root))
    note = quiet_note(root, "Not solved here: there are errors in " + marks.begin()->first);
  merge(marks, note);
  return marks;
}

std::string text_of(const Answer& answer, const Control& control) {
  std::string text;
  answer.write([&](std::string_view piece) { text += piece; }, {.width = 90}, control);
  text.pop_back();
  return text;
}

Marks marks_of_conflict(const Answer& answer, const Snapshot& files, const Control& control) {
  constexpr std::size_t most_cited = 100;
  const std::string reasoning = text_of(answer, control);
  const Conflict conflict = answer.conflict().value();
  const std::vector<const Constraint*> cited = by_place(conflict, most_cited);
  Marks marks;
  for (const Constraint* const each : cited) {
    json& made = marks[each->file].emplace_back(
        mark(range_of(*each, files), Severity::error, "conflict", reasoning));
    made["relatedInformation"] = related_places(cited, each, files);
  }
  return marks;
}

Marks marks_of(const std::vector<Finding>& findings, const Snapshot& files) {
  constexpr int unnecessary = 1;
  Marks marks;
  for (const Finding& finding : std::span(findings).first(std::min(findings.size(), most_marks))) {
    const Text& text = files.text(finding.file);
    json& made = marks[finding.file].emplace_back(
        mark(range_of(finding, files), Severity::warning,
             finding_kind_names.at(static_cast<std::size_t>(finding.kind)), finding.message));
    if (finding.reason)
      made["relatedInformation"] =
          related_places(by_place(*finding.reason, most_related), nullptr, files);
    if (finding.kind != FindingKind::unused) continue;
    const std::size_t name = text.offset_of(made["range"]["start"]);
    made["range"] = text.range_of(name, name + spell_name(finding.subject).size());
    made["tags"] = {unnecessary};
  }
  return marks;
}

Marks quiet_note(const std::string& file, const std::string& message) {
  return {{file, {mark(Text("").range_of(0, 0), Severity::information, "unsolved", message)}}};
}

void merge(Marks& marks, const Marks& more) {
  const auto key = [](const json& each) {
    const bool is_finding = each.at("severity") == Severity::warning;
    return each.at("range").at("start").dump() + (is_finding ? each.at("code").dump() : "");
  };
  for (const auto& [file, added] : more) {
    std::vector<json>& own = marks[file];
    std::set<std::string> taken;
    for (const json& each : own) taken.insert(key(each));
    std::ranges::copy_if(added, std::back_inserter(own),
                         [&](const json& each) { return !taken.contains(key(each)); });
  }
}

}  // namespace tsat::cli::lsp
