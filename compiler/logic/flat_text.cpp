#include "compiler/logic/flat_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "compiler/clause_text.hpp"

namespace tsat::compiler {
namespace {

class FlatWriter {
 public:
  FlatWriter(const Circuit& circuit, const Names& names, std::vector<Variable>& named)
      : circuit_(circuit), names_(names), named_(named) {}

  std::string statement(Term formula, const std::optional<std::string>& label, Role role) {
    count_uses(formula);
    std::string definitions;
    for (auto& [id, part] : parts_) {  // operands come before the gates that use them
      constexpr std::size_t deepest = 32;
      for (const Term operand : circuit_.operands(circuit_.gate(Term(id)))) {
        if (operand.is_gate())
          part.depth = std::max(part.depth, parts_.at(operand.gate()).depth + 1);
      }
      if (part.uses == 1 && part.depth < deepest) continue;
      const std::string name = fresh_name();
      definitions += fmt::format("  let {} = {}\n", name, spell(Term(id), false));
      part = {.uses = 0, .depth = 0, .name = name};
    }
    const std::string text = spell_statement(label, role, spell(formula, false));
    return definitions.empty() ? text : fmt::format("if true {{\n{}  {}}}\n", definitions, text);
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

  // NOLINTBEGIN(misc-no-recursion): parts deeper than `deepest` have names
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
  std::size_t names_tried_ = 0;
};

}  // namespace

void spell_flat(const Circuit& circuit, const Names& names, Term formula, Role role,
                Origin& origin) {
  origin.flat =
      FlatWriter(circuit, names, origin.flat_variables).statement(formula, origin.label, role);
}

}  // namespace tsat::compiler
