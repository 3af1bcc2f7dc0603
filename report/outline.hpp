#pragma once

#include <vector>

#include "report/explanation.hpp"

namespace tsat::report {

/// How much of an explanation there is room for.
struct Room {
  std::size_t constraints;
  std::size_t steps;
  std::size_t unfolded;  ///< with more constraints than this, the passes of a rule share a row
  std::size_t citation;  ///< the bytes of a label in a step, or 0 to cite by number

  static constexpr Room unlimited() { return {SIZE_MAX, SIZE_MAX, SIZE_MAX, 200}; }
};

/// One cited constraint, the many passes of one rule, or a note of some that are left out.
struct ConstraintRow {
  enum class Kind : std::uint8_t { single, passes, omission };

  Kind kind = Kind::single;
  ConstraintId id = none<ConstraintId>;
  Origin origin{};      ///< of the first pass
  std::string words{};  ///< unless it is single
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

/// An explanation in words, cut to fit. The many passes of a rule go first, then the middle.
class Outline {
 public:
  Outline(const Explanation& explanation, Room room);

  bool is_abridged() const;
  /// The constraints that get a row of their own.
  std::span<const ConstraintId> shown() const { return shown_; }
  void for_each_constraint(const std::function<void(const ConstraintRow&)>& visit) const;
  void for_each_step(const std::function<void(const StepRow&)>& visit) const;

 private:
  enum class RuleId : std::uint32_t {};
  /// A statement inside a loop.
  struct Rule {
    std::uint32_t loop;  ///< the top-level one, counted from 1
    std::size_t passes = 0;
    Constraints first_passes{};
    bool is_folded = false;
  };
  /// The items from `begin` to `end` are left out.
  struct Gap {
    std::size_t begin;
    std::size_t end;
  };

  void find_rules();
  RuleId rule_of(ConstraintId id) const;
  static std::vector<Gap> choose_gaps(std::size_t items, std::size_t room,
                                      const std::function<std::uint32_t(std::size_t)>& loop_of);
  /// Those that the steps in view cite, in order.
  Constraints cited_in_view() const;
  void choose_constraints();
  /// One constraint for each of the first few rules that a gap's steps use.
  Constraints samples_of(const Gap& gap) const;
  std::vector<ConstraintRow> folded_rows() const;

  const Explanation& explanation_;
  Room room_;
  std::vector<Rule> rules_;
  Buffer<RuleId> rule_at_;  // by a constraint's place
  std::vector<Gap> step_gaps_;
  Constraints shown_;
  std::size_t omitted_ = 0;
};

}  // namespace tsat::report
