// Times the library on one binary model, beside CaDiCaL's own interface. Prints lines of a name and
// seconds. Usage: library FILE.cnf

#include <array>
#include <cadical.hpp>
#include <chrono>
#include <fstream>
#include <iostream>
#include <random>
#include <tsat/tsat.hpp>

namespace {

template <typename Work>
void measure(const char* name, Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  std::cout << name << ' '
            << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << '\n';
}

int run(const char* path) {
  std::ifstream in(path);
  std::string word;
  int variables = 0;
  in >> word >> word >> variables >> word;
  std::vector<std::array<int, 2>> clauses;
  for (std::array<int, 2> clause{}; in >> clause[0] >> clause[1] >> word;)
    clauses.push_back(clause);

  std::optional<tsat::Model> model;
  measure("read", [&] { model = tsat::Builder().add_file(path).build(); });
  model.reset();
  measure("add", [&] {
    tsat::Builder builder;
    builder.add_variables(variables);
    for (const auto& clause : clauses) builder.add_clause(clause);
    model = builder.build();
  });

  std::mt19937 random(1);
  std::vector<std::vector<int>> questions(50, std::vector<int>(10));
  for (auto& assumptions : questions) {
    for (int& literal : assumptions)
      literal = static_cast<int>(random() % variables + 1) * (random() % 2 == 0 ? 1 : -1);
  }
  std::vector<bool> ours;
  measure("tsat", [&] {
    for (const auto& assumptions : questions)
      ours.push_back(model->solve({.assumptions = assumptions, .tidy = false}).has_solution());
  });

  CaDiCaL::Solver solver;
  for (const auto& [a, b] : clauses) {
    for (const int literal : {a, b, 0}) solver.add(literal);
  }
  std::vector<bool> theirs;
  measure("cadical", [&] {
    for (const auto& assumptions : questions) {
      for (const int literal : assumptions) solver.assume(literal);
      theirs.push_back(solver.solve() == 10);
    }
  });
  return ours == theirs ? 0 : 2;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return argc == 2 ? run(argv[1]) : 2;
  } catch (const std::exception& error) {
    std::cerr << error.what();
    return 2;
  }
}
