#include "report/sum_outline.hpp"

#include <fmt/format.h>

#include "report/roll_call.hpp"
#include "report/sum_parts.hpp"

namespace tsat::report {
namespace {

using runtime::Source;
using Side = SumLine::Side;

Side side_of(const Sum::Part& part) {
  if (part.at_least != 0) return part.at_least > 0 ? Side::needed : Side::possible;
  const bool only_limits =
      std::ranges::all_of(part.terms, [](const auto& term) { return term.second < 0; });
  return only_limits ? Side::ruled_out : Side::tied;
}

ConstraintId first_owner(const Sum::Part& part) {
  return part.exclusions.empty()
             ? part.by
             : std::ranges::min(part.exclusions, {}, &runtime::Exclusion::by).by;
}

/// The parts that make one line.
struct Group {
  std::vector<const Sum::Part*> parts;
  Constraints cited;
  RollCall roll_call;
  std::string place;
};

class SumOutliner {
 public:
  SumOutliner(const Explanation& explanation, const Sum& sum, bool full)
      : explanation_(explanation),
        sum_(sum),
        width_(full ? SIZE_MAX / 4 : 44),
        most_to_name_(full ? SIZE_MAX : 2000) {}

  std::vector<SumLine> run() {
    gather();
    name_constraints();
    std::vector<SumLine> lines;
    for (const auto& [key, group] : groups_) {
      SumLine& line =
          lines.emplace_back(SumLine{key.side, 0, who(group), group.place, shares(group)});
      for (const Sum::Part* const part : group.parts)
        line.amount += static_cast<std::size_t>(std::abs(part->times * part->at_least));
    }
    return lines;
  }

 private:
  struct Key {
    Side side;
    ConstraintId rule;  ///< the first of its statement, or of its kind among many statements
    Source source;

    auto operator<=>(const Key&) const = default;
  };

  // One line for a statement, but a flat file has a statement for each constraint.
  std::map<ConstraintId, ConstraintId> find_rules() const {
    constexpr std::size_t most_statements = 4;
    std::map<ConstraintId, std::pair<Side, Source>> kinds;
    for (const Sum::Part& part : sum_.parts) {
      if (first_owner(part) < runtime::supposition)
        kinds.emplace(first_owner(part), std::pair(side_of(part), part.source));
    }
    Constraints ids;
    for (const auto& [id, kind] : kinds) ids.push_back(id);
    std::map<std::tuple<std::string_view, std::uint32_t, std::uint32_t>, ConstraintId> statements;
    std::map<std::pair<std::string_view, std::pair<Side, Source>>, Constraints> lone;
    std::map<ConstraintId, ConstraintId> rules;
    explanation_.describe(ids, Detail::place, [&](ConstraintId id, const Origin& origin) {
      rules[id] =
          origin.loop
              ? statements
                    .try_emplace({origin.file, origin.position.line, origin.position.column}, id)
                    .first->second
              : id;
      if (!origin.loop) lone[{origin.file, kinds.at(id)}].push_back(id);
    });
    for (const auto& [kind, alike] : lone) {
      for (std::size_t i = 0; alike.size() > most_statements && i < alike.size(); ++i)
        rules[alike[i]] = alike.front();
    }
    return rules;
  }

  // That one value counts at most once says no more than that a variable takes only one.
  Source source_of(const Sum::Part& part) const {
    const Sum::Term& term = sum_.term(part.terms.front().first);
    const bool is_value =
        term.kind != runtime::Quantity::Kind::integer && term.literals.size() == 1 &&
        explanation_.program().names.declared(term.literals.front().variable()).domain != nullptr;
    return part.source == Source::range && is_value ? Source::one_value : part.source;
  }

  void gather() {
    const auto rules = find_rules();
    for (const Sum::Part& part : sum_.parts) {
      const ConstraintId owner = first_owner(part);
      const bool is_cited = owner < runtime::supposition;
      if (owner == runtime::background && part.at_least == 0) continue;
      Group& group = groups_[{side_of(part), is_cited ? rules.at(owner) : owner,
                              owner == runtime::background ? source_of(part) : Source::count}];
      group.parts.push_back(&part);
      if (is_cited && part.exclusions.empty()) group.cited.push_back(owner);
      for (const runtime::Exclusion& pair : part.exclusions) {
        if (pair.by != runtime::supposition) group.cited.push_back(pair.by);
      }
    }
  }

