#include "tests/support/brute_force.hpp"

#include <doctest/doctest.h>

#include <bit>

namespace tsat::test {
namespace {

std::size_t row_of(const Answer& answer, int variables) {
  std::size_t row = 0;
  for (int v = variables; v >= 1; --v) row = 2 * row + (answer.value(v) ? 1 : 0);
  return row;
}

std::vector<std::string> keys_of(const std::vector<Constraint>& constraints) {
  std::vector<std::string> keys;
  std::ranges::transform(constraints, std::back_inserter(keys), key_of);
  return keys;
}

class Examiner {
 public:
  Examiner(Model& model, const Truth& truth, Random& random)
      : model_(model),
        truth_(truth),
        random_(random),
        solutions_(solutions_of(truth)),
        clauses_(compiled(model)) {}

  void solve(const Clause& assumed) {
    Table allowed = solutions_;
    Cnf clauses = clauses_;
    for (const int literal : assumed) {
      allowed &= table_of(literal);
      clauses.clauses.push_back({literal});
    }
    const Answer answer = model_.solve({.assumptions = assumed});
    REQUIRE(answer.status() == (allowed.any() ? Status::satisfiable : Status::unsatisfiable));
    if (allowed.none()) {
      conflict(answer.conflict().value(), clauses);
      return;
    }
    best_of(allowed, answer);
  }

  void proof() {
    std::string text;
    model_.solve({.explain = false, .proof = [&](std::string_view piece) { text += piece; }});
    REQUIRE((solutions_.any() ? text.empty() : proof_refutes(text, clauses_)));
  }

  void why(int literal) {
    const Answer answer = model_.why(literal);
    const Table counterexamples = solutions_ & table_of(-literal);
    if (counterexamples.any()) {
      REQUIRE(answer.status() == Status::not_forced);
      tidy_among(counterexamples, answer);
    } else {
      REQUIRE(answer.status() == (solutions_.any() ? Status::forced : Status::unsatisfiable));
      reasoning(answer.conflict().value(), solutions_.any() ? literal : 0);
    }
  }

  void forced() {
    std::vector<int> expected;
    for (int v = 1; v <= truth_.variables && solutions_.any(); ++v) {
      for (const int literal : {v, -v}) {
        if ((solutions_ & table_of(-literal)).none()) expected.push_back(literal);
      }
    }
    REQUIRE(model_.forced(false).forced() == expected);
  }

  void all() {
    Table expected = solutions_;
    for (int v = truth_.variables + 1; v <= most_variables; ++v) expected &= table_of(-v);
    REQUIRE(enumerate(model_, truth_.variables) == expected);
  }

  void configuration() {
    const auto row = static_cast<std::size_t>(random_.between(0, (1 << truth_.variables) - 1));
    Clause trues;
    for (int v = 1; v <= truth_.variables; ++v) {
      if (table_of(v)[row]) trues.push_back(v);
    }
    std::vector<std::string> broken;
    for (const Statement& constraint : truth_.constraints) {
      if (!constraint.table[row]) broken.push_back(constraint.key);
    }
    REQUIRE(keys_of(model_.check(trues).broken()) == broken);
  }

  void repair(const std::string& file) {
    std::vector<std::string> keep;
    std::vector<bool> is_kept(truth_.constraints.size());
    for (int picks = is_kept.empty() ? 0 : random_.between(0, 2); picks > 0; --picks) {
      const std::string key = random_.pick(truth_.constraints).key;
      const std::string line = key.substr(0, key.find(':'));
      keep.push_back(std::string(file).append(":").append(line));
      for (std::size_t c = 0; c < is_kept.size(); ++c)
        is_kept[c] = is_kept[c] || truth_.constraints[c].key.starts_with(line + ":");
    }
    const Answer answer = model_.repair(keep);
    if (together(is_kept).none()) {
      REQUIRE(answer.status() == Status::unrepairable);
      cites_only(answer.conflict().value(), is_kept, "");
      return;
    }
    const std::vector<std::string> expected = choose_drops(is_kept);
    REQUIRE(answer.status() == (expected.empty() ? Status::nothing_to_drop : Status::repaired));
    best_of(together(is_kept), answer);
    std::vector<std::string> dropped;
    for (const Drop& drop : answer.drops()) {
      dropped.push_back(key_of(drop.constraint));
      cites_only(drop.conflict, is_kept, dropped.back());
    }
    REQUIRE(dropped == expected);
  }

 private:
  void best_of(Table allowed, const Answer& answer) const {
    std::vector<std::string> refused;
    for (const Statement& wish : truth_.wishes) {
      if ((allowed & wish.table).none()) refused.push_back(wish.key);
      if ((allowed & wish.table).any()) allowed &= wish.table;
    }
    tidy_among(allowed, answer);
    REQUIRE(keys_of(answer.refused()) == refused);
  }

  // No variable can go off alone. In a binary model, no set of them can.
  void tidy_among(const Table& allowed, const Answer& answer) const {
    const std::size_t row = row_of(answer, truth_.variables);
    REQUIRE(allowed[row]);
    const bool is_binary = model_.size().binary && truth_.wishes.empty();
    for (std::size_t off = row; off != 0; off = (off - 1) & row) {
      if (is_binary || std::has_single_bit(off)) REQUIRE_FALSE(allowed[row ^ off]);
    }
  }

