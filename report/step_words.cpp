#include "report/step_words.hpp"

namespace tsat::report {

void StepWords::skip(const Step& step) {
  if (step.kind == Step::Kind::suppose) cases_.push_back(step.literal);
  if (step.kind == Step::Kind::clash && !cases_.empty()) cases_.pop_back();
  just_said_.reset();
}

void StepWords::tell(const Step& step, const std::function<void(const StepRow&)>& visit) {
  if (step.kind == Step::Kind::clash) {
    visit(clash(step));
    if (cases_.empty()) return;
    const Literal opposite = ~cases_.back();
    cases_.pop_back();
    visit({StepRow::Kind::conclusion, depth(), Phrase("so ").add(explanation_.statement(opposite)),
           Phrase("as the opposite fails", Ink::faint)});
    just_said_ = opposite;
    return;
  }
  if (step.kind == Step::Kind::suppose) {
    visit({StepRow::Kind::suppose,
           depth(),
           Phrase("suppose ", Ink::warning).add(explanation_.statement(step.literal)),
           {}});
    cases_.push_back(step.literal);
  } else {
    visit(derivation(step));
  }
  just_said_ = step.literal;
}

// ", since a is true and b is false"
Phrase StepWords::since(std::span<const Literal> premises, const char* lead) const {
  constexpr std::size_t most = 4;
  std::vector<Phrase> parts;
  for (const Literal premise :
       premises.first(premises.size() > most ? most - 1 : premises.size())) {
    parts.emplace_back(explanation_.statement(premise).text(), Ink::faint);
  }
  if (premises.size() > most)
    parts.emplace_back(counted(premises.size() - parts.size(), "more value") + " from above",
                       Ink::faint);
  Phrase phrase;
  for (const Phrase& part : parts) {
    const char* const joiner = &part == &parts.back() ? " and " : ", ";
    phrase.add(&part == &parts.front() ? lead : joiner, Ink::faint).add(part);
  }
  return phrase;
}

StepRow StepWords::derivation(const Step& step) const {
  const auto premises = explanation_.premises(step);
  StepRow row{StepRow::Kind::derive, depth(), Phrase(premises.empty() ? "" : "so "),
              Phrase("by ", Ink::faint), step.by};
  row.claim.add(explanation_.statement(step.literal));
  row.grounds.add(cite_(step.by), Ink::reference);
  if (premises.size() != 1 || premises.front() != just_said_) row.grounds.add(since(premises));
  return row;
}

StepRow StepWords::clash(const Step& step) const {
  // The constraint is said to need the opposite of what the reader has just been told.
  std::vector<Literal> premises(explanation_.premises(step).begin(),
                                explanation_.premises(step).end());
  std::ranges::stable_partition(premises, [&](Literal premise) { return premise != just_said_; });
  StepRow row{
      StepRow::Kind::clash, depth(), Phrase(premises.empty() ? "" : "but ", Ink::bad), {}, step.by};
  if (step.by == runtime::background) {
    if (!premises.empty() && premises.back() == just_said_) premises.pop_back();
    row.claim.add("that cannot be").add(since(premises));
    return row;
  }
  row.claim.add(cite_(step.by), Ink::reference);
  if (premises.empty()) {
    row.claim.add(" is false whatever the variables are");
    return row;
  }
  // It needs a bound itself, and not just the opposite of the one that was reached.
  const Names& names = explanation_.program().names;
  const auto is_on_same_variable = [&](Literal premise) {
    return !explanation_.is_goal(premise) && names.declared(premise.variable()).first ==
                                                 names.declared(step.literal.variable()).first;
  };
  if (step.has_literal() && names.declared(step.literal.variable()).domain != nullptr &&
      std::ranges::count_if(premises, is_on_same_variable) == 1) {
    const auto opposed = std::ranges::stable_partition(premises, std::not_fn(is_on_same_variable));
    row.claim.add(" needs ")
        .add(explanation_.statement(step.literal, Mood::needed))
        .add(since({premises.begin(), opposed.begin()}));
    if (opposed.front() != just_said_) row.claim.add(since(opposed, ", while "));
    return row;
  }
  // The opposite of a bound would pass for the bound that is needed.
  if (!explanation_.is_goal(premises.back()) &&
      names.declared(premises.back().variable()).is_integer()) {
    row.claim.add(" rules out ").add(explanation_.statement(premises.back()));
  } else {
    row.claim.add(" needs ").add(explanation_.statement(~premises.back(), Mood::needed));
  }
  row.claim.add(since(std::span(premises).first(premises.size() - 1)));
  return row;
}

}  // namespace tsat::report
