// All that repeats: the headers of loops, and the members of calls.

#include <fmt/format.h>

#include "compiler/language/evaluator.hpp"
#include "compiler/language/indexing.hpp"
#include "compiler/language/operators.hpp"

namespace tsat::compiler {
namespace {

// Takes a stack back to its present size at the end of the scope.
template <typename Stack>
class Rewind {
 public:
  explicit Rewind(Stack& stack) : stack_(stack), size_(stack.size()) {}
  Rewind(const Rewind&) = delete;
  Rewind& operator=(const Rewind&) = delete;
  ~Rewind() { stack_.resize(size_); }

  auto added() const { return std::span(stack_).subspan(size_); }

 private:
  Stack& stack_;
  std::size_t size_;
};

}  // namespace

void Evaluator::charge(std::uint64_t passes) {
  limit_.check(passes_, passes, "loop passes");
  passes_ += passes;
}

std::vector<LoopValue> Evaluator::loop_values() const {
  std::vector<LoopValue> values;
  for (const Node* const loop_name : loop_names_) {
    Value current = locals_[meaning(*loop_name).number];
    if (const auto* const term = std::get_if<Term>(&current);
        term != nullptr && term->is_literal()) {
      current = make_string(program_.names.spell(term->literal()));
    }
    values.push_back({std::string(tree_->text(*loop_name)), std::move(current)});
  }
  return values;
}

void Evaluator::survey(const std::function<void()>& count) {
  if (is_surveying_ || is_in_loop()) return;
  const std::size_t passes = passes_;
  const std::size_t gates = circuit_.size();
  is_surveying_ = true;
  try {
    count();
  } catch (const LimitError&) {
    throw;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // The real run reports it, in its turn.
  }
  is_surveying_ = false;
  circuit_.truncate(gates);
  passes_ = passes;
}

// NOLINTBEGIN(misc-no-recursion): trees and values nest no deeper than `grammar::deepest_nesting`

void Evaluator::for_each_pass(const Node& header, const std::function<void()>& body) {
  const auto parts = tree_->children(header);
  if (parts.size() > grammar::deepest_nesting) {
    fail(header, UnplacedError(fmt::format("this is nested past the limit of {} deep",
                                           grammar::deepest_nesting),
                               {}, true));
  }
  if (body && parts.size() > 1 && parts[1].kind == Kind::binding)
    survey([&] { run_passes(parts, {}); });
  run_passes(parts, body);
}

void Evaluator::run_passes(std::span<const Node> parts, const std::function<void()>& body) {
  const Node& target = tree_->child(parts.front(), 0);
  const Node& source = tree_->child(parts.front(), 1);
  const auto rest = parts.subspan(1);
  const bool is_innermost = rest.empty() || rest.front().kind != Kind::binding;
  const ListPtr items = at(source, [&] {
    ListPtr list = items_of(value(source), program_.names, limit_);
    charge(list->size());
    return list;
  });
  if (is_innermost && !body) return;

  const Rewind rewind(loop_names_);
  for (std::size_t i = 0; i < items->size(); ++i) {
    control_.tick();
    if (const auto first = items->range_start(); first && target.kind == Kind::name) {
      locals_[meaning(target).number] = *first + static_cast<std::int64_t>(i);
    } else {
      bind(target, items->at(i));
    }
    if (i == 0) name_loop_values(target);
    if (!is_innermost) {
      run_passes(rest, body);
    } else if (rest.empty() || condition(rest.front())) {
      body();
    }
  }
}

void Evaluator::name_loop_values(const Node& target) {
  if (target.kind == Kind::name) loop_names_.push_back(&target);
  for (const Node& part : tree_->children(target)) name_loop_values(part);
}

void Evaluator::bind(const Node& target, Value value) {
  if (target.kind == Kind::name) {
    locals_[meaning(target).number] = std::move(value);
    return;
  }
  if (type_of(value) == Type::array) value = items_of(value, program_.names, limit_);
  const auto* const items = std::get_if<ListPtr>(&value);
  if (items == nullptr || (*items)->size() != target.child_count) {
    at(target, [&] {
      wrong_type(fmt::format("a list of {}", counted(target.child_count, "item")), value);
    });
    return;
  }
  for (std::size_t i = 0; i < target.child_count; ++i)
    bind(tree_->child(target, i), (*items)->at(i));
}

template <typename Take>
void Evaluator::flatten(const Value& member, Take& take) {
  if (const auto* const slice = std::get_if<Slice>(&member)) {
    const std::size_t size = program_.names.array(slice->array).size(slice->depth);
    charge(size);
    for (std::size_t i = 0; i < size; ++i)
      take(Term(Literal(id_at<Variable>(index(slice->first) + i))));
  } else if (const auto* const items = std::get_if<ListPtr>(&member)) {
    charge((*items)->size());
    for (std::size_t i = 0; i < (*items)->size(); ++i) flatten((*items)->at(i), take);
  } else {
    take(member);
  }
}

template <typename Take>
void Evaluator::for_each_member(std::span<const Node> arguments, Take take) {
  const auto take_in_time = [&](const Value& member) {
    control_.tick();
    take(member);
  };
  const auto take_all_of = [&](const Node& node) {
    at(node, [&] { flatten(value(node), take_in_time); });
  };
  for (const Node& argument : arguments) {
    if (argument.kind == Kind::comprehension) {
      for_each_pass(tree_->child(argument, 1), [&] { take_all_of(tree_->child(argument, 0)); });
    } else {
      take_all_of(argument);
    }
  }
}

Value Evaluator::call(const Node& node) {
  const Function& function = functions()[meaning(tree_->child(node)).number];
  const auto arguments = tree_->children(node).subspan(1);
  if (function.of_formulas != nullptr) {
    const Rewind members(operands_);
    for_each_member(arguments, [&](const Value& member) {
      if (!std::holds_alternative<Term>(member))
        wrong_type("something that is true or false", member);
      operands_.push_back(std::get<Term>(member));
    });
    return function.of_formulas(members.added(), circuit_);
  }
  if (function.of_constants != nullptr) {
    std::vector<Value> members;
    for_each_member(arguments, [&](const Value& member) {
      constexpr std::size_t most_to_hold = 1024;
      if (members.size() == most_to_hold) members = {function.of_constants(members)};
      members.push_back(member);
    });
    return at(node, [&] { return function.of_constants(members); });
  }
  if (arguments.size() != 1)
    fail(node, UnplacedError(fmt::format("`{}` takes one argument, not {}", function.name,
                                         arguments.size())));
  return at(arguments.front(),
            [&] { return function.of_one(value(arguments.front()), program_.names); });
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
