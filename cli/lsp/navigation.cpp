#include "cli/lsp/navigation.hpp"

#include <array>
#include <ranges>
#include <set>

namespace tsat::cli::lsp {
namespace {

using Kind = Declaration::Kind;

/// The protocol's numbers for each `Declaration::Kind`.
struct Icons {
  int completion;
  int symbol;
  const char* words;
};
constexpr std::array<Icons, 7> icons{{{6, 13, "variable"},
                                      {21, 14, "parameter"},
                                      {3, 12, "definition"},
                                      {13, 10, "enum"},
                                      {20, 22, "enum member"},
                                      {6, 13, "local"},
                                      {6, 13, "feature"}}};

const Icons& icons_of(const Declaration& declaration) {
  return icons.at(static_cast<std::size_t>(declaration.kind));
}

std::string file_in(const json& parameters) {
  return name_of(parameters.at("textDocument").at("uri"));
}

bool covers(const Range& range, std::size_t offset) {
  return range.begin.offset <= offset && offset <= range.end.offset;
}

/// Where one thing is named, by file and offset, in all the models that have it.
struct Occurrences {
  Occurrences(Workspace& workspace, const Declaration& sought)
      : roots(workspace.roots_of(sought.place.file)) {
    for (const Document* const root : roots) {
      for (const Declaration& each : root->analysis.declarations) {
        if (each.place.file != sought.place.file ||
            each.place.range.begin.offset != sought.place.range.begin.offset)
          continue;
        add(*root, each.place);
        for (const Location& use : each.uses) add(*root, use);
      }
    }
  }
  void add(const Document& root, const Location& place) {
    places.try_emplace({place.file, place.range.begin.offset}, &root.files, &place);
  }