  Table together(const std::vector<bool>& chosen) const {
    Table table = ~Table();
    for (std::size_t c = 0; c < chosen.size(); ++c) {
      if (chosen[c]) table &= truth_.constraints[c].table;
    }
    return table;
  }

  // Turns `is_kept` from what must be kept into what is.
  std::vector<std::string> choose_drops(std::vector<bool>& is_kept) const {
    for (std::size_t c = is_kept.size(); c-- > 0 && solutions_.none();) {
      std::vector<bool> others(is_kept.size(), true);
      others[c] = false;
      if (is_kept[c] || together(others).none()) continue;
      is_kept = others;
      return {truth_.constraints[c].key};
    }
    std::vector<std::string> drops;
    for (std::size_t c = 0; c < is_kept.size(); ++c) {
      is_kept[c] = (together(is_kept) & truth_.constraints[c].table).any();
      if (!is_kept[c]) drops.push_back(truth_.constraints[c].key);
    }
    return drops;
  }

  std::size_t place_of(const Constraint& constraint) const {
    const auto found = std::ranges::find(truth_.constraints, key_of(constraint), &Statement::key);
    REQUIRE(found != truth_.constraints.end());
    return static_cast<std::size_t>(found - truth_.constraints.begin());
  }

  void cites_only(const Conflict& cited, const std::vector<bool>& is_kept,
                  const std::string& dropped) {
    conflict(cited, clauses_);
    for (const Constraint& constraint : cited.constraints)
      REQUIRE((is_kept[place_of(constraint)] || key_of(constraint) == dropped));
  }

  void reasoning(const Conflict& conflict, int goal) const {
    std::vector<Table> tables;
    tables.reserve(conflict.constraints.size());
    for (const Constraint& cited : conflict.constraints) {
      tables.push_back(cited.file == "--assume" ? table_of(model_.literal(cited.text))
                                                : truth_.constraints[place_of(cited)].table);
    }
    REQUIRE(conflict.minimal);
    for (std::size_t left_out = 0; left_out <= tables.size(); ++left_out) {
      Table rest = goal == 0 ? ~Table() : table_of(-goal);
      for (std::size_t c = 0; c < tables.size(); ++c) rest &= c == left_out ? ~Table() : tables[c];
      REQUIRE(rest.any() == (left_out < tables.size()));
    }
    check_steps(conflict.steps.value(), goal, [&](std::size_t by, const Clause& from, int literal) {
      Table rows = tables.at(by);
      for (const int premise : from) rows &= table_of(premise);
      return (literal == 0 ? rows : rows & table_of(-literal)).none();
    });
  }

  void conflict(const Conflict& conflict, const Cnf& clauses) const {
    reasoning(conflict, 0);
    if (model_.size().binary && conflict.constraints.size() > 1)
      REQUIRE_FALSE(conflict.scc.empty());
    if (conflict.scc.empty()) return;
    check_scc(clauses, truth_.variables, conflict.scc);
    for (const Step& step : conflict.steps.value()) {
      if (step.literal != 0) REQUIRE(std::ranges::count(conflict.scc, step.literal) == 1);
    }
  }

  Model& model_;
  const Truth& truth_;
  Random& random_;
  Table solutions_;
  Cnf clauses_;
};

}  // namespace

Table table_of(int literal) {
  static const auto tables = [] {
    std::array<Table, most_variables> all;
    for (std::size_t v = 0; v < all.size(); ++v) {
      for (std::size_t row = 0; row < all[v].size(); ++row) all[v][row] = (row >> v & 1U) != 0;
    }
    return all;
  }();
  const Table& positive = tables.at(static_cast<std::size_t>(std::abs(literal) - 1));
  return literal > 0 ? positive : ~positive;
}

Table table_of(const Clause& clause) {
  Table table;
  for (const int literal : clause) table |= table_of(literal);
  return table;
}

std::string key_of(const Constraint& constraint) {
  std::string key = std::to_string(constraint.line) + ":" + std::to_string(constraint.column);
  for (const auto& [name, value] : constraint.bindings)
    key.append(" ").append(name).append("=").append(value);
  return key;
}

Table solutions_of(const Truth& truth) {
  Table table = ~Table();
  for (const Statement& constraint : truth.constraints) table &= constraint.table;
  return table;
}

Table enumerate(Model& model, int variables) {
  Table found;
  std::size_t count = 0;
  model.for_each_solution([&](const Answer& solution) {
    found.set(row_of(solution, variables));
    return ++count <= found.size();
  });
  REQUIRE(count == found.count());
  return found;
}

void check_questions(Model& model, const Truth& truth, const std::string& file, Random& random) {
  REQUIRE(model.size().constraints == truth.constraints.size());
  Examiner examiner(model, truth, random);
  examiner.solve({});
  examiner.proof();
  examiner.forced();
  examiner.all();
  examiner.configuration();
  examiner.repair(file);
  for (int round = 0; round < 3; ++round) {
    examiner.why(random.literal(truth.variables));
    examiner.solve(random.cnf(truth.variables, 1, 1, 3).clauses.front());
  }
}

}  // namespace tsat::test