  void name_constraints() {
    std::multimap<ConstraintId, Group*> wanted;
    for (auto& [key, group] : groups_) {
      sort_distinct(group.cited);
      for (const ConstraintId id :
           std::span(group.cited)
               .first(group.cited.size() > most_to_name_ ? 1 : group.cited.size()))
        wanted.emplace(id, &group);
    }
    Constraints ids;
    for (auto each = wanted.begin(); each != wanted.end(); each = wanted.upper_bound(each->first))
      ids.push_back(each->first);
    explanation_.describe(ids, ids.size() <= 200 ? Detail::filled : Detail::words,
                          [&](ConstraintId id, const Origin& origin) {
                            for (auto [each, end] = wanted.equal_range(id); each != end; ++each) {
                              each->second->roll_call.add(origin);
                              if (id == each->second->cited.front())
                                each->second->place = place_text(origin);
                            }
                          });
  }

  std::string who(const Group& group) const {
    if (!group.cited.empty()) return group.roll_call.text(group.cited.size(), width_);
    const Sum::Part& first = *group.parts.front();
    if (first_owner(first) == runtime::supposition)
      return "supposing that " +
             statement_of(explanation_.program(), *explanation_.goal(), false).text();
    const char* const each = group.parts.size() > 1 ? "each " : "";
    if (source_of(first) == Source::one_value)
      return fmt::format("{}: {}takes {} value", variables_in(group), each,
                         first.at_least > 0 ? "some" : "only one");
    std::vector<std::string> terms;
    terms.reserve(group.parts.size());
    for (const Sum::Part* const part : group.parts)
      terms.push_back(spell_term(explanation_.program(), sum_.term(part->terms.back().first),
                                 Quoting::where_needed));
    const std::string list = listed(terms, terms.size(), width_ + width_ / 2);
    if (first.source != Source::range) return list + ": by logic";
    const bool is_integer =
        sum_.term(first.terms.front().first).kind == runtime::Quantity::Kind::integer;
    return fmt::format("{}: {}{}", list, each,
                       is_integer ? "stays in its range" : "counts at most once");
  }

  std::string variables_in(const Group& group) const {
    const Names& names = explanation_.program().names;
    std::map<Variable, Declared> variables;
    for (const Sum::Part* const part : group.parts) {
      const Declared variable =
          names.declared(sum_.term(part->terms.front().first).literals.front().variable());
      variables.emplace(variable.first, variable);
    }
    RollCall roll_call;
    for (const auto& [first, variable] : variables) roll_call.add(names, variable);
    return roll_call.text(variables.size(), width_);
  }

  // "7 × 2, counted 8 times"
  static std::string shares(const Group& group) {
    const Sum::Part& first = *group.parts.front();
    const bool are_alike = first.source == Source::count &&
                           std::ranges::all_of(group.parts, [&](const Sum::Part* part) {
                             return part->times == first.times && part->unit == first.unit;
                           });
    const auto share = [&](const Sum::Part* part) {
      return static_cast<std::size_t>(std::abs((are_alike ? 1 : part->times) * part->at_least));
    };
    const auto [least, greatest] = std::ranges::minmax(group.parts, {}, share);
    if (share(greatest) == 0) return "";
    std::string text = grouped(share(least));
    if (share(greatest) != share(least)) text += " to " + grouped(share(greatest));
    if (group.parts.size() > 1) text = fmt::format("{} × {}", grouped(group.parts.size()), text);
    if (are_alike && first.unit > 1)
      text += " steps of " + grouped(static_cast<std::size_t>(first.unit));
    if (are_alike && first.times > 1)
      text += fmt::format(", counted {} times", grouped(static_cast<std::size_t>(first.times)));
    return group.parts.size() == 1 && (!are_alike || (first.unit == 1 && first.times == 1)) ? ""
                                                                                            : text;
  }

  const Explanation& explanation_;
  const Sum& sum_;
  std::size_t width_;
  std::size_t most_to_name_;
  std::map<Key, Group> groups_;
};

}  // namespace

std::string_view name_of(Side side) {
  return std::array{"needed", "possible", "ruled out", "tied by"}.at(index(side));
}

std::vector<SumLine> outline_sum(const Explanation& explanation, bool full) {
  const auto& sum = explanation.reason().sum;
  return sum ? SumOutliner(explanation, *sum, full).run() : std::vector<SumLine>();
}

std::string sum_advice(const Explanation& explanation) {
  const auto& sum = explanation.reason().sum;
  if (!sum) return "";
  std::string advice = fmt::format("Short by {}", grouped(static_cast<std::size_t>(sum->short_by)));
  if (explanation.goal() != nullptr) return advice + ", so the supposition cannot hold.";
  advice += ": what is needed must fall, or what is possible must rise, by at least that much.";
  const std::size_t cited = explanation.constraints().size();
  if (explanation.reason().is_minimal && cited > 2)
    advice += fmt::format(
        "\nThis counts just enough to clash: without any one of these {} constraints, the others "
        "can hold.",
        grouped(cited));
  return advice;
}

}  // namespace tsat::report
