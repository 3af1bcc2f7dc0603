// The public test files. They are not part of the project, so these tests are skipped without them.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "tests/support/beams.hpp"
#include "tests/support/cnf.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

std::filesystem::path data_folder() { return source_folder / ".." / "shared" / "data"; }
doctest::skip without_data() { return doctest::skip(!std::filesystem::exists(data_folder())); }

Cnf read_clauses(const Sandbox& box, const std::filesystem::path& path) {
  return from_dimacs(
      box.run(fmt::format("{} -dcf '{}'", path.extension() == ".xz" ? "xz" : "gzip", path.string()))
          .output);
}

void check_feature_model(const Sandbox& box, const std::filesystem::path& path, long trues,
                         long falses) {
  Model model = Builder().add_file(path.string()).build();
  const std::vector<int> forced = model.forced().forced();
  CHECK(std::ranges::count_if(forced, [](int literal) { return literal > 0; }) == trues);
  CHECK(std::ranges::count_if(forced, [](int literal) { return literal < 0; }) == falses);

  const auto dead =
      std::find_if(forced.rbegin(), forced.rend(), [](int literal) { return literal < 0; });
  if (dead == forced.rend()) return;
  const std::string name = model.name(-*dead);
  const Answer answer = Builder().add_file(path.string()).assume(name).build().solve();
  Cnf cnf = read_clauses(box, path);
  cnf.clauses.push_back({-*dead});
  check_conflict(cnf, answer.conflict().value());
  CHECK(has(answer.to_string(), name));
}

}  // namespace

TEST_CASE("the public wards that cannot be covered get a short, minimal sum" * without_data()) {
  for (const int ward : {1, 2, 3, 4, 5, 6, 7, 8, 16}) {
    CAPTURE(ward);
    const Answer answer =
        Builder()
            .define("must_cover", "true")
            .add_data_file((data_folder() / fmt::format("wards/ward{}.json", ward)).string())
            .add_file((data_folder() / "../bench/ward.tsat").string())
            .build()
            .solve();
    CHECK(answer.conflict().value().minimal);
    CHECK(answer.conflict().value().sum.has_value());
    CHECK(std::ranges::count(answer.to_string(), '\n') <= 30);
  }
}

TEST_CASE("every public DIMACS file gets the right answer" * without_data()) {
  const Sandbox box;
  std::istringstream rows(read_file(data_folder() / "expected.tsv"));
  std::string row;
  std::getline(rows, row);
  while (std::getline(rows, row)) {
    std::istringstream fields(row);
    std::string file;
    std::string verdict;
    std::string binary;
    fields >> file >> verdict >> binary;
    CAPTURE(file);
    const std::filesystem::path path = data_folder() / file;
    CHECK(box.run(fmt::format("tsat solve '{}' -o answer", path.string())).code ==
          (verdict == "SAT" ? 0 : 1));
#ifdef TSAT_SANITIZED
    if (std::filesystem::file_size(path) > 100'000 || has(file, "bf0432"))
      continue;  // the checker is too slow
#endif
    Model model = Builder().add_file(path.string()).build();
    CHECK(model.size().binary == (binary == "yes"));
    const Cnf cnf = read_clauses(box, path);
    if (verdict == "SAT") {
      CHECK(satisfies(model.solve(), cnf));
    } else {
      std::string proof;
      check_conflict(cnf, model.solve({.proof = [&](std::string_view piece) { proof += piece; }})
                              .conflict()
                              .value());
      CHECK(proof_refutes(proof, cnf));
    }
    if (long trues = 0, falses = 0; fields >> trues >> falses)
      check_feature_model(box, path, trues, falses);
  }
}

TEST_CASE("the public puzzles get their official answers" * without_data()) {
  const Sandbox box;
  for (const std::string kind : {"katu", "laser"}) {
    for (const auto& entry : std::filesystem::directory_iterator(data_folder() / kind)) {
      if (entry.path().extension() != ".in") continue;
      CAPTURE(entry.path());
      const std::string input = read_file(entry.path());
      const std::string official =
          read_file(std::filesystem::path(entry.path()).replace_extension(".ans"));
      const std::string output =
          box.run(fmt::format("tsat {} '{}'", kind, entry.path().string())).output;
      if (kind == "katu") {
        CHECK(output == replaced(official, "\r", ""));
      } else {
        CHECK(check_laser_output(input, output) == check_laser_output(input, official));
      }
    }
  }
}

TEST_CASE("the public budget, job shops and ward get their published optima" * without_data()) {
  const auto optimum = [](const std::string& model, const std::string& data) {
    const Answer answer = Builder()
                              .add_data_file(data_folder() / data)
                              .add_file(data_folder() / "../bench" / model)
                              .build()
                              .solve();
    CHECK(answer.optimal());
    return answer.objectives().at(0).value;
  };
  CHECK(optimum("budget.tsat", "knapsack/mknap1-6.json") == 16'537);
  CHECK(optimum("job_shop.tsat", "job-shops/ft06.json") == 55);
  CHECK(optimum("job_shop.tsat", "job-shops/la03.json") == 597);
  CHECK(optimum("ward.tsat", "wards/ward1.json") == 607);
}

}  // namespace tsat::test
