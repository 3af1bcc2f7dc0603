#pragma once

#include <functional>

#include "compiler/logic/circuit.hpp"

namespace tsat::compiler {

/// Records the inequalities that a constraint implies, beside its clauses. They speak of the user's
/// variables alone, so what is under a helper is left out, and so is a summand that is more than
/// `any` or `all` of a few literals. That only weakens them.
class Recorder {
 public:
  /// Gives the bit for a gate of the form `x == k`, if there is one or it `may_be_made`.
  using EqualityBit = std::function<std::optional<Literal>(Term equality, bool may_be_made)>;

  Recorder(const Circuit& circuit, ClauseWriter& writer, EqualityBit equality_bit)
      : circuit_(circuit), writer_(writer), equality_bit_(std::move(equality_bit)) {}

  /// A count or a sum, which holds unless one of the literals does.
  void record_comparison(std::span<const Literal> unless, Term comparison);
  void record_disjunction(std::span<const Literal> literals, std::span<const Term> compounds);

 private:
  bool can_record(std::span<const Literal> literals);
  bool add(std::int64_t weight, Term summand, bool may_make_bits);
  bool flatten(Term conjunction, bool may_make_bits);

  const Circuit& circuit_;
  ClauseWriter& writer_;
  EqualityBit equality_bit_;
  std::vector<Literal> flat_;
  std::vector<Term> unopened_;
};

}  // namespace tsat::compiler
