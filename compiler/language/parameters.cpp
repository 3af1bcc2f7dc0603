#include "compiler/language/parameters.hpp"

#include <fmt/format.h>

#include "compiler/language/json_data.hpp"
#include "compiler/suggestion.hpp"
#include "grammar/tsat/parser.hpp"
#include "grammar/unicode.hpp"

namespace tsat::compiler {

void Parameters::define(const std::string& name, const std::string& expression) {
  const bool is_literal = expression == "true" || expression == "false" || expression == "null";
  const bool is_bare_word =
      !is_literal && !expression.empty() && grammar::name_length(expression) == expression.size();
  definitions_[grammar::is_utf8(name) ? grammar::to_nfc(name) : name] = std::make_shared<Source>(
      "-D " + name, is_bare_word ? grammar::spell_string(expression) : expression);
}

void Parameters::add_data(const Source& json, const SizeLimit& limit, Control& control) {
  const ObjectPtr object = read_json_object(json, limit, control);
  for (std::size_t i = 0; i < object->keys->size(); ++i)
    data_[plain_text(object->keys->at(i))] = {object->values->at(i), json.name()};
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

std::vector<Diagnostic> Parameters::check_all_claimed() const {
  std::vector<Diagnostic> errors;
  for (const auto& [name, source] : definitions_) {
    if (!declared_.contains(name))
      errors.push_back(file_error(source->name(), fmt::format("there is no parameter `{}`", name),
                                  hint_for(name)));
  }
  if (!errors.empty()) throw InputError(std::move(errors));

  std::vector<Diagnostic> warnings;
  for (const auto& [name, datum] : data_) {
    if (declared_.contains(name) || warnings.size() == grammar::most_errors) continue;
    warnings.push_back(file_error(
        datum.file, fmt::format("no parameter uses the key `{}`", abridged(name)), hint_for(name)));
    warnings.back().is_warning = true;
  }
  return warnings;
}

}  // namespace tsat::compiler
