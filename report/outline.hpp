#pragma once

#include <vector>

#include "report/explanation.hpp"

namespace tsat::report {

/// How much of an explanation there is room for.
struct Room {
  std::size_t constraints;
  std::size_t steps;

  static constexpr Room unlimited() { return {SIZE_MAX, SIZE_MAX}; }
};

/// One cited constraint, or a note of some that are left out.
struct ConstraintRow {
  ConstraintId id = none<ConstraintId>;
  Origin origin;
  std::string omission;
};

/// One line of reasoning, or a note of some that are left out.
struct StepRow {
  enum class Kind : std::uint8_t { suppose, derive, clash, conclusion, omission };

  Kind kind;
  std::size_t depth;  ///< the cases that are open round it
  Phrase claim;
  Phrase grounds;
  ConstraintId by = none<ConstraintId>;
};

/// An explanation in words, cut to fit. Long runs of one loop's passes go first, then the middle.
/// Every constraint that a shown step cites is shown.
class Outline {
 public:
  Outline(const Explanation& explanation, Room room);

  bool is_abridged() const;
  /// The constraints that get a row.
  std::span<const ConstraintId> shown() const { return shown_; }
  void for_each_constraint(const std::function<void(const ConstraintRow&)>& visit) const;
  void for_each_step(const std::function<void(const StepRow&)>& visit) const;

 private:
  /// The items from `begin` to `end` are left out. `loop` is theirs, if they share one.
  struct Gap {
    std::size_t begin;
    std::size_t end;
    std::uint32_t loop;
  };
  static constexpr std::uint32_t no_loop = 0;

  void find_loops();
  std::uint32_t loop_at(std::size_t place) const {
    return loop_of_.empty() ? no_loop : loop_of_[place];
  }
  static std::vector<Gap> choose_gaps(std::size_t items, std::size_t room,
                                      const std::function<std::uint32_t(std::size_t)>& loop_of);
  void choose_constraints(std::size_t room);
  std::string omission(const Gap& gap, std::string_view noun) const;

  const Explanation& explanation_;
  Buffer<std::uint32_t> loop_of_;         // for each constraint, an index into `loop_places_`
  std::vector<std::string> loop_places_;  // the first is unused
  std::vector<Gap> step_gaps_;
  Constraints shown_;
};

}  // namespace tsat::report
