#pragma once

#include <array>
#include <vector>

#include "compiler/logic/circuit.hpp"
#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Turns formulas into clauses, of a size linear in their gates, and without recursion.
///
/// It distributes where that is small, and otherwise names a part with a helper. Two things are
/// promised: the forms that the language calls binary get binary clauses, and once the user's
/// variables are set, unit propagation finds a clash exactly when the formula is false.
class Lowering {
 public:
  Lowering(const Circuit& circuit, ClauseWriter writer)
      : circuit_(circuit), writer_(std::move(writer)) {}

  /// Writes one whole constraint.
  void lower(Term formula);

 private:
  /// Literals that are added to every clause of a job.
  class Guard {
   public:
    static constexpr std::size_t most = 3;

    Guard() = default;
    explicit Guard(std::span<const Literal> literals) : count_(literals.size()) {
      std::ranges::copy(literals, literals_.begin());
    }
    Guard with(Literal literal) const {
      Guard more = *this;
      more.literals_.at(more.count_++) = literal;
      return more;
    }
    std::span<const Literal> literals() const { return {literals_.data(), count_}; }

   private:
    std::array<Literal, most> literals_{};
    std::size_t count_ = 0;
  };

  /// `term` must hold, unless one of the literals does.
  struct Job {
    Guard unless;
    Term term;
    bool defines_helper = false;
  };

  /// What has been done with a gate in this constraint. The arrays are by sign.
  struct Usage {
    std::size_t constraint = 0;
    std::optional<Literal> helper;
    std::array<bool, 2> expanded{};
    std::array<bool, 2> asserted{};
    std::array<bool, 2> defined{};
  };

  Usage& usage(Term term);
  void run(const Job& job);
  bool should_expand(const Job& job);
  void lower_disjunction(const Job& job);
  void gather_alternatives(Term disjunction);
  void lower_parity(const Job& job);
  void write_parity(const Guard& unless, std::span<const Literal> literals, bool odd);
  void lower_count(const Job& job);
  Literal literal_implying(Term term);
  Literal literal_equal_to(Term term);

  const Circuit& circuit_;
  ClauseWriter writer_;
  std::size_t constraint_ = 0;
  std::vector<Job> jobs_;
  std::vector<Usage> usage_;
  std::vector<Literal> literals_;
  std::vector<Term> compounds_;
  std::vector<Term> unopened_;
};

}  // namespace tsat::compiler
