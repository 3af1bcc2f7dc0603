#include "compiler/puzzles/katu_input.hpp"

#include <fmt/format.h>

#include "compiler/clause_text.hpp"
#include "compiler/numbered_variables.hpp"

namespace tsat::compiler {
namespace {

using grammar::KatuEquation;

// With p for "a equals c" and q for "b equals c":
//   AND 1, OR 0   p, and q
//   AND 0, OR 1   p | q
//   XOR           a | q, and !a | !q
// It picks by index, since a branch on the operator would be mispredicted.
void add_clauses(Formula& formula, const KatuEquation& equation) {
  const Literal a(id_at<Variable>(equation.a));
  const Literal p(a.variable(), !equation.result);
  const Literal q(id_at<Variable>(equation.b), !equation.result);
  const std::array firsts{p, p, q, a, ~a};
  const std::array seconds{q, p, q, q, ~q};
  // By operator, and then by result.
  static constexpr std::array<std::uint8_t, 6> start_for{0, 1, 1, 0, 3, 3};
  const std::size_t start =
      start_for[2 * index(equation.op) + static_cast<std::uint32_t>(equation.result)];
  formula.add_pair(firsts[start], seconds[start]);
  formula.add_pair_if(start != 0, firsts[start + 1], seconds[start + 1]);
}

std::string spell_equation(const KatuEquation& equation) {
  constexpr std::array operators{"AND", "OR", "XOR"};
  return fmt::format("x{} {} x{} = {:d}", equation.a, operators.at(index(equation.op)), equation.b,
                     equation.result);
}

struct KatuOrigins final : Origins {
  KatuOrigins(SourcePtr file, const grammar::KatuHeader& first_line, Position place)
      : source(std::move(file)), header(first_line), start(place) {}

  void describe(const OriginQuery& query) const override {
    sources::Locator locator(*source, header.span.begin, start);
    Checkpoints::Checkpoint cursor{};
    for (const ConstraintId id : query.ids) {
      query.control.tick();
      checkpoints.skip_towards(id, cursor);
      grammar::KatuReader reader(*source, cursor.offset);
      KatuEquation equation;
      for (std::size_t next = index(cursor.next); next <= index(id); ++next)
        equation = reader.read_equation(header, 0);
      cursor = {id_at<ConstraintId>(index(id) + 1), reader.offset()};

      Origin origin;
      origin.file = source->name();
      if (query.program.inputs.front().origins.get() == this)
        origin.citation = Origin::Citation::line;
      origin.position = locator.locate(equation.begin);
      if (query.detail >= Detail::words) origin.text = spell_equation(equation);
      if (query.detail == Detail::flat) {
        origin.flat = spell_statement(fmt::format("line {}: {}", origin.position.line, origin.text),
                                      spell_clauses(query.program, id));
      }
      query.visit(id, origin);
    }
  }

  std::optional<Claim> claim(const Program& program, Literal literal) const override {
    if (index(literal.variable()) < first_variable || index(literal.variable()) >= end_variable)
      return std::nullopt;
    return Claim{"", program.names.spell(Literal(literal.variable())),
                 literal.negative() ? "0" : "1"};
  }

  std::size_t first_variable = 0;
  std::size_t end_variable = 0;
  SourcePtr source;
  grammar::KatuHeader header;
  Position start;
  Checkpoints checkpoints;
};

}  // namespace

void add_katu_case(ProgramBuilder& builder, const SourcePtr& source, grammar::KatuReader& reader,
                   const grammar::KatuHeader& header, Position start) {
  auto& origins = builder.begin_input<KatuOrigins>(source->name(), source, header, start);
  origins.first_variable = builder.formula().user_variables();
  located(*source, header.span, [&] {
    builder.limit().check(0, header.variables, "variables");
    builder.check_clauses(header.equations);
    Formula& formula = builder.formula();
    constexpr std::size_t shortest_line = 9;
    formula.reserve_pairs(
        2 * std::min<std::uint64_t>(header.equations,
                                    (source->size() - header.span.end) / shortest_line));
    for (std::uint64_t done = 0; done < header.equations; ++done) {
      builder.control().tick();
      origins.checkpoints.offer(formula.constraints(), reader.offset());
      add_clauses(formula, reader.read_equation(header, done));
      formula.end_constraint();
    }
    builder.check_room();
    bind_variables(builder, {.first_number = 0, .count = header.variables});
    origins.end_variable = formula.user_variables();
  });
}

}  // namespace tsat::compiler
