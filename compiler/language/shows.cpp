#include "compiler/language/shows.hpp"

#include <fmt/format.h>

#include "compiler/language/indexing.hpp"
#include "compiler/language/type_errors.hpp"

namespace tsat::compiler {
namespace {

Value single_value(Evaluator& evaluator, const Node& expression) {
  Value value = evaluator.value(expression);
  const Type type = type_of(value);
  if (type == Type::list || type == Type::object || type == Type::array ||
      type == Type::odd_number) {
    evaluator.at(expression, [&] {
      wrong_type("a single value to show", value, "give it indices: `show name[i in …] = …`");
    });
  }
  return value;
}

void derive_array(ProgramBuilder& builder, Evaluator& evaluator, const Node& header,
                  const Node& expression, Show& show) {
  Array shape{.name = show.name, .dimensions = {}};
  for (const Node& binding : evaluator.tree().children(header)) {
    const Node& keys = evaluator.tree().child(binding, 1);
    shape.dimensions.push_back({evaluator.at(
        keys, [&] { return dimension_keys(evaluator.value(keys), builder.limit()); })});
  }
  evaluator.at(header, [&] { builder.lay_out(shape); });
  show.dimensions = std::move(shape.dimensions);
  evaluator.for_each_pass(header,
                          [&] { show.values.push_back(single_value(evaluator, expression)); });
}

}  // namespace

void add_show(ProgramBuilder& builder, Evaluator& evaluator, const Node& item) {
  const auto parts = evaluator.tree().children(item);
  Program& program = builder.program();
  Show show{std::string(evaluator.tree().text(parts.front()))};
  if (std::ranges::count(program.shows, show.name, &Show::name) > 0)
    evaluator.fail(parts.front(),
                   UnplacedError(fmt::format("`{}` is shown already", abridged(show.name))));
  const Meaning meaning = evaluator.meaning(parts.front());
  show.is_derived = parts.size() > 1 || meaning.kind == Meaning::Kind::constant;
  if (parts.size() == 3) {
    derive_array(builder, evaluator, parts[1], parts[2], show);
  } else if (parts.size() == 1 && meaning.kind == Meaning::Kind::array) {
    show.array = ArrayId{meaning.number};
  } else {
    show.values.push_back(single_value(evaluator, parts.back()));
  }
  program.circuit.keep_all();
  program.shows.push_back(std::move(show));
}

}  // namespace tsat::compiler
