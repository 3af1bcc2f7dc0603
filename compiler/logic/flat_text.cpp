#include "compiler/logic/flat_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace tsat::compiler {
namespace {

class FlatWriter {
 public:
  FlatWriter(const Circuit& circuit, const Names& names, std::vector<Variable>& named)
      : circuit_(circuit), names_(names), named_(named) {}

  template <typename Expression>
  std::string statement(const Expression& expression, const std::optional<std::string>& label,
                        const Framing& framing) {
    count_uses(expression);
    for (auto& [id, part] : parts_) {  // operands come before the gates that use them
      constexpr std::size_t deepest = 32;
      for (const Term operand : circuit_.operands(circuit_.gate(Term(id)))) {
        if (operand.is_gate())
          part.depth = std::max(part.depth, parts_.at(operand.gate()).depth + 1);
      }
      if (part.uses == 1 && part.depth < deepest) continue;
      const std::string name = fresh_name();
      definitions_ += fmt::format("  let {} = {}\n", name, spell(Term(id), false));
      part = {.uses = 0, .depth = 0, .name = name};
    }
    const std::string text = spell_statement(label, spell(expression, false), framing);
    return definitions_.empty() ? text : fmt::format("if true {{\n{}  {}}}\n", definitions_, text);
  }

 private:
  struct Part {
    std::size_t uses = 0;
    std::size_t depth = 0;
    std::string name;
  };

  void count_uses(Term formula) {
    for (std::vector<Term> pending{formula}; !pending.empty();) {
      const Term term = pending.back();
      pending.pop_back();
      if (term.is_literal()) named_.push_back(term.literal().variable());
      if (!term.is_gate() || ++parts_[term.gate()].uses > 1) continue;
      if (const Gate& gate = circuit_.gate(term); gate.kind == Gate::Kind::linear) {
        for (const auto& integer : circuit_.inequality(gate).integers)
          named_.push_back(integer.atom.first);
      }
      for (const Term operand : circuit_.operands(circuit_.gate(term))) pending.push_back(operand);
    }
  }

  std::string fresh_name() {
    for (;;) {
      if (std::string name = fmt::format("part{}", ++names_tried_); !names_.find(name)) return name;
    }
  }

  // NOLINTBEGIN(misc-no-recursion): parts deeper than `deepest` have names, and extremes nest no
  // deeper than `grammar::deepest_nesting`
  void count_uses(const Linear& sum) {
    for (const auto& summand : sum.formulas()) count_uses(summand.atom);
    for (const auto& summand : sum.extremes()) {
      if (!extremes_.try_emplace(summand.atom.get()).second) continue;
      for (const Linear& operand : summand.atom->operands) count_uses(operand);
    }
  }

  std::string spell(const Linear& sum, bool is_operand) {
    std::string text = sum.constant() != 0 || sum.is_constant() ? source_text(sum.constant()) : "";
    const auto add = [&](std::int64_t coefficient, const std::string& atom, bool needs_factor) {
      text += text.empty() ? "" : " + ";
      text += coefficient == 1 && !needs_factor
                  ? atom
                  : fmt::format("{} * {}", source_text(coefficient), atom);
    };
    for (const auto& [coefficient, x] : sum.integers()) add(coefficient, names_.spell(x), false);
    for (const auto& [coefficient, formula] : sum.formulas())
      add(coefficient, spell(formula, true), true);
    for (const auto& [coefficient, extreme] : sum.extremes())
      add(coefficient, spell(*extreme, is_operand), false);
    return text;
  }

  // One that lies inside another gets a name, since it may be shared many times over.
  std::string spell(const Extreme& extreme, bool is_inner) {
    if (const std::string& name = extremes_.at(&extreme); !name.empty()) return name;
    std::vector<std::string> operands;
    operands.reserve(extreme.operands.size());
    for (const Linear& operand : extreme.operands) operands.push_back(spell(operand, true));
    std::string text =
        fmt::format("{}({})", extreme.is_max ? "max" : "min", fmt::join(operands, ", "));
    if (!is_inner) return text;
    const std::string& name = extremes_.at(&extreme) = fresh_name();
    definitions_ += fmt::format("  let {} = {}\n", name, text);
    return name;
  }

