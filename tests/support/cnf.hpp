// Clauses, and checks on them that share no code with the solver.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <tsat/tsat.hpp>
#include <vector>

namespace tsat::test {

using Clause = std::vector<int>;

struct Cnf {
  int variables = 0;
  std::vector<Clause> clauses;
};

std::string to_dimacs(const Cnf& cnf);
/// Reads well-formed DIMACS only.
Cnf from_dimacs(const std::string& text);
Cnf compiled(const Model& model);

/// The literals that both imply and are implied by `literal` through clauses of one or two
/// literals.
std::set<int> component_of(const Cnf& cnf, int literal);
/// Kosaraju's algorithm on the clauses of at most two literals.
bool binary_part_is_satisfiable(const Cnf& cnf);

bool satisfies(const Answer& answer, const Cnf& cnf);
/// Whether each line of a DRAT proof follows by reverse unit propagation, down to the empty clause.
bool proof_refutes(const std::string& proof, const Cnf& cnf);

/// Checks that a conflict of `cnf` is unsatisfiable and minimal, that its steps replay, and that
/// its SCC is exact.
void check_conflict(const Cnf& cnf, const Conflict& conflict);
/// Checks that `scc` is all the user literals of one contradictory component.
void check_scc(const Cnf& cnf, int user_variables, const std::vector<int>& scc);

/// Replays steps. `entails(by, from, literal)` says whether a constraint and literals force
/// another, or with a literal of 0, cannot hold together. A `goal` of 0 asks for a final clash.
void check_steps(const std::vector<Step>& steps, int goal,
                 const std::function<bool(std::size_t, const Clause&, int)>& entails);

}  // namespace tsat::test
