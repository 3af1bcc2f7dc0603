#include <sstream>

#include "tests/support/occurrences.hpp"

namespace tsat::test {
namespace {

class UnitPropagation {
 public:
  explicit UnitPropagation(const Cnf& cnf) : occurrences_(node(cnf.variables) + 2) {
    for (const Clause& clause : cnf.clauses) add(clause);
  }

  void add(const Clause& clause) {
    clauses_.push_back(normal(clause));
    for (const int literal : clauses_.back())
      occurrences_.at(node(literal)).push_back(clauses_.size() - 1);
    if (clauses_.back().size() <= 1) short_ones_.push_back(clauses_.size() - 1);
  }

  bool implies(const Clause& lemma) const {
    std::vector<bool> is_false(occurrences_.size());
    std::vector<std::size_t> pending = short_ones_;
    const auto falsify = [&](int literal) {
      is_false.at(node(literal)) = true;
      pending.insert(pending.end(), occurrences_[node(literal)].begin(),
                     occurrences_[node(literal)].end());
    };
    for (const int literal : lemma) falsify(literal);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows on the way
    for (std::size_t next = 0; next < pending.size(); ++next) {
      int open = 0;
      int last = 0;
      for (const int literal : clauses_[pending[next]]) {
        if (is_false[node(literal)]) continue;
        ++open;
        last = literal;
      }
      if (open == 0) return true;
      if (open == 1 && !is_false[node(-last)]) falsify(-last);
    }
    return false;
  }

 private:
  std::vector<Clause> clauses_;
  Graph occurrences_;
  std::vector<std::size_t> short_ones_;
};

}  // namespace

bool proof_refutes(const std::string& proof, const Cnf& cnf) {
  UnitPropagation known(cnf);
  std::istringstream lines(proof);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("d ")) continue;  // keeping a deleted clause is sound
    const Clause lemma = from_dimacs(line).clauses.at(0);
    if (!known.implies(lemma)) return false;
    if (lemma.empty()) return true;
    known.add(lemma);
  }
  return false;
}

}  // namespace tsat::test
