#include "report/outline.hpp"

#include <fmt/format.h>

#include "report/step_words.hpp"

namespace tsat::report {

Outline::Outline(const Explanation& explanation, Room room)
    : explanation_(explanation), loop_places_(1) {
  const auto steps = explanation.steps();
  if (steps.size() > room.steps || explanation.constraints().size() > room.constraints) {
    find_loops();
    // Each step may bring a constraint with it, so with many constraints there is less room for
    // steps.
    const bool has_many = explanation.constraints().size() > room.constraints;
    step_gaps_ =
        choose_gaps(steps.size(), has_many ? std::min(room.steps, room.constraints) : room.steps,
                    [&](std::size_t s) {
                      return steps[s].kind == Step::Kind::derive && !loop_of_.empty() &&
                                     steps[s].by != runtime::background
                                 ? loop_of_[explanation.place_of(steps[s].by)]
                                 : no_loop;
                    });
  }
  choose_constraints(room.constraints);
}

bool Outline::is_abridged() const {
  return !step_gaps_.empty() || shown_.size() < explanation_.constraints().size();
}

void Outline::find_loops() {
  const Program& program = explanation_.program();
  if (std::ranges::none_of(program.inputs,
                           [](const auto& input) { return input.origins->has_loops(); }))
    return;
  std::pair<const char*, std::uint32_t> current;
  explanation_.describe(
      explanation_.constraints(), Detail::place, [&](ConstraintId /*id*/, const Origin& origin) {
        if (origin.loop && std::pair(origin.file.data(), origin.loop->line) != current) {
          current = {origin.file.data(), origin.loop->line};
          loop_places_.push_back(fmt::format("{}:{}", origin.file, origin.loop->line));
        }
        loop_of_.push_back(origin.loop ? static_cast<std::uint32_t>(loop_places_.size() - 1)
                                       : no_loop);
      });
}

std::vector<Outline::Gap> Outline::choose_gaps(
    std::size_t items, std::size_t room, const std::function<std::uint32_t(std::size_t)>& loop_of) {
  constexpr std::size_t shortest_to_fold = 7;
  std::vector<Gap> folds;
  std::size_t rows = items;
  for (std::size_t begin = 0, end = 0; begin < items; begin = end) {
    const std::uint32_t loop = loop_of(begin);
    for (end = begin + 1; end < items && loop_of(end) == loop;) ++end;
    if (loop == no_loop || end - begin < shortest_to_fold) continue;
    folds.push_back({begin + 2, end - 1, loop});
    rows -= end - begin - 4;
  }
  if (rows <= room) return folds;

  // Keep a third of the room at either end, counting each fold as one row.
  Gap middle{room / 3, items - room / 3, no_loop};
  auto first = folds.begin();
  for (; first != folds.end() && first->begin < middle.begin; ++first)
    middle.begin += first->end - first->begin - 1;
  auto last = folds.end();
  for (; last != first && std::prev(last)->end > middle.end; --last)
    middle.end -= std::prev(last)->end - std::prev(last)->begin - 1;
  folds.insert(folds.erase(first, last), middle);
  return folds;
}

void Outline::choose_constraints(std::size_t room) {
  const auto all = explanation_.constraints();
  const auto steps = explanation_.steps();
  if (all.size() <= room) {
    shown_.assign(all.begin(), all.end());
    return;
  }
  std::vector<Gap> gaps =
      steps.empty() ? choose_gaps(all.size(), room, [&](std::size_t c) { return loop_at(c); })
                    : step_gaps_;
  gaps.push_back({steps.empty() ? all.size() : steps.size(), 0, no_loop});
  std::size_t item = 0;
  for (const Gap& gap : gaps) {
    for (; item < gap.begin; ++item) shown_.push_back(steps.empty() ? all[item] : steps[item].by);
    item = gap.end;
  }
  std::erase(shown_, none<ConstraintId>);
  std::erase(shown_, runtime::background);
  std::ranges::sort(shown_);
  shown_.erase(std::unique(shown_.begin(), shown_.end()), shown_.end());
}

std::string Outline::omission(const Gap& gap, std::string_view noun) const {
  const std::string amount = "… " + counted(gap.end - gap.begin, fmt::format("more {}", noun));
  return gap.loop == no_loop
             ? amount
             : fmt::format("{} from the loop at {}", amount, loop_places_[gap.loop]);
}

void Outline::for_each_constraint(const std::function<void(const ConstraintRow&)>& visit) const {
  std::size_t next = 0;
  std::size_t unmentioned = 0;
  // A gap inside one loop is named where it is. Others could be many, so they are summed at the
  // end.
  const auto skip_to = [&](std::size_t place) {
    const Gap gap{std::exchange(next, place + 1), place, no_loop};
    if (gap.begin == gap.end) return;
    const std::uint32_t loop = loop_at(gap.begin);
    if (loop != no_loop && loop == loop_at(gap.end - 1) && shown_.size() <= 16) {
      visit({.origin = {}, .omission = omission({gap.begin, gap.end, loop}, "constraint")});
    } else {
      unmentioned += gap.end - gap.begin;
    }
  };
  explanation_.describe(shown_, Detail::words, [&](ConstraintId id, const Origin& origin) {
    skip_to(explanation_.place_of(id));
    visit({id, origin, {}});
  });
  skip_to(explanation_.constraints().size());
  if (unmentioned > 0)
    visit({.origin = {}, .omission = omission({0, unmentioned, no_loop}, "constraint")});
}

void Outline::for_each_step(const std::function<void(const StepRow&)>& visit) const {
  StepWords words(explanation_);
  const auto steps = explanation_.steps();
  auto gap = step_gaps_.begin();
  for (std::size_t s = 0; s < steps.size();) {
    if (gap != step_gaps_.end() && gap->begin == s) {
      const std::size_t depth = words.depth();
      for (; s < gap->end; ++s) words.skip(steps[s]);
      visit({StepRow::Kind::omission,
             std::min(depth, words.depth()),
             Phrase(omission(*gap++, "step"), Ink::faint),
             {}});
    } else {
      words.tell(steps[s++], visit);
    }
  }
}

}  // namespace tsat::report
