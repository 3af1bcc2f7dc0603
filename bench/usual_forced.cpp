// The usual way to find the values that all solutions share: one CaDiCaL call for each candidate,
// with the candidates filtered by each solution.
// Usage: usual_forced FILE.cnf

#include <cadical.hpp>
#include <cstdio>
#include <vector>

int main(int argc, char** argv) {
  CaDiCaL::Solver solver;
  solver.set("quiet", 1);
  int variables = 0;
  if (argc != 2 || solver.read_dimacs(argv[1], variables, 0) != nullptr) return 2;
  if (solver.solve() != 10) return 1;

  const auto value = [&](int variable) { return solver.val(variable) > 0 ? variable : -variable; };
  std::vector<int> candidates;
  for (int v = 1; v <= variables; ++v) candidates.push_back(value(v));
  while (!candidates.empty()) {
    const int literal = candidates.back();
    candidates.pop_back();
    solver.assume(-literal);
    if (solver.solve() == 10) {
      std::erase_if(candidates,
                    [&](int other) { return value(other < 0 ? -other : other) != other; });
    } else {
      solver.add(literal);
      solver.add(0);
      std::printf("%d\n", literal);
    }
  }
}
