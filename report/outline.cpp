#include "report/outline.hpp"

#include <fmt/format.h>

#include "report/roll_call.hpp"
#include "report/step_words.hpp"

namespace tsat::report {
namespace {

constexpr std::size_t shortest_to_fold = 7;
constexpr std::size_t most_to_name = 5'000;
constexpr std::uint32_t no_loop = 0;

void put_in_order(Constraints& ids) {
  std::erase_if(ids, [](ConstraintId id) { return id >= runtime::background; });
  sort_distinct(ids);
}

}  // namespace

Outline::Outline(const Explanation& explanation, Room room)
    : explanation_(explanation), room_(room) {
  const auto steps = explanation.steps();
  const std::size_t cited = explanation.constraints().size();
  if (steps.size() > room.steps || cited > room.unfolded) find_rules();
  if (steps.size() > room.steps || cited > room.constraints) {
    // Each step may bring a constraint with it, so with many constraints there is less room for
    // steps.
    step_gaps_ =
        choose_gaps(steps.size(),
                    cited > room.constraints ? std::min(room.steps, room.constraints) : room.steps,
                    [&](std::size_t s) {
                      const RuleId rule =
                          steps[s].kind == Step::Kind::derive ? rule_of(steps[s].by) : none<RuleId>;
                      return rule == none<RuleId> ? no_loop : rules_[index(rule)].loop;
                    });
  }
  choose_constraints();
}

bool Outline::is_abridged() const {
  return !step_gaps_.empty() || shown_.size() < explanation_.constraints().size();
}

void Outline::find_rules() {
  if (std::ranges::none_of(explanation_.program().inputs,
                           [](const auto& input) { return input.origins->has_loops(); }))
    return;
  std::pair<const char*, std::uint32_t> loop_place;
  std::uint32_t loops = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, RuleId> in_loop;
  explanation_.describe(
      explanation_.constraints(), Detail::place, [&](ConstraintId id, const Origin& origin) {
        rule_at_.push_back(none<RuleId>);
        if (!origin.loop) return;
        if (std::pair(origin.file.data(), origin.loop->line) != loop_place) {
          loop_place = {origin.file.data(), origin.loop->line};
          ++loops;
          in_loop.clear();
        }
        const auto [entry, is_new] = in_loop.try_emplace(
            {origin.position.line, origin.position.column}, id_at<RuleId>(rules_.size()));
        if (is_new) rules_.push_back({loops});
        rule_at_.back() = entry->second;
        Rule& rule = rules_[index(entry->second)];
        if (++rule.passes <= most_to_name) rule.first_passes.push_back(id);
      });
  if (explanation_.constraints().size() <= room_.unfolded) return;
  for (std::size_t folded = 0; Rule & rule : rules_) {
    rule.is_folded = rule.passes >= shortest_to_fold && folded < room_.constraints / 2;
    if (rule.is_folded) ++folded;
  }
}

Outline::RuleId Outline::rule_of(ConstraintId id) const {
  return rule_at_.empty() || id >= runtime::background ? none<RuleId>
                                                       : rule_at_[explanation_.place_of(id)];
}

std::vector<Outline::Gap> Outline::choose_gaps(
    std::size_t items, std::size_t room, const std::function<std::uint32_t(std::size_t)>& loop_of) {
  std::vector<Gap> folds;
  std::size_t rows = items;
  for (std::size_t begin = 0, end = 0; begin < items; begin = end) {
    const std::uint32_t loop = loop_of(begin);
    for (end = begin + 1; end < items && loop_of(end) == loop;) ++end;
    if (loop == no_loop || end - begin < shortest_to_fold) continue;
    folds.push_back({begin + 2, end - 1});
    rows -= end - begin - 4;
  }
  if (rows <= room) return folds;

  // Keep a third of the room at either end, counting each fold as one row.
  Gap middle{room / 3, items - room / 3};
  auto first = folds.begin();
  for (; first != folds.end() && first->begin < middle.begin; ++first)
    middle.begin += first->end - first->begin - 1;
  auto last = folds.end();
  for (; last != first && std::prev(last)->end > middle.end; --last)
    middle.end -= std::prev(last)->end - std::prev(last)->begin - 1;
  folds.insert(folds.erase(first, last), middle);
  return folds;
}

Constraints Outline::cited_in_view() const {
  const auto steps = explanation_.steps();
  Constraints cited;
  auto gap = step_gaps_.begin();
  for (std::size_t s = 0; s < steps.size();) {
    if (gap != step_gaps_.end() && gap->begin == s) {
      s = gap++->end;
    } else {
      cited.push_back(steps[s++].by);
    }
  }
  put_in_order(cited);
  return cited;
}

void Outline::choose_constraints() {
  const auto is_folded = [&](ConstraintId id) {
    return rule_of(id) != none<RuleId> && rules_[index(rule_of(id))].is_folded;
  };
  std::ranges::remove_copy_if(explanation_.constraints(), std::back_inserter(shown_), is_folded);
  const std::size_t singles = shown_.size();
  if (singles <= room_.constraints) return;
  if (explanation_.steps().empty()) {
    shown_.resize(room_.constraints);
  } else {
    shown_ = cited_in_view();
    std::erase_if(shown_, is_folded);
  }
  omitted_ = singles - shown_.size();
}

Constraints Outline::samples_of(const Gap& gap) const {
  constexpr std::size_t most = 3;
  Constraints samples;
  for (const Step& step : explanation_.steps().subspan(gap.begin, gap.end - gap.begin)) {
    const RuleId rule = rule_of(step.by);
    if (rule == none<RuleId> ||
        std::ranges::any_of(samples, [&](ConstraintId id) { return rule_of(id) == rule; }))
      continue;
    samples.push_back(step.by);
    if (samples.size() == most) break;
  }
  return samples;
}

std::vector<ConstraintRow> Outline::folded_rows() const {
  Constraints named;
  for (const Rule& rule : rules_) {
    if (rule.is_folded)
      named.insert(named.end(), rule.first_passes.begin(), rule.first_passes.end());
  }
  put_in_order(named);
  std::vector<ConstraintRow> rows;
  std::map<RuleId, RollCall> calls;
  explanation_.describe(named, Detail::words, [&](ConstraintId id, const Origin& origin) {
    if (!calls.contains(rule_of(id))) rows.push_back({ConstraintRow::Kind::passes, id, origin});
    calls[rule_of(id)].add(origin);
  });
  for (ConstraintRow& row : rows) {
    const std::size_t passes = rules_[index(rule_of(row.id))].passes;
    row.words =
        fmt::format("{} times: {}", grouped(passes), calls[rule_of(row.id)].text(passes, 40));
  }
  return rows;
}

void Outline::for_each_constraint(const std::function<void(const ConstraintRow&)>& visit) const {
  const std::vector<ConstraintRow> folded = folded_rows();
  auto next = folded.begin();
  explanation_.describe(shown_, Detail::filled, [&](ConstraintId id, const Origin& origin) {
    for (; next != folded.end() && next->id < id; ++next) visit(*next);
    visit({ConstraintRow::Kind::single, id, origin});
  });
  std::for_each(next, folded.end(), visit);
  if (omitted_ > 0)
    visit({.kind = ConstraintRow::Kind::omission,
           .words = "… " + counted(omitted_, "more constraint")});
}

void Outline::for_each_step(const std::function<void(const StepRow&)>& visit) const {
  std::vector<Constraints> samples;
  Constraints cited = cited_in_view();
  for (const Gap& gap : step_gaps_) {
    samples.push_back(samples_of(gap));
    cited.insert(cited.end(), samples.back().begin(), samples.back().end());
  }
  put_in_order(cited);
  std::vector<std::string> citations;
  if (room_.citation > 0) {
    explanation_.describe(cited, Detail::filled, [&](ConstraintId /*id*/, const Origin& origin) {
      citations.push_back(citation(origin, room_.citation));
    });
  }
  const auto cite = [&](ConstraintId id) {
    if (citations.empty() || id == runtime::background) return explanation_.reference(id);
    return citations[static_cast<std::size_t>(std::ranges::lower_bound(cited, id) - cited.begin())];
  };

  StepWords words(explanation_, cite);
  const auto steps = explanation_.steps();
  for (std::size_t s = 0, g = 0; s < steps.size();) {
    if (g == step_gaps_.size() || step_gaps_[g].begin != s) {
      words.tell(steps[s++], visit);
      continue;
    }
    const std::size_t depth = words.depth();
    const Phrase amount("… " + counted(step_gaps_[g].end - s, "more step"), Ink::faint);
    for (; s < step_gaps_[g].end; ++s) words.skip(steps[s]);
    Phrase grounds;
    for (const ConstraintId id : samples[g++])
      grounds.add(grounds.empty() ? "by the like of " : " and ", Ink::faint)
          .add(cite(id), Ink::faint);
    visit({StepRow::Kind::omission, std::min(depth, words.depth()), amount, grounds});
  }
}

}  // namespace tsat::report
