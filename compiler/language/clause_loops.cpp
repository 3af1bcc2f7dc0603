#include "compiler/language/clause_loops.hpp"

#include <algorithm>

#include "compiler/language/arithmetic.hpp"
#include "compiler/language/comparisons.hpp"
#include "compiler/language/interpreter.hpp"

namespace tsat::compiler {

bool ClauseLoops::run(const Stretch& stretch, const Node& block) {
  constexpr std::size_t fewest_passes = 3;
  if (credit_ == 0 || stretch.count < fewest_passes) return false;
  --credit_;
  try {
    if (!choose_passes(stretch) || (passes_ > 0 && !find_clauses(block))) return false;
    builder_.check_room(passes_ * widths_.size());
  } catch (const UnplacedError&) {
    return false;
  }
  credit_ += 2;
  builder_.control().tick();
  write_clauses();
  return true;
}

bool ClauseLoops::choose_passes(const Stretch& stretch) {
  loop_slot_ = evaluator_.meaning(stretch.name).number;
  passes_ = stretch.count;
  for (std::size_t p = 0; p < passes_; ++p)
    loop_values_[p] = stretch.first + static_cast<std::int64_t>(p);
  if (stretch.condition == nullptr) return true;
  Column<bool> is_chosen;
  if (!find_truths(*stretch.condition, is_chosen)) return false;
  passes_ = 0;
  for (std::size_t p = 0; p < stretch.count; ++p) {
    loop_values_[passes_] = loop_values_[p];
    passes_ += static_cast<std::size_t>(is_chosen[p]);
  }
  return true;
}

bool ClauseLoops::find_clauses(const Node& block) {
  const Tree& tree = evaluator_.tree();
  literals_.clear();
  widths_.clear();
  return std::ranges::all_of(tree.children(block), [&](const Node& rule) {
    const std::size_t first = literals_.size();
    if (rule.kind != Kind::constraint || !find_literals(subject_of(tree, rule), false))
      return false;
    widths_.push_back(literals_.size() - first);
    return widths_.back() <= longest_clause && !repeats_a_variable(first);
  });
}

bool ClauseLoops::is_loop_name(const Node& node) const {
  const Meaning meaning = evaluator_.meaning(node);
  return meaning.kind == Meaning::Kind::local && meaning.number == loop_slot_;
}

// Such a clause would be simplified.
bool ClauseLoops::repeats_a_variable(std::size_t first) const {
  bool repeats = false;
  for (std::size_t a = first; a < literals_.size(); ++a) {
    for (std::size_t b = first; b < a; ++b) {
      for (std::size_t p = 0; p < passes_; ++p)
        repeats |= literals_[a][p].variable() == literals_[b][p].variable();
    }
  }
  return repeats;
}

void ClauseLoops::write_clauses() {
  Formula& formula = builder_.formula();
  std::array<Literal, longest_clause> clause{};
  for (std::size_t p = 0; p < passes_; ++p) {
    auto column = literals_.begin();
    for (const std::size_t width : widths_) {
      for (Literal& literal : std::span(clause).first(width)) literal = (*column++)[p];
      formula.add_clause(std::span(clause).first(width));
      formula.end_constraint();
    }
  }
}

// NOLINTBEGIN(misc-no-recursion): trees nest no deeper than `grammar::deepest_nesting`

bool ClauseLoops::find_literals(const Node& node, bool is_negated) {
  const auto operands = evaluator_.tree().children(node);
  switch (node.kind) {
    case Kind::group: return find_literals(operands[0], is_negated);
    case Kind::negation: return find_literals(operands[0], !is_negated);
    case Kind::conjunction:
    case Kind::disjunction:
      return (node.kind == Kind::conjunction) == is_negated && operands.size() <= longest_clause &&
             std::ranges::all_of(
                 operands, [&](const Node& operand) { return find_literals(operand, is_negated); });
    case Kind::implication:
      return !is_negated && operands[1].joiner == Operator::implies &&
             find_literals(operands[0], true) && find_literals(operands[1], false);
    default: break;
  }
  Column<Literal> column;
  if (const Meaning meaning = evaluator_.meaning(node); meaning.kind == Meaning::Kind::variable) {
    column.fill(Literal(Variable{meaning.number}));
  } else if (node.kind != Kind::access || !find_members(node, column)) {
    return false;
  }
  for (Literal& literal : std::span(column).first(is_negated ? passes_ : 0)) literal = ~literal;
  literals_.push_back(column);
  return true;
}

bool ClauseLoops::find_members(const Node& access, Column<Literal>& members) const {
  const Array* const array = evaluator_.fully_indexed_array(access);
  if (array == nullptr || array->domain != nullptr) return false;
  Numbers offsets;
  std::fill_n(offsets.begin(), passes_, 0);
  auto key = evaluator_.tree().children(evaluator_.tree().child(access, 1)).begin();
  for (const Dimension& dimension : array->dimensions) {
    Numbers positions;
    if (!find_positions(*key++, *dimension.keys, positions)) return false;
    for (std::size_t p = 0; p < passes_; ++p)
      offsets[p] += positions[p] * static_cast<std::int64_t>(dimension.stride);
  }
  for (std::size_t p = 0; p < passes_; ++p)
    members[p] = Literal(array->member(static_cast<std::size_t>(offsets[p])).first);
  return true;
}

bool ClauseLoops::find_positions(const Node& key, const List& keys, Numbers& positions) const {
  if (const Value* const known = evaluator_.value_of_name(key);
      known != nullptr && !is_loop_name(key)) {
    const bool is_key = type_of(*known) == Type::integer || type_of(*known) == Type::string;
    const auto position = is_key ? keys.find(*known) : std::nullopt;
    std::fill_n(positions.begin(), passes_, position.value_or(0));
    return position.has_value();
  }
  if (!keys.range_start() || !find_numbers(key, positions)) return false;
  std::size_t highest = 0;
  for (std::int64_t& number : std::span(positions).first(passes_)) {
    const std::size_t position = keys.place_in_range(number);
    highest = std::max(highest, position);
    number = static_cast<std::int64_t>(position);
  }
  return highest < keys.size();
}

bool ClauseLoops::find_numbers(const Node& node, Numbers& numbers) const {
  const auto operands = evaluator_.tree().children(node);
  if (is_loop_name(node)) {
    std::copy_n(loop_values_.begin(), passes_, numbers.begin());
    return true;
  }
  if (const std::int64_t* const known = evaluator_.known_integer(node)) {
    std::fill_n(numbers.begin(), passes_, *known);
    return true;
  }
  const bool is_arithmetic =
      node.kind == Kind::sum || node.kind == Kind::product || node.kind == Kind::group;
  if (!is_arithmetic || !find_numbers(operands[0], numbers)) return false;
  for (const Node& operand : operands.subspan(1)) {
    Numbers next;
    if (!find_numbers(operand, next)) return false;
    const Operator op = operand.joiner;
    for (std::size_t p = 0, count = passes_; p < count; ++p)
      numbers[p] = calculate(op, numbers[p], next[p]);
  }
  return true;
}

bool ClauseLoops::find_truths(const Node& node, Column<bool>& truths) const {
  const auto operands = evaluator_.tree().children(node);
  if (node.kind == Kind::comparison) {
    const Operator op = operands[1].joiner;
    Numbers left;
    Numbers right;
    if (op >= Operator::in || !find_numbers(operands[0], left) || !find_numbers(operands[1], right))
      return false;
    for (std::size_t p = 0; p < passes_; ++p) truths[p] = stands_in_order(op, left[p], right[p]);
    return true;
  }
  const bool is_all = node.kind == Kind::conjunction;
  const bool is_logic = is_all || node.kind == Kind::disjunction || node.kind == Kind::group;
  if (!is_logic || !find_truths(operands[0], truths)) return false;
  for (const Node& operand : operands.subspan(1)) {
    Column<bool> next;
    if (!find_truths(operand, next)) return false;
    for (std::size_t p = 0; p < passes_; ++p)
      truths[p] = is_all ? truths[p] && next[p] : truths[p] || next[p];
  }
  return true;
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
