#include "compiler/logic/lowering.hpp"

#include <bit>
#include <ranges>

#include "compiler/logic/definitions.hpp"
#include "runtime/encoding/cardinality.hpp"

namespace tsat::compiler {
namespace {

// Calls `add(literals)` for the fewest clauses that give a term whose gate is small.
template <typename Add>
void for_each_table_clause(const Circuit& circuit, Term term, Add add) {
  const Gate& gate = circuit.gate(term);
  const unsigned table = circuit.table(term);
  const auto avoiding = [&](unsigned row) {
    const Literal low(gate.variables[0], (row & 1U) != 0);
    const Literal high(gate.variables[1], (row & 2U) != 0);
    return gate.is_reversed ? std::array{high, low} : std::array{low, high};
  };
  if ((table & (table - 1)) == 0) {  // one row holds
    for (const Literal literal : avoiding(static_cast<unsigned>(std::countr_zero(table))))
      add(std::array{~literal});
    return;
  }
  for (unsigned rows = table ^ 0xFU; rows != 0; rows &= rows - 1)
    add(avoiding(static_cast<unsigned>(std::countr_zero(rows))));
}

std::size_t sign_of(Term term) { return term.negated() ? 1 : 0; }

}  // namespace

void Lowering::lower(Term formula) {
  // The usual case needs no jobs.
  if (formula.is_gate() && circuit_.gate(formula).is_small) {
    for_each_table_clause(circuit_, formula, [&](const auto& clause) {
      writer_.add({clause.front(), clause.back()});
    });
    writer_.end_constraint();
    return;
  }
  run_all({{}, formula});
  writer_.end_constraint();
  write_definitions();
}

void Lowering::run_all(const Job& first) {
  ++constraint_;
  jobs_.clear();
  run(first);
  // NOLINTNEXTLINE(modernize-loop-convert): running adds jobs, which is also why each is copied
  for (std::size_t next = 0; next < jobs_.size(); ++next) run(Job(jobs_[next]));
}

void Lowering::write_definitions() {
  while (!shared_to_define_.empty()) {
    const Job job = shared_to_define_.back();
    shared_to_define_.pop_back();
    writer_.begin_definition();
    run_all(job);
    writer_.end_definition(
        {runtime::Definition::Kind::shared, job.unless.literals().front().variable()});
  }
  for (const auto [equality, bound] : std::exchange(equalities_to_define_, {}))
    define_equality(writer_, equality, bound);
}

Lowering::History& Lowering::history(Term term) {
  if (histories_.size() < circuit_.size()) histories_.resize(circuit_.size());
  History& past = histories_[index(term.gate())];
  if (const std::uint64_t serial = circuit_.gate(term).serial; past.serial != serial)
    past = {.serial = serial};
  if (std::exchange(past.constraint, constraint_) != constraint_) {
    const Usage last = std::exchange(past.usage, {});
    for (std::size_t sign = 0; sign < 2; ++sign)
      past.was_used[sign] =
          past.was_used[sign] || last.expanded[sign] || last.asserted[sign] || last.defined[sign];
  }
  return past;
}

void Lowering::run(const Job& job) {
  const auto unless = job.unless.literals();
  if (job.term.is_literal()) writer_.add(unless, {job.term.literal()});
  if (job.term.is(false)) writer_.add(unless, {});
  if (!job.term.is_gate()) return;

  const Gate& gate = circuit_.gate(job.term);
  if (gate.is_small) {
    for_each_table_clause(circuit_, job.term,
                          [&](std::span<const Literal> clause) { writer_.add(unless, clause); });
    return;
  }
  if (const auto shared =
          job.defines_helper ? std::nullopt : shared_literal(job.term, !unless.empty())) {
    writer_.add(unless, {*shared});
  } else if (should_expand(job)) {
    expand(job, gate);
  } else if (!usage(job.term).asserted[sign_of(job.term)]) {
    writer_.add(unless, {literal_implying(job.term)});
  }
}

void Lowering::expand(const Job& job, const Gate& gate) {
  if (gate.kind == Gate::Kind::at_most || gate.kind == Gate::Kind::linear)
    recorder_.record_comparison(job.unless.literals(), job.term);
  switch (gate.kind) {
    case Gate::Kind::parity: lower_parity(job); break;
    case Gate::Kind::at_most: lower_count(job); break;
    case Gate::Kind::linear: lower_sum(job); break;
    case Gate::Kind::all:
      if (job.term.negated()) {
        lower_disjunction(job);
      } else {
        for (const Term operand : circuit_.operands(gate)) jobs_.push_back({job.unless, operand});
      }
      break;
  }
}

// `let` can share a gate many times over. It is expanded at most once outright, once under a guard,
// and once to define its helper, which then stands in for it.
bool Lowering::should_expand(const Job& job) {
  Usage& used = usage(job.term);
  const std::size_t sign = sign_of(job.term);
  if (job.defines_helper) return true;
  if (used.asserted[sign]) return false;
  return !std::exchange(job.unless.literals().empty() ? used.asserted[sign] : used.expanded[sign],
                        true);
}

// Opens nested disjunctions, and keeps the order in which the alternatives were written.
void Lowering::gather_alternatives(Term disjunction) {
  const auto open = [&](Term term) {
    for (const Term operand : std::views::reverse(circuit_.operands(circuit_.gate(term))))
      unopened_.push_back(~operand);
  };
  compounds_.clear();
  for (open(disjunction); !unopened_.empty();) {
    const Term alternative = unopened_.back();
    unopened_.pop_back();
    if (alternative.is_literal()) {
      literals_.push_back(alternative.literal());
    } else if (alternative.negated() && circuit_.gate(alternative).kind == Gate::Kind::all &&
               !is_shared(alternative, true) &&
               !std::exchange(usage(alternative).expanded[1], true)) {
      open(alternative);
    } else {
      compounds_.push_back(alternative);
    }
  }
}

void Lowering::lower_disjunction(const Job& job) {
  literals_.assign(job.unless.literals().begin(), job.unless.literals().end());
  gather_alternatives(job.term);

  if (compounds_.size() == 2 && literals_.size() <= 1) {
    const Gate& first = circuit_.gate(compounds_[0]);
    if (first.is_small && circuit_.gate(compounds_[1]).is_small) {
      for_each_table_clause(circuit_, compounds_[0], [&](std::span<const Literal> clause) {
        Guard unless(literals_);
        for (const Literal literal : clause) unless = unless.with(literal);
        jobs_.push_back({unless, compounds_[1]});
      });
      return;
    }
  }
  // Otherwise its clauses have no helpers, and say it all.
  if (compounds_.size() > (literals_.size() <= Guard::most ? 1 : 0))
    recorder_.record_disjunction(literals_, compounds_);
  if (compounds_.size() == 2 && literals_.empty()) {
    // One helper chooses between the two, which keeps `any(…) -> all(…)` binary.
    const Literal choice = writer_.add_helper();
    jobs_.push_back({Guard().with(choice), compounds_[0]});
    jobs_.push_back({Guard().with(~choice), compounds_[1]});
    return;
  }
  for (; !compounds_.empty(); compounds_.pop_back()) {
    if (compounds_.size() == 1 && literals_.size() <= Guard::most) {
      jobs_.push_back({Guard(literals_), compounds_.back()});
      return;
    }
    literals_.push_back(literal_implying(compounds_.back()));
  }
  writer_.add({}, literals_);
}

void Lowering::lower_parity(const Job& job) {
  const auto operands = circuit_.operands(circuit_.gate(job.term));
  const bool odd = !job.term.negated();
  const auto plain = std::ranges::find_if(operands, &Term::is_literal);
  if (operands.size() == 2 && plain != operands.end() &&
      job.unless.literals().size() < Guard::most) {
    const Term other = (plain == operands.begin() ? operands[1] : operands[0]).negated_if(!odd);
    jobs_.push_back({job.unless.with(plain->literal()), other});
    jobs_.push_back({job.unless.with(~plain->literal()), ~other});
    return;
  }
  literals_.clear();
  for (const Term operand : operands) literals_.push_back(literal_equal_to(operand));
  std::size_t done = 0;
  for (; literals_.size() - done > 4; done += 3) {
    const Literal sum = writer_.add_helper();
    write_parity({}, std::array{literals_[done], literals_[done + 1], literals_[done + 2], sum},
                 false);
    literals_.push_back(sum);
  }
  write_parity(job.unless, std::span(literals_).subspan(done), odd);
}

// Rules out each way for up to four literals to have the wrong parity.
void Lowering::write_parity(const Guard& unless, std::span<const Literal> literals, bool odd) {
  std::array<Literal, 4> clause{};
  for (unsigned values = 0; values < 1U << literals.size(); ++values) {
    if ((std::popcount(values) % 2 == 1) == odd) continue;
    for (std::size_t i = 0; i < literals.size(); ++i)
      clause.at(i) = (values >> i & 1U) != 0 ? ~literals[i] : literals[i];
    writer_.add(unless.literals(), std::span(clause).first(literals.size()));
  }
}

// "More than k of n hold" is "at most n - k - 1 fail".
void Lowering::lower_count(const Job& job) {
  const Gate& gate = circuit_.gate(job.term);
  const bool counts_failures = job.term.negated();
  literals_.clear();
  for (const Term operand : circuit_.operands(gate))
    literals_.push_back(~literal_implying(operand.negated_if(!counts_failures)));
  encode_at_most(writer_, job.unless.literals(), literals_,
                 counts_failures ? gate.operand_count - gate.bound - 1 : gate.bound);
}

// A definition is under a guard, so a part that is binary only by itself is repeated instead.
bool Lowering::is_shared(Term term, bool is_guarded) {
  constexpr std::size_t most_to_repeat = 16;
  const Gate& gate = circuit_.gate(term);
  return !gate.is_small && gate.leaves > most_to_repeat && history(term).was_used[sign_of(term)] &&
         (is_guarded || circuit_.width(term) != 2);
}

// Each sign has a helper of its own, so that no constraint can pass a value to another through it.
std::optional<Literal> Lowering::shared_literal(Term term, bool is_guarded) {
  if (!is_shared(term, is_guarded)) return std::nullopt;
  std::optional<Literal>& shared = history(term).shared[sign_of(term)];
  if (!shared) {
    shared = writer_.add_helper();
    shared_to_define_.push_back({Guard().with(~*shared), term, true});
  }
  return shared;
}

std::optional<Literal> Lowering::equality_literal(Term term, bool may_be_made) {
  const Gate& gate = circuit_.gate(term);
  if (gate.form != Gate::Form::equality) return std::nullopt;
  const Literal bound(gate.variables[0]);
  auto bit = names_.equality_above(bound.variable());
  if (!bit && !(may_be_made && make_equality_)) return std::nullopt;
  if (!bit) {
    bit = make_equality_(bound).variable();
    equalities_to_define_.push_back({Literal(*bit), bound});
  }
  return Literal(*bit, term.negated());
}

Literal Lowering::literal_implying(Term term) {
  if (term.is_literal()) return term.literal();
  if (const auto equality = equality_literal(term)) return *equality;
  if (const auto shared = shared_literal(term, true)) return *shared;
  return helper_implying(term);
}

Literal Lowering::helper_implying(Term term) {
  Usage& used = usage(term);
  if (!used.helper) used.helper = writer_.add_helper();
  const Literal literal = term.negated() ? ~*used.helper : *used.helper;
  if (!std::exchange(used.defined[sign_of(term)], true))
    jobs_.push_back({Guard().with(~literal), term, !is_shared(term, true)});
  return literal;
}

Literal Lowering::literal_equal_to(Term term) {
  if (term.is_literal()) return term.literal();
  if (const auto equality = equality_literal(term)) return *equality;
  helper_implying(~term);
  return helper_implying(term);
}

}  // namespace tsat::compiler
