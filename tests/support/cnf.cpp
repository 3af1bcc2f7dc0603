#include "tests/support/cnf.hpp"

#include <algorithm>
#include <sstream>

namespace tsat::test {

std::string to_dimacs(const Cnf& cnf) {
  std::string text =
      "p cnf " + std::to_string(cnf.variables) + " " + std::to_string(cnf.clauses.size()) + "\n";
  for (const Clause& clause : cnf.clauses) {
    for (const int literal : clause) text.append(std::to_string(literal)).append(" ");
    text += "0\n";
  }
  return text;
}

Cnf from_dimacs(const std::string& text) {
  Cnf cnf;
  Clause clause;
  std::istringstream in(text);
  for (std::string word; in >> word && word != "%";) {
    if (word == "p") in >> word >> cnf.variables;
    if (word[0] == 'c') {
      std::getline(in, word);
    } else if (word == "0") {
      cnf.clauses.push_back(std::exchange(clause, {}));
    } else {
      clause.push_back(std::stoi(word));
    }
  }
  return cnf;
}

Cnf compiled(const Model& model) {
  std::string text;
  model.write([&](std::string_view piece) { text += piece; }, Format::dimacs);
  return from_dimacs(text);
}

bool satisfies(const Answer& answer, const Cnf& cnf) {
  return answer.has_solution() && std::ranges::all_of(cnf.clauses, [&](const Clause& clause) {
           return std::ranges::any_of(clause, [&](int literal) { return answer.value(literal); });
         });
}

}  // namespace tsat::test