  std::vector<Document*> roots;
  std::map<std::pair<std::string, std::size_t>, std::pair<const Snapshot*, const Location*>> places;
};

[[noreturn]] void refuse(const std::string& message) {
  throw Refused(Refused::Code::request_failed, message);
}

bool is_written_as_string(const Mention& mention) {
  const Document& root = *mention.root;
  const auto has_it = [&,
                       quoted = spell_value(mention.declaration->name)](const std::string& file) {
    return root.files.text(file).content().find(quoted) != std::string_view::npos;
  };
  return has_it(root.name) || std::ranges::any_of(root.analysis.files, has_it);
}

Mention renamable_at(Workspace& workspace, const json& parameters) {
  const auto mention = mention_at(workspace, parameters);
  if (!mention) refuse("There is no name here to rename.");
  if (mention->declaration->kind == Kind::feature)
    refuse("A feature is renamed in its own model's editor.");
  if (mention->declaration->kind == Kind::member && is_written_as_string(*mention))
    refuse("This member is also written as a string, which would no longer match it.");
  return *mention;
}

// The resolver knows best what clashes, so it is shown the result.
void check_rename(const Document& root, const Occurrences& all, const std::string& spelled) {
  const auto& errors = root.analysis.errors;
  if (std::ranges::count(errors, Diagnostic::Kind::syntax, &Diagnostic::kind) > 0)
    refuse("A line with a syntax error may use this name, so fix that first.");
  std::map<std::string, std::string> texts;
  for (const auto& [files, place] : all.places | std::views::values | std::views::reverse) {
    const auto [begin, end] = place->range;
    texts.try_emplace(place->file, files->text(place->file).content())
        .first->second.replace(begin.offset, end.offset - begin.offset, spelled);
  }
  Snapshot renamed = root.files;
  for (auto& [file, text] : texts) renamed.set(file, "", std::move(text));
  for (const Diagnostic& error : root.analyse(renamed).errors) {
    if (std::ranges::count(errors, error.message, &Diagnostic::message) == 0)
      refuse("It cannot be renamed: " + error.message + ".");
  }
}

}  // namespace

std::optional<Mention> mention_at(Workspace& workspace, const json& parameters) {
  const std::string file = file_in(parameters);
  const std::size_t offset = workspace.buffers().text(file).offset_of(parameters.at("position"));
  const auto is_here = [&](const Location& place) {
    return covers(place.range, offset) && place.file == file;
  };
  for (Document* const root : workspace.roots_of(file)) {
    for (const Declaration& declaration : root->analysis.declarations) {
      if (is_here(declaration.place)) return Mention{root, &declaration, &declaration.place};
      if (const auto use = std::ranges::find_if(declaration.uses, is_here);
          use != declaration.uses.end())
        return Mention{root, &declaration, &*use};
    }
  }
  return std::nullopt;
}

json definition(Workspace& workspace, const json& parameters) {
  const auto mention = mention_at(workspace, parameters);
  return mention ? mention->root->files.location(mention->declaration->place) : json();
}

json references(Workspace& workspace, const json& parameters) {
  json locations = json::array();
  const auto mention = mention_at(workspace, parameters);
  if (!mention) return locations;
  Occurrences all(workspace, *mention->declaration);
  if (const Location& own = mention->declaration->place;
      !parameters.at("context").value("includeDeclaration", false))
    all.places.erase({own.file, own.range.begin.offset});
  for (const auto& [files, place] : all.places | std::views::values)
    locations.push_back(files->location(*place));
  return locations;
}

json prepare_rename(Workspace& workspace, const json& parameters) {
  const Mention mention = renamable_at(workspace, parameters);
  return mention.root->files.location(*mention.place).at("range");
}

json rename(Workspace& workspace, const json& parameters) {
  std::string name = parameters.at("newName");
  if (name.size() > 2 && name.starts_with('`') && name.ends_with('`'))
    name = name.substr(1, name.size() - 2);
  if (name.empty() || name.find_first_of("`\r\n") != std::string::npos)
    refuse("A name is one line, with no backtick in it.");
  const std::string spelled = spell_name(name);
  const Occurrences all(workspace, *renamable_at(workspace, parameters).declaration);
  for (const Document* const root : all.roots) check_rename(*root, all, spelled);
  json changes = json::object();
  for (const auto& [files, place] : all.places | std::views::values)
    changes[files->uri(place->file)].push_back(
        {{"range", files->location(*place).at("range")}, {"newText", spelled}});
  return {{"changes", changes}};
}

json completion(Workspace& workspace, const json& parameters) {
  constexpr int keyword_icon = 14;
  constexpr int function_icon = 3;
  const std::string file = file_in(parameters);
  const std::size_t offset = workspace.buffers().text(file).offset_of(parameters.at("position"));
  json items = json::array();
  const std::vector<Document*> roots = workspace.roots_of(file);
  if (roots.empty() || file.ends_with(".uvl") || roots.front()->options.kind == InputKind::uvl)
    return items;
  std::set<std::string_view> listed;
  for (const Declaration& each : roots.front()->analysis.declarations) {
    const bool is_here = each.place.file == file;
    const bool is_in_sight = each.kind == Kind::local
                                 ? is_here && covers(each.statement, offset)
                                 : !is_here || each.place.range.end.offset < offset;
    if (is_in_sight && listed.insert(each.name).second)
      items.push_back({{"label", spell_name(each.name)},
                       {"filterText", each.name},
                       {"kind", icons_of(each).completion},
                       {"detail", icons_of(each).words}});
  }
  const Vocabulary words = vocabulary();
  for (const std::string_view word : words.functions)
    items.push_back({{"label", word}, {"kind", function_icon}});
  for (const std::string_view word : words.keywords)
    items.push_back({{"label", word}, {"kind", keyword_icon}});
  return items;
}

json outline(Workspace& workspace, const json& parameters) {
  const std::string file = file_in(parameters);
  json symbols = json::array();
  const std::vector<Document*> roots = workspace.roots_of(file);
  if (roots.empty()) return symbols;
  const Text& text = roots.front()->files.text(file);
  for (const Declaration& each : roots.front()->analysis.declarations) {
    if (each.place.file != file || each.kind == Kind::local) continue;
    // Several variables share a statement, and an editor would nest them.
    const bool is_whole = each.kind != Kind::variable && each.kind != Kind::member;
    json symbol{{"name", spell_name(each.name)},
                {"detail", icons_of(each).words},
                {"kind", icons_of(each).symbol},
                {"range", text.range_of(is_whole ? each.statement : each.place.range)},
                {"selectionRange", text.range_of(each.place.range)}};
    (each.kind == Kind::member && !symbols.empty() ? symbols.back()["children"] : symbols)
        .push_back(std::move(symbol));
  }
  return symbols;
}

json code_actions(Workspace& workspace, const json& parameters) {
  const std::string file = file_in(parameters);
  const json& first = parameters.at("range").at("start").at("line");
  const json& last = parameters.at("range").at("end").at("line");
  json actions = json::array();
  if (!workspace.marks().contains(file)) return actions;
  for (const json& mark : workspace.marks().at(file)) {
    const json& range = mark.at("range");
    if (!mark.contains("data") || last < range.at("start").at("line") ||
        range.at("end").at("line") < first)
      continue;
    const std::string fix = mark.at("data").at("fix");
    json changes;
    changes[workspace.buffers().uri(file)].push_back({{"range", range}, {"newText", fix}});
    actions.push_back({{"title", "Write " + fix},
                       {"kind", "quickfix"},
                       {"isPreferred", true},
                       {"diagnostics", json::array({mark})},
                       {"edit", {{"changes", changes}}}});
  }
  return actions;
}

}  // namespace tsat::cli::lsp
