#pragma once

#include <array>
#include <functional>
#include <vector>

#include "compiler/logic/recorder.hpp"
#include "compiler/names.hpp"
#include "runtime/encoding/sum_encoding.hpp"

namespace tsat::compiler {

using runtime::Stair, runtime::Staircase;

/// Turns formulas into clauses, of a size linear in their gates, and without recursion.
///
/// It distributes where that is small, and otherwise names a part with a helper. A large part that
/// an earlier constraint used too is defined once more, in the background, for all later ones. Two
/// things are promised: the forms that the language calls binary get binary clauses, and once the
/// user's variables are set, unit propagation finds a clash exactly when the formula is false.
class Lowering {
 public:
  /// Makes the bit for `x == k`, given the one for `x >= k`. Without it, helpers do instead.
  using EqualityMaker = std::function<Literal(Literal bound)>;

  Lowering(const Circuit& circuit, const Names& names, ClauseWriter writer,
           EqualityMaker make_equality = {})
      : circuit_(circuit),
        names_(names),
        writer_(std::move(writer)),
        make_equality_(std::move(make_equality)),
        recorder_(circuit, writer_, [this](Term term, bool may_be_made) {
          return equality_literal(term, may_be_made);
        }) {}
  Lowering(const Lowering&) = delete;
  Lowering& operator=(const Lowering&) = delete;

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

  /// What has been done with a gate in this constraint, by sign.
  struct Usage {
    std::optional<Literal> helper;
    std::array<bool, 2> expanded{};
    std::array<bool, 2> asserted{};
    std::array<bool, 2> defined{};
  };
  /// And in those before it.
  struct History {
    std::uint64_t serial = 0;
    std::size_t constraint = 0;  ///< the one that `usage` is of
    Usage usage{};
    std::array<bool, 2> was_used{};
    std::array<std::optional<Literal>, 2> shared{};
  };

  History& history(Term term);
  Usage& usage(Term term) { return history(term).usage; }
  void run_all(const Job& first);
  void write_definitions();
  void run(const Job& job);
  void expand(const Job& job, const Gate& gate);
  bool should_expand(const Job& job);
  void lower_disjunction(const Job& job);
  void gather_alternatives(Term disjunction);
  void lower_parity(const Job& job);
  void write_parity(const Guard& unless, std::span<const Literal> literals, bool odd);
  void lower_count(const Job& job);
  void lower_sum(const Job& job);
  Staircase staircase_of_choice(Declared choice, std::span<const Stair> parts, Int128& bound);
  bool is_shared(Term term, bool is_guarded);
  std::optional<Literal> shared_literal(Term term, bool is_guarded);
  std::optional<Literal> equality_literal(Term term, bool may_be_made = true);
  Literal literal_implying(Term term);
  Literal helper_implying(Term term);
  Literal literal_equal_to(Term term);

  const Circuit& circuit_;
  const Names& names_;
  ClauseWriter writer_;
  EqualityMaker make_equality_;
  Recorder recorder_;
  std::size_t constraint_ = 0;
  std::vector<Job> jobs_;
  std::vector<History> histories_;
  std::vector<Job> shared_to_define_;
  std::vector<std::array<Literal, 2>> equalities_to_define_;  // each with its bound
  std::vector<Literal> literals_;
  std::vector<Term> compounds_;
  std::vector<Term> unopened_;
};

}  // namespace tsat::compiler
