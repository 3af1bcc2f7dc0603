#include "compiler/configuration.hpp"

#include <fmt/format.h>

#include <charconv>

#include "compiler/data/data_file.hpp"
#include "compiler/data/json_data.hpp"
#include "compiler/language/indexing.hpp"
#include "compiler/language/type_errors.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {
namespace {

class ConfigurationReader {
 public:
  ConfigurationReader(const Names& names, const Source& json, Fit fit)
      : names_(names), json_(json), fit_(fit), locator_(json) {}

  Configuration run(const Object& solution) && {
    read_.file = json_.name();
    for_each_field(solution, [&](const std::string& name) { return top_level(name); });
    if (!errors_.empty()) throw InputError(std::move(errors_));
    if (read_.entries.empty() && read_.strangers > 0) {
      throw InputError(
          file_error(json_.name(), "the model has none of this file's variables",
                     "give a solution that `" + option("Model::solve") + "` wrote as JSON"));
    }
    return std::move(read_);
  }

 private:
  Value top_level(const std::string& name) const {
    const auto symbol = names_.find(name);
    if (symbol && symbol->kind <= Symbol::Kind::valued)
      return value_of(names_.declared(Variable{symbol->number}));
    if (symbol && symbol->kind == Symbol::Kind::array)
      return Slice{ArrayId{symbol->number}, 0, names_.array(ArrayId{symbol->number}).first};
    Suggestion suggestion(name);
    if (!symbol && fit_ == Fit::exact) names_.offer_to(suggestion);
    throw UnplacedError(
        fmt::format("the model has no variable `{}`", abridged(name)),
        name.ends_with(']') ? R"(arrays nest by index: {"x": {"1": true}})" : suggestion.hint());
  }

  // JSON's keys are strings, even where an array's indices are integers.
  Value part(Slice slice, const std::string& key) const {
    const bool is_numbered =
        names_.array(slice.array).dimensions[slice.depth].keys->shape().types ==
        type_bit(Type::integer);
    std::int64_t number = 0;
    std::from_chars(key.data(), key.data() + key.size(), number);
    return element_of(
        slice, is_numbered && std::to_string(number) == key ? Value(number) : make_string(key),
        names_);
  }

  // NOLINTBEGIN(misc-no-recursion): JSON nests no deeper than `grammar::deepest_nesting`
  void for_each_field(const Object& object, const std::function<Value(const std::string&)>& find) {
    for (std::size_t i = 0; i < object.keys->size() && errors_.size() < grammar::most_errors; ++i) {
      const Value given = object.values->at(i);
      try {
        assign(find(plain_text(object.keys->at(i))), given, object.places[i]);
      } catch (const UnplacedError& error) {
        if (fit_ == Fit::loose) {
          read_.strangers += values_in(given);
        } else {
          errors_.push_back(
              error_at(json_, object.places[i], error.message, error.hint).as(ErrorKind::value));
        }
      }
    }
  }

  static std::size_t values_in(const Value& given) {
    const auto* const object = std::get_if<ObjectPtr>(&given);
    std::size_t count = object == nullptr ? 1 : 0;
    for (std::size_t i = 0; object != nullptr && i < (*object)->values->size(); ++i)
      count += values_in((*object)->values->at(i));
    return count;
  }

  void assign(const Value& target, const Value& given, Span key) {
    if (type_of(given) == Type::null) return;
    if (const auto* const slice = std::get_if<Slice>(&target)) {
      if (type_of(given) != Type::object)
        wrong_type("an object with the array's indices as keys", given);
      for_each_field(*std::get<ObjectPtr>(given),
                     [&](const std::string& inner) { return part(*slice, inner); });
      return;
    }
    const auto* const valued = std::get_if<Declared>(&target);
    const Declared variable =
        valued != nullptr ? *valued : Declared{std::get<Term>(target).literal().variable()};
    read_.entries.push_back(
        {variable, position_of(variable, given), given, locator_.locate(key.begin)});
  }
  // NOLINTEND(misc-no-recursion)

  std::optional<std::size_t> position_of(Declared variable, const Value& given) const {
    if (variable.domain == nullptr) {
      if (type_of(given) != Type::boolean) wrong_type("true or false", given);
      return std::get<Term>(given).is(true) ? 1 : 0;
    }
    const List& domain = *variable.domain->values();
    const auto position = domain.find(given);
    const bool was_a_value = type_of(given) == Type::integer || type_of(given) == Type::string;
    if (!position && (fit_ == Fit::exact || !was_a_value))
      wrong_type("a value of its domain", given, hint_for_key(domain, given, "its values are"));
    return position;
  }

  const Names& names_;
  const Source& json_;
  Fit fit_;
  sources::Locator locator_;
  Configuration read_;
  std::vector<Diagnostic> errors_;
};

}  // namespace

runtime::Assignment Configuration::values(const Program& program) const {
  runtime::Assignment all = program.names.first_values(program.formula.variables());
  for (const Entry& entry : entries) entry.variable.assign(entry.position.value_or(0), all);
  program.names.derive_equalities(all);
  return all;
}

Configuration read_configuration(const Names& names, const Source& json, Fit fit,
                                 Control& control) {
  if (is_table_name(json.name()))
    throw InputError(file_error(json.name(), "a solution is read from JSON, not from CSV",
                                "keep each solution as JSON too"));
  ObjectPtr object =
      read_json_object(json, SizeLimit(SizeLimit::highest), control, KeyPlaces::kept);
  const auto field = [&](const char* key) {
    const auto position = object->keys->find(make_string(key));
    return position ? object->values->at(*position) : Value();
  };
  // A variable may be called `status` too, but an answer has a `solution` beside it.
  const auto own = names.find("status");
  const bool is_variable =
      own && own->kind == Symbol::Kind::valued &&
      (type_of(field("solution")) != Type::object || !object->keys->find(make_string("refused")));
  if (const Value status = field("status"); type_of(status) == Type::string && !is_variable) {
    const Value solution = field("solution");
    if (type_of(solution) != Type::object) {
      throw InputError(file_error(
          json.name(),
          fmt::format("this answer has no solution: its status is {}", source_text(status, 40))));
    }
    object = std::get<ObjectPtr>(solution);
  }
  return ConfigurationReader(names, json, fit).run(*object);
}

}  // namespace tsat::compiler
