#include "compiler/logic/definitions.hpp"

#include "runtime/encoding/cardinality.hpp"

namespace tsat::compiler {

using runtime::Definition;

void define_domain(ClauseWriter writer, Declared variable) {
  writer.begin_definition();
  if (variable.is_choice()) {
    std::vector<Literal> values;
    values.reserve(variable.bits());
    for (std::size_t p = 0; p < variable.bits(); ++p) values.push_back(variable.bit(p));
    writer.add({}, values);
    if (values.size() > 1) encode_at_most(writer, {}, values, 1);
  } else {
    if (variable.domain->size() == 1) writer.add({~variable.bit(0)});
    for (std::size_t p = 1; p < variable.bits(); ++p) {
      writer.control().tick();
      writer.add({~variable.bit(p), variable.bit(p - 1)});
    }
  }
  writer.end_definition({variable.is_choice() ? Definition::Kind::choice : Definition::Kind::ladder,
                         variable.first, static_cast<std::uint32_t>(variable.bits()),
                         none<Variable>, variable.domain});
}

void define_equality(ClauseWriter writer, Literal equality, Literal bound) {
  const Literal next(id_at<Variable>(index(bound.variable()) + 1));
  writer.begin_definition();
  writer.add({~equality, bound});
  writer.add({~equality, ~next});
  writer.add({~bound, next, equality});
  writer.end_definition({Definition::Kind::equality, equality.variable(), 1, bound.variable()});
}

}  // namespace tsat::compiler
