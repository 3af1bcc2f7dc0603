#include "report/sum_parts.hpp"

#include <fmt/format.h>

namespace tsat::report {

using runtime::Quantity;

std::string spell_term(const Program& program, const Sum::Term& term, Quoting quoting) {
  const Names& names = program.names;
  if (term.kind == Quantity::Kind::integer)
    return names.spell(names.declared(term.literals.front().variable()), quoting);
  std::string text;
  for (const Literal literal : term.literals) {
    if (!text.empty()) text += term.kind == Quantity::Kind::any ? " | " : " & ";
    text += names.spell(literal, quoting);
  }
  return text;
}

void for_each_part(const Program& program, const Sum& sum, Quoting quoting,
                   const std::function<void(const SpelledPart&)>& visit) {
  std::vector<std::string> spellings;
  spellings.reserve(sum.terms.size());
  for (const Sum::Term& term : sum.terms) spellings.push_back(spell_term(program, term, quoting));
  for (const Sum::Part& part : sum.parts) {
    SpelledPart spelled{part.by, part.times, {}, part.at_least};
    for (const auto& [term, coefficient] : part.terms)
      spelled.terms.emplace_back(spellings[index(term)], coefficient);
    // If n of some literals hold, then n is at most 1 more than the pairs of them that hold.
    for (const auto& [first, second, by] : part.exclusions) {
      std::string both = spell_term(program, {Quantity::Kind::all, {first, second}}, quoting);
      visit({by, part.times, {{both, -1}}, 0});
      spelled.terms.emplace_back(std::move(both), 1);
    }
    visit(spelled);
  }
}

Totals totals_of(const Sum& sum) {
  Totals totals;
  for (const Sum::Part& part : sum.parts)
    (part.at_least > 0 ? totals.needed : totals.possible) +=
        static_cast<std::size_t>(std::abs(part.times * part.at_least));
  return totals;
}

std::string totals_in_words(const Sum& sum) {
  const auto [needed, possible] = totals_of(sum);
  const auto are = [](std::size_t number) {
    return grouped(number) + (number == 1 ? " is" : " are");
  };
  if (possible == 0)
    return fmt::format("together these say that 0 is at least {}", grouped(needed));
  return fmt::format("{} needed, but at most {} possible", are(needed), are(possible));
}

}  // namespace tsat::report
