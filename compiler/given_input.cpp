#include "compiler/given_input.hpp"

#include "compiler/clause_text.hpp"
#include "compiler/configuration.hpp"
#include "compiler/logic/lowering.hpp"

namespace tsat::compiler {
namespace {

struct GivenOrigins final : Origins {
  explicit GivenOrigins(Configuration read) : given(std::move(read)) {}

  void describe(const OriginQuery& query) const override {
    for (const ConstraintId id : query.ids) {
      const Configuration::Entry& entry = given.entries[index(id) - index(query.first)];
      Origin origin;
      origin.file = given.file;
      origin.position = entry.place;
      if (query.detail >= Detail::words)
        origin.text = query.program.names.spell(
            {entry.variable, Relation::equal, entry.position.value_or(0)});
      if (query.detail == Detail::flat) {
        origin.flat = spell_statement(std::nullopt, origin.text);
        origin.flat_variables = {entry.variable.first};
      }
      query.visit(id, origin);
    }
  }

  Configuration given;
};

}  // namespace

void add_given(ProgramBuilder& builder, const Source& json) {
  const auto& origins = builder.begin_input<GivenOrigins>(
      json.name(), read_configuration(builder.names(), json, Fit::exact, builder.control()));
  builder.program().inputs.back().has_statements = false;
  Circuit circuit;
  Lowering lowering(circuit, builder.names(), builder.writer());
  for (const Configuration::Entry& entry : origins.given.entries) {
    lowering.lower(circuit.has_value(entry.variable, entry.position.value_or(0)));
    circuit.truncate(0);
  }
}

}  // namespace tsat::compiler
