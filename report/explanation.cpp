#include "report/explanation.hpp"

#include <fmt/format.h>

namespace tsat::report {

KnownOrigins origins_cited(const Program& program, std::span<const runtime::Drop> drops,
                           Control& control) {
  Constraints cited;
  for (const runtime::Drop& drop : drops)
    cited.insert(cited.end(), drop.conflict.constraints.begin(), drop.conflict.constraints.end());
  std::ranges::sort(cited);
  cited.erase(std::unique(cited.begin(), cited.end()), cited.end());
  KnownOrigins known;
  program.describe(
      Role::constraint, cited, Detail::words, control,
      [&](ConstraintId id, const Origin& origin) { known.emplace_hint(known.end(), id, origin); });
  return known;
}

std::size_t Explanation::place_of(ConstraintId id) const {
  const auto all = constraints();
  // A conflict of millions is often the whole model, where the id is the place.
  if (index(id) < all.size() && all[index(id)] == id) return index(id);
  return static_cast<std::size_t>(std::ranges::lower_bound(all, id) - all.begin());
}

void Explanation::describe(std::span<const ConstraintId> ids, Detail detail,
                           const std::function<void(ConstraintId, const Origin&)>& visit) const {
  if (known_ != nullptr) {
    for (const ConstraintId id : ids) visit(id, known_->at(id));
    return;
  }
  const std::size_t own = program_.formula.constraints();
  const auto first_assumed = std::ranges::lower_bound(ids, id_at<ConstraintId>(own));
  program_.describe(Role::constraint, {ids.begin(), first_assumed}, detail, control_, visit);
  for (const ConstraintId id : std::span(first_assumed, ids.end())) {
    Origin origin;
    origin.file = "--assume";
    origin.citation = Origin::Citation::file;
    origin.text = program_.names.spell(assumed_[index(id) - own]);
    origin.flat = origin.text + '\n';
    visit(id, origin);
  }
}

void Explanation::for_each_literal(ConstraintId id,
                                   const std::function<void(Literal)>& visit) const {
  const runtime::Formula& formula = program_.formula;
  if (index(id) >= formula.constraints()) {
    visit(assumed_[index(id) - formula.constraints()]);
    return;
  }
  formula.for_each_clause(id, [&](std::span<const Literal> clause) {
    for (const Literal literal : clause) {
      if (!formula.is_helper(literal)) visit(literal);
    }
  });
}

std::string Explanation::summary(bool is_reason) const {
  const std::size_t cited = constraints().size();
  const std::string among =
      cited == constraints_in_model() ? "" : " of " + grouped(constraints_in_model());
  if (cited == 1) {
    return fmt::format("this constraint{} {}", among.empty() ? "" : ", one" + among + ",",
                       is_reason ? "forces it" : "can never hold");
  }
  const char* const clash = cited == 2 ? "cannot both hold" : "cannot all hold";
  return fmt::format("these {}{} constraints {}", grouped(cited), among,
                     is_reason ? "force it" : clash);
}

std::vector<std::string> Explanation::caveats() const {
  std::vector<std::string> notes;
  if (!reason_.is_minimal)
    notes.emplace_back(
        "Not minimal: the search was cut short, so some of these may not be needed.");
  if (!reason_.proof) {
    notes.emplace_back(
        reason_.was_stopped
            ? "The run was stopped before it found the steps."
            : "There are no steps to show: no proof short enough to read was found.");
  }
  return notes;
}

std::string place_text(const Origin& origin) {
  switch (origin.citation) {
    case Origin::Citation::file_and_line:
      return fmt::format("{}:{}", origin.file, origin.position.line);
    case Origin::Citation::file: return std::string(origin.file);
    case Origin::Citation::line: return fmt::format("line {}:", origin.position.line);
    case Origin::Citation::nothing: break;
  }
  return "";
}

std::string loop_values_text(const Origin& origin) {
  std::string text;
  for (const auto& [name, value] : origin.bindings)
    text +=
        fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, compiler::plain_text(value, 40));
  return text;
}

Phrase statement_of(const Program& program, Literal literal, Mood mood) {
  const compiler::Claim claim = program.claim(literal);
  return Phrase(claim.noun.empty() ? "" : fmt::format("{} ", claim.noun))
      .add(claim.subject, Ink::strong)
      .add((mood == Mood::stated ? " is " : " to be ") + claim.value);
}

}  // namespace tsat::report
