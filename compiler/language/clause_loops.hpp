#pragma once

#include <array>
#include <vector>

#include "compiler/language/evaluator.hpp"
#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Most of a large model is loops of plain clauses, such as `for i in 2..n { x[i - 1] -> x[i] }`.
/// This runs them a stretch at a time: each node is visited once, and gives a column with its value
/// in every pass.
///
/// It writes just what the evaluator and the lowering would. All else is left to them, errors
/// included.
class ClauseLoops {
 public:
  ClauseLoops(const Evaluator& evaluator, ProgramBuilder& builder)
      : evaluator_(evaluator), builder_(builder) {}

  void begin_statement() { credit_ = first_credit; }
  /// Adds the constraints of `block` for each pass and returns true, or else adds nothing.
  bool run(const Stretch& stretch, const Node& block);

 private:
  static constexpr std::size_t first_credit = 8;
  static constexpr std::size_t longest_clause = 8;

  template <typename Item>
  using Column = std::array<Item, Stretch::longest>;
  using Numbers = Column<std::int64_t>;

  // Each of these is false if it meets anything but what it is named for.
  bool choose_passes(const Stretch& stretch);
  bool find_clauses(const Node& block);
  bool find_literals(const Node& node, bool is_negated);
  bool find_members(const Node& access, Column<Literal>& members) const;
  bool find_positions(const Node& key, const List& keys, Numbers& positions) const;
  bool find_numbers(const Node& node, Numbers& numbers) const;
  bool find_truths(const Node& node, Column<bool>& truths) const;

  bool is_loop_name(const Node& node) const;
  bool repeats_a_variable(std::size_t first) const;
  void write_clauses();

  const Evaluator& evaluator_;
  ProgramBuilder& builder_;
  std::size_t credit_ = 0;  // how many more stretches may fail before it stops trying
  std::uint32_t loop_slot_ = 0;
  Numbers loop_values_{};
  std::size_t passes_ = 0;
  std::vector<Column<Literal>> literals_;  // of one rule after another
  std::vector<std::size_t> widths_;        // of the rules
};

}  // namespace tsat::compiler