  std::string join(std::span<const Term> operands, std::string_view separator, bool negate) const {
    std::string text;
    for (const Term operand : operands) {
      if (!text.empty()) text += separator;
      text += spell(operand.negated_if(negate), separator != ", ");
    }
    return text;
  }

  std::string spell(Term term, bool is_operand) const {
    if (term.is_constant()) return term.is(true) ? "true" : "false";
    if (term.is_literal()) {
      const std::string text = names_.spell(term.literal());
      return is_operand && names_.declared(term.literal().variable()).domain != nullptr
                 ? fmt::format("({})", text)
                 : text;
    }
    if (const std::string& name = parts_.at(term.gate()).name; !name.empty())
      return term.negated() ? "!" + name : name;
    const Gate& gate = circuit_.gate(term);
    if (gate.kind == Gate::Kind::at_most && gate.bound == 1) {
      return fmt::format("{}at_most_one({})", term.negated() ? "!" : "",
                         join(circuit_.operands(gate), ", ", false));
    }
    const std::string text = spell_operators(gate, term.negated());
    return is_operand ? fmt::format("({})", text) : text;
  }

  std::string spell_operators(const Gate& gate, bool negated) const {
    const auto operands = circuit_.operands(gate);
    if (gate.form == Gate::Form::equality) {
      BitMeaning meaning = names_.meaning(operands[0].literal());
      meaning.relation = negated ? Relation::unequal : Relation::equal;
      return names_.spell(meaning);
    }
    if (gate.kind == Gate::Kind::linear) return spell_inequality(gate, negated);
    if (gate.kind == Gate::Kind::at_most)
      return fmt::format("count({}) {} {}", join(operands, ", ", false),
                         negated ? ">" : "<=", gate.bound);
    if (!negated) return join(operands, gate.kind == Gate::Kind::all ? " & " : " xor ", false);
    if (gate.form == Gate::Form::negated_arrow)
      return spell(operands[0], true) + " -> " + spell(~operands[1], true);
    if (gate.kind == Gate::Kind::all) return join(operands, " | ", true);
    return operands.size() == 2 ? join(operands, " <-> ", false)
                                : fmt::format("!({})", join(operands, " xor ", false));
  }

  // What is subtracted goes on the right.
  std::string spell_inequality(const Gate& gate, bool negated) const {
    const Inequality& inequality = circuit_.inequality(gate);
    std::array<std::vector<std::string>, 2> sides;
    for (const auto& [coefficient, x] : inequality.integers) {
      const Int128 size = runtime::magnitude(coefficient);
      sides[coefficient < 0 ? 1 : 0].push_back((size == 1 ? "" : fmt::format("{} * ", size)) +
                                               names_.spell(x));
    }
    auto weight = inequality.weights.begin();
    for (const Term operand : circuit_.operands(gate))
      sides[0].push_back(fmt::format("{} * {}", *weight++, spell(operand, true)));
    if (inequality.bound != 0 || sides[1].empty())
      sides[inequality.bound < 0 ? 0 : 1].push_back(
          fmt::format("{}", runtime::magnitude(inequality.bound)));
    const auto side = [&](std::size_t i) {
      return sides[i].empty() ? "0" : fmt::format("{}", fmt::join(sides[i], " + "));
    };
    return fmt::format("{} {} {}", side(0), negated ? ">" : "<=", side(1));
  }
  // NOLINTEND(misc-no-recursion)

  const Circuit& circuit_;
  const Names& names_;
  std::vector<Variable>& named_;
  std::map<GateId, Part> parts_;
  std::map<const Extreme*, std::string> extremes_;  // with their names, once they have any
  std::string definitions_;
  std::size_t names_tried_ = 0;
};

}  // namespace

void spell_flat(const Circuit& circuit, const Names& names, Term formula, const Framing& framing,
                Origin& origin) {
  origin.flat =
      FlatWriter(circuit, names, origin.flat_variables).statement(formula, origin.label, framing);
}

void spell_flat(const Circuit& circuit, const Names& names, const Linear& sum,
                const Framing& framing, Origin& origin) {
  origin.flat =
      FlatWriter(circuit, names, origin.flat_variables).statement(sum, origin.label, framing);
}

}  // namespace tsat::compiler
