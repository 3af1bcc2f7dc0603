// The headers of loops.

#include <fmt/format.h>

#include "compiler/language/evaluator.hpp"
#include "compiler/language/indexing.hpp"
#include "compiler/language/type_errors.hpp"

namespace tsat::compiler {
namespace {

std::size_t steered(const Evaluator::Steering& steer, std::size_t pass) {
  return steer ? steer(pass) : pass;
}

}  // namespace

void Evaluator::charge(std::uint64_t passes) {
  workshop_.limit.check(passes_, passes, "loop passes");
  passes_ += passes;
}

// A variable is shown by its name.
Value Evaluator::as_shown(const Value& value) const {
  if (const auto* const variable = std::get_if<Declared>(&value))
    return make_string(program_.names.spell(*variable));
  const auto* const term = std::get_if<Term>(&value);
  return term != nullptr && term->is_literal() ? make_string(program_.names.spell(term->literal()))
                                               : value;
}

std::vector<LoopValue> Evaluator::loop_values() const {
  std::vector<LoopValue> values;
  values.reserve(loop_names_.size());
  for (const auto& [loop_name, current] : loop_names_)
    values.push_back({std::string(loop_name), as_shown(*current)});
  return values;
}

void Evaluator::survey(const std::function<void()>& count) {
  if (!may_survey_ || is_in_loop()) return;
  const std::size_t passes = passes_;
  const std::size_t gates = workshop_.circuit.size();
  may_survey_ = false;
  try {
    count();
  } catch (const LimitError&) {
    may_survey_ = true;
    throw;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // The real run reports it, in its turn.
  }
  may_survey_ = true;
  workshop_.circuit.truncate(gates);
  passes_ = passes;
}

// NOLINTBEGIN(misc-no-recursion): trees and values nest no deeper than `grammar::deepest_nesting`

void Evaluator::for_each_pass(const Node& header, const std::function<void()>& body,
                              const Bulk& bulk, const Steering& steer) {
  const auto parts = tree().children(header);
  if (parts.size() > grammar::deepest_nesting) {
    fail(header, UnplacedError(fmt::format("this is nested past the limit of {} deep",
                                           grammar::deepest_nesting),
                               {}, true));
  }
  if (body && parts.size() > 1 && parts[1].kind == Kind::binding)
    survey([&] { run_passes(parts, {}, {}); });
  run_passes(parts, body, bulk, steer);
}

void Evaluator::run_passes(std::span<const Node> parts, const std::function<void()>& body,
                           const Bulk& bulk, const Steering& steer) {
  const Node& target = tree().child(parts.front(), 0);
  const Node& source = tree().child(parts.front(), 1);
  const auto rest = parts.subspan(1);
  const bool is_innermost = rest.empty() || rest.front().kind != Kind::binding;
  const ListPtr items = at(source, [&] {
    ListPtr list = items_of(value(source), program_.names, workshop_.limit);
    charge(list->size());
    return list;
  });
  if (is_innermost && !body) return;

  const Rewind rewind(loop_names_);
  const bool counts = items->range_start() && target.kind == Kind::name;
  const std::int64_t first = items->range_start().value_or(0);
  const Node* const filter = is_innermost && !rest.empty() ? &rest.front() : nullptr;
  const auto run_pass = [&](std::size_t i) {
    workshop_.control.tick();
    if (counts) {
      frame_.locals[meaning(target).number] = first + static_cast<std::int64_t>(i);
    } else {
      bind(target, items->at(i));
    }
    if (rewind.added().empty()) name_loop_values(target);
    if (!is_innermost) {
      run_passes(rest, body, bulk);
    } else if (filter == nullptr || condition(*filter)) {
      body();
    }
  };
  const bool tries_bulk = bulk && is_innermost && counts;
  const std::size_t stride = tries_bulk ? Stretch::longest : 1;
  for (std::size_t done = steered(steer, 0); done < items->size();
       done = steered(steer, done + stride)) {
    const std::size_t count = std::min(stride, items->size() - done);
    if (tries_bulk && bulk({target, first + static_cast<std::int64_t>(done), count, filter}))
      continue;
    for (std::size_t i = done; i < done + count; ++i) run_pass(i);
  }
}

void Evaluator::name_loop_values(const Node& target) {
  if (target.kind == Kind::name)
    loop_names_.push_back({tree().text(target), &frame_.locals[meaning(target).number]});
  for (const Node& part : tree().children(target)) name_loop_values(part);
}

void Evaluator::bind(const Node& target, Value value) {
  if (target.kind == Kind::name) {
    frame_.locals[meaning(target).number] = std::move(value);
    return;
  }
  if (type_of(value) == Type::array) value = items_of(value, program_.names, workshop_.limit);
  const auto* const items = std::get_if<ListPtr>(&value);
  if (items == nullptr || (*items)->size() != target.child_count) {
    at(target, [&] {
      wrong_type(fmt::format("a list of {}", counted(target.child_count, "item")), value);
    });
    return;
  }
  for (std::size_t i = 0; i < target.child_count; ++i)
    bind(tree().child(target, i), (*items)->at(i));
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
