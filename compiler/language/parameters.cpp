#include "compiler/language/parameters.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/data/data_file.hpp"
#include "compiler/data/json_data.hpp"
#include "compiler/suggestion.hpp"
#include "grammar/tsat/parser.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {

void Parameters::check_unread(const std::string& name) const {
  if (declared_.contains(name)) {
    throw UnplacedError(fmt::format("the parameter `{}` has been read already", abridged(name)),
                        "set it before adding the input that declares it");
  }
}

void Parameters::define(const std::string& name, const std::string& expression) {
  const std::string normal = sources::is_utf8(name) ? sources::to_nfc(name) : name;
  check_unread(normal);
  const bool is_literal = expression == "true" || expression == "false" || expression == "null";
  const bool is_bare_word =
      !is_literal && !expression.empty() && sources::name_length(expression) == expression.size();
  definitions_[normal] =
      std::make_shared<Source>(option("Builder::define", {name}),
                               is_bare_word ? grammar::spell_string(expression) : expression);
}

void Parameters::add_data(const SourcePtr& source, std::string name, const SizeLimit& limit,
                          Control& control) {
  if (name.empty() && is_table_name(source->name())) {
    name = std::filesystem::path(source->name()).filename();
    name.resize(name.find('.', 1));
  }
  if (!name.empty()) {
    if (sources::is_utf8(name)) name = sources::to_nfc(name);
    check_unread(name);
    data_[name] = {read_data(source, limit, control), source->name(), true};
    return;
  }
  const Source& json = *source;
  const ObjectPtr object = read_json_object(json, limit, control);
  for (std::size_t i = 0; i < object->keys->size(); ++i) {
    const std::string key = plain_text(object->keys->at(i));
    check_unread(key);
    data_[key] = {object->values->at(i), json.name()};
  }
}

std::variant<std::monostate, SourcePtr, Value> Parameters::claim(std::string_view name) {
  declared_.emplace(name);
  if (const auto definition = definitions_.find(name); definition != definitions_.end())
    return definition->second;
  if (const auto datum = data_.find(name); datum != data_.end()) return datum->second.value;
  return std::monostate();
}

std::string Parameters::hint_for(std::string_view name) const {
  Suggestion suggestion(name);
  std::string known;
  for (const std::string& declared : declared_) {
    suggestion.consider(declared);
    known.append(known.empty() ? "" : ", ").append(declared);
  }
  return suggestion.hint(known.empty() ? "the model declares no `param`"
                                       : "the parameters are " + abridged(known));
}

// An unused key is an error where the run would not be what its author meant.
std::optional<UnplacedError> Parameters::mistake_in(const std::string& key, const Datum& datum,
                                                    const Names& names) const {
  if (datum.is_whole_file) {
    return UnplacedError(
        fmt::format("there is no parameter `{}` for this file to set", abridged(key)),
        fmt::format("name one, as in `{}`; {}",
                    option("Builder::add_data_file",
                           {datum.file.find(' ') == std::string::npos ? "NAME=" + datum.file
                                                                      : "NAME=FILE"}),
                    hint_for(key)));
  }
  const auto symbol = names.find(key);
  const bool is_answer = key == "solution" && data_.contains("status");
  if (is_answer || (symbol && symbol->kind < Symbol::Kind::constant)) {
    return UnplacedError(
        is_answer ? "this is a solution, but data sets only parameters"
                  : fmt::format("`{}` is a variable, but data sets only parameters", abridged(key)),
        fmt::format("fix the variables with `{}`, or test them with `{}`",
                    option("Builder::add_given", {datum.file}),
                    option("Model::check_file", {datum.file})));
  }
  Suggestion suggestion(key);
  for (const std::string& declared : declared_) {
    if (!definitions_.contains(declared) && !data_.contains(declared))
      suggestion.consider(declared);
  }
  if (suggestion.best().empty()) return std::nullopt;
  return UnplacedError(
      fmt::format("no parameter uses the key `{}`, and `{}` is left at its default", abridged(key),
                  suggestion.best()),
      suggestion.hint() + " If not, set that one too");
}

std::vector<Diagnostic> Parameters::check_all_claimed(const Names& names) const {
  std::vector<Diagnostic> errors;
  for (const auto& [name, source] : definitions_) {
    if (!declared_.contains(name))
      errors.push_back(file_error(source->name(), fmt::format("there is no parameter `{}`", name),
                                  hint_for(name))
                           .as(ErrorKind::name));
  }
  std::vector<Diagnostic> warnings;
  for (const auto& [key, datum] : data_) {
    if (declared_.contains(key) || errors.size() >= grammar::most_errors) continue;
    if (const auto mistake = mistake_in(key, datum, names)) {
      errors.push_back(file_error(datum.file, mistake->message, mistake->hint).as(ErrorKind::name));
    } else if (warnings.size() < grammar::most_errors) {
      warnings.push_back(file_error(datum.file,
                                    fmt::format("no parameter uses the key `{}`", abridged(key)),
                                    hint_for(key))
                             .as(ErrorKind::name));
      warnings.back().is_warning = true;
    }
  }
  if (!errors.empty()) throw InputError(std::move(errors));
  return warnings;
}

}  // namespace tsat::compiler
