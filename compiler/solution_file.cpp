#include "compiler/solution_file.hpp"

#include <fmt/format.h>

#include <charconv>

#include "compiler/language/indexing.hpp"
#include "compiler/language/json_data.hpp"
#include "compiler/language/type_errors.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {
namespace {

class SolutionReader {
 public:
  SolutionReader(const Program& program, const Source& json)
      : names_(program.names),
        json_(json),
        values_(names_.first_values(program.formula.variables())),
        missing_(names_.count()) {}

  Configuration run(const Object& solution) {
    for_each_field(solution, "$", [&](const std::string& name) { return top_level(name); });
    if (!errors_.empty()) throw InputError(std::move(errors_));
    names_.derive_equalities(values_);
    return {std::move(values_), missing_};
  }

 private:
  Value top_level(const std::string& name) const {
    const auto symbol = names_.find(name);
    if (symbol && symbol->kind <= Symbol::Kind::valued)
      return value_of(names_.declared(Variable{symbol->number}));
    if (symbol && symbol->kind == Symbol::Kind::array)
      return Slice{ArrayId{symbol->number}, 0, names_.array(ArrayId{symbol->number}).first};
    Suggestion suggestion(name);
    if (!symbol) names_.offer_to(suggestion);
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
  void for_each_field(const Object& object, const std::string& path,
                      const std::function<Value(const std::string&)>& find) {
    for (std::size_t i = 0; i < object.keys->size() && errors_.size() < grammar::most_errors; ++i) {
      const std::string key = plain_text(object.keys->at(i));
      try {
        assign(find(key), object.values->at(i), path, key);
      } catch (const UnplacedError& error) {
        errors_.push_back(file_error(
            json_.name(), fmt::format("at {}.{}: {}", path, abridged(key), error.message),
            error.hint));
      }
    }
  }

  void assign(const Value& target, const Value& given, const std::string& path,
              const std::string& key) {
    if (const auto* const slice = std::get_if<Slice>(&target)) {
      if (type_of(given) != Type::object)
        wrong_type("an object with the array's indices as keys", given);
      for_each_field(*std::get<ObjectPtr>(given), path + "." + key,
                     [&](const std::string& inner) { return part(*slice, inner); });
      return;
    }
    --missing_;
    if (const auto* const variable = std::get_if<Declared>(&target)) {
      const List& domain = *variable->domain->values();
      const auto position = domain.find(given);
      if (!position)
        wrong_type("a value of its domain", given, hint_for_key(domain, given, "its values are"));
      variable->assign(*position, values_);
      return;
    }
    if (type_of(given) != Type::boolean) wrong_type("true or false", given);
    if (std::get<Term>(given).is(true)) values_.make_true(std::get<Term>(target).literal());
  }
  // NOLINTEND(misc-no-recursion)

  const Names& names_;
  const Source& json_;
  runtime::Assignment values_;
  std::size_t missing_;
  std::vector<Diagnostic> errors_;
};

}  // namespace

Configuration read_solution(const Program& program, const Source& json, Control& control) {
  ObjectPtr object = read_json_object(json, SizeLimit(SizeLimit::highest), control);
  const auto field = [&](const char* key) {
    const auto position = object->keys->find(make_string(key));
    return position ? object->values->at(*position) : Value();
  };
  // A variable may be called `status` too, but an answer has a `solution` beside it.
  const auto own = program.names.find("status");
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
  return SolutionReader(program, json).run(*object);
}

}  // namespace tsat::compiler
