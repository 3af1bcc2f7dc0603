#pragma once

#include "report/answer.hpp"

namespace tsat::report {

using runtime::Sum;

/// An inequality that follows from one constraint, from logic or from the supposition.
struct SpelledPart {
  ConstraintId by;
  std::int64_t times;
  std::vector<std::pair<std::string, std::int64_t>> terms;
  std::int64_t at_least;
};

/// "start[dig]", "shift[ann, 2] != off", "a | b"
std::string spell_term(const Program& program, const Sum::Term& term, Quoting quoting);

/// Visits the parts of a sum. One that rests on exclusions comes as one for each, and one by logic.
void for_each_part(const Program& program, const Sum& sum, Quoting quoting,
                   const std::function<void(const SpelledPart&)>& visit);

struct Totals {
  std::size_t needed = 0;
  std::size_t possible = 0;
};

Totals totals_of(const Sum& sum);
/// "21 are needed, but at most 20 are possible"
std::string totals_in_words(const Sum& sum);

}  // namespace tsat::report
