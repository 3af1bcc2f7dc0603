// Writes a binary formula of one benchmark family as DIMACS.
// Usage: generate FAMILY VARIABLES [SEED]

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace {

class Workload {
 public:
  Workload(int variables, int seed) : n_(variables), random_(seed), hidden_(variables) {
    std::iota(hidden_.begin(), hidden_.end(), 1);
    std::shuffle(hidden_.begin(), hidden_.end(), random_);
    for (int& literal : hidden_) literal = coin() ? literal : -literal;
  }

  // The six families.

  void sparse() { uniform(n_ * 9L / 10); }  // either side of the threshold, one clause a variable
  void unsat() { uniform(n_ * 12L / 10); }

  void planted() { plant(n_ * 5L); }  // dense, and satisfied by the hidden literals

  void chain() {  // one cycle through every variable
    path(0, n_ - 1);
    implies(hidden_[n_ - 1], hidden_[0]);
    shuffle();
  }

  void bicycle() {  // unsatisfiable, and every clause is needed
    const int half = n_ / 2;
    path(0, half - 1);
    implies(hidden_[half - 1], -hidden_[0]);
    implies(-hidden_[0], hidden_[half]);
    path(half, n_ - 1);
    implies(hidden_[n_ - 1], hidden_[0]);
    shuffle();
  }

  void grid() {  // two-colouring of a square grid, numbered row by row
    int side = 1;
    while ((side + 1L) * (side + 1) <= n_) ++side;
    for (int cell = 0; cell < side * side; ++cell) {
      if (cell % side + 1 < side) differ(cell + 1, cell + 2);
      if (cell / side + 1 < side) differ(cell + 1, cell + 1 + side);
    }
  }

  // Shapes that strain one part of a solver each.

  void hubs() {  // every variable lies between two of eight hubs
    for (int i = 8; i < n_; ++i) {
      implies(hidden_[below(8)], hidden_[i]);
      implies(hidden_[i], hidden_[below(8)]);
      implies(hidden_[i], hidden_[below(8)]);
    }
    shuffle();
  }

  void layers() {  // a deep acyclic graph, a hundred wide
    for (int i = 0; i < 3 * (n_ / 100 - 1) * 100; ++i)
      implies(hidden_[i / 3], hidden_[(i / 300 + 1) * 100 + below(100)]);
    shuffle();
  }

  void islands() {  // many small components, each a ring of equivalences
    for (int i = 0; i < n_ / 5 * 5; ++i) differ(hidden_[i], -hidden_[i / 5 * 5 + (i + 1) % 5]);
    shuffle();
  }

  void repeats() {  // few distinct clauses, each many times
    const int all = std::exchange(n_, n_ / 100 + 2);
    for (int i = 0; i < n_; ++i) differ(hidden_[i], -hidden_[below(n_)]);
    for (const std::size_t distinct = clauses_.size(); clauses_.size() < 3UL * all;)
      clauses_.push_back(clauses_[random_() % distinct]);
    n_ = all;
  }

  void traps() {  // the worst case for propagation: half the guesses fail, each after a long walk
    const int half = n_ / 2;
    std::ranges::sort(hidden_, {}, [&](int literal) { return std::abs(literal) <= half; });
    for (int i = 0; i + 1 < n_ - half; ++i) differ(hidden_[i], -hidden_[i + 1]);
    for (int v = 1; v <= half; ++v) {
      const int fatal = coin() ? v : -v;
      implies(fatal, hidden_[0]);
      implies(fatal, -hidden_[n_ - half - 1]);
      implies(-fatal, n_ + 1);  // so that it is not pure
    }
    differ(n_ + 1, n_ + 2);
    n_ += 2;
    shuffle();
  }

  void onion() {  // the worst case for pure literals: each round peels just enough to earn another
    for (int begin = 0, width = n_ / 7; width > 1; begin += width, width = width * 6 / 7) {
      for (int i = 0; i < 3 * width; ++i)
        implies(hidden_[begin + i / 3], hidden_[begin + width + i % std::max(1, width * 6 / 7)]);
    }
    shuffle();
  }

  void links() {  // the worst case for contraction: just enough links to earn it, in a dense core
    const int core = n_ * 7 / 10;
    for (int i = 0; i < 3 * core; ++i)
      implies(hidden_[i / 3], hidden_[i % 3 == 0 ? (i / 3 + 1) % core : below(core)]);
    for (int i = core; i < n_; ++i) {
      implies(hidden_[below(core)], hidden_[i]);
      implies(hidden_[i], hidden_[below(core)]);
    }
    shuffle();
  }

  void faults() {  // a thousand independent conflicts among satisfiable clauses
    plant(n_ - 4000L);
    for (int i = 0; i < 1000; ++i, n_ += 2) {
      differ(n_ + 1, n_ + 2);
      differ(n_ + 1, -n_ - 2);
    }
    shuffle();
  }

  void print() const {
    std::printf("p cnf %d %zu\n", n_, clauses_.size());
    for (const auto& [a, b] : clauses_) std::printf("%d %d 0\n", a, b);
  }

 private:
  bool coin() { return (random_() & 1U) != 0; }
  int below(int bound) { return static_cast<int>(random_() % bound); }
  int any_literal() {
    const int variable = below(n_) + 1;
    return coin() ? variable : -variable;
  }

  void implies(int a, int b) { clauses_.emplace_back(-a, b); }
  void differ(int a, int b) {
    implies(-a, b);
    implies(a, -b);
  }
  void path(int first, int last) {
    for (int i = first; i < last; ++i) implies(hidden_[i], hidden_[i + 1]);
  }
  void uniform(long count) {
    for (long i = 0; i < count; ++i) {
      const int a = any_literal();
      clauses_.emplace_back(a, any_literal());
    }
  }
  void plant(long count) {
    for (long i = 0; i < count; ++i) {
      const int a = hidden_[below(n_)];
      const int b = any_literal();
      clauses_.push_back(coin() ? std::pair{a, b} : std::pair{b, a});
    }
  }
  void shuffle() { std::shuffle(clauses_.begin(), clauses_.end(), random_); }

  int n_;
  std::mt19937_64 random_;
  std::vector<int> hidden_;  // one literal of each variable, in random order
  std::vector<std::pair<int, int>> clauses_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (Workload::*)()> families{
      {"sparse", &Workload::sparse},   {"unsat", &Workload::unsat},
      {"planted", &Workload::planted}, {"chain", &Workload::chain},
      {"bicycle", &Workload::bicycle}, {"grid", &Workload::grid},
      {"hubs", &Workload::hubs},       {"layers", &Workload::layers},
      {"islands", &Workload::islands}, {"repeats", &Workload::repeats},
      {"traps", &Workload::traps},     {"onion", &Workload::onion},
      {"links", &Workload::links},     {"faults", &Workload::faults},
  };
  const int variables = argc > 2 ? std::atoi(argv[2]) : 0;
  if (variables < 1000 || !families.contains(argv[1])) {
    std::fputs("usage: generate FAMILY VARIABLES [SEED], with at least 1000 variables\n", stderr);
    return 2;
  }
  Workload workload(variables, argc > 3 ? std::atoi(argv[3]) : 1);
  (workload.*families.at(argv[1]))();
  workload.print();
}
