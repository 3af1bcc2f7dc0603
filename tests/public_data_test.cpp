// The public test files. They are not part of the project, so these tests are skipped without them.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "tests/support/beams.hpp"
#include "tests/support/cnf.hpp"
#include "tests/support/plain_uvl.hpp"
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

// As in expected.tsv: features, core, dead, false optional and redundant.
std::vector<std::string> counts_of(const std::filesystem::path& path) {
  Model model = Builder().add_file(path).build();
  const auto findings = model.lint({.reasons = LintOptions::Reasons::as_in_text}).findings();
  std::vector counts{std::to_string(model.size().variables),
                     std::to_string(std::ranges::count_if(
                         model.forced().forced(), [](int literal) { return literal > 0; }))};
  for (const auto kind : {FindingKind::dead, FindingKind::false_optional, FindingKind::redundant})
    counts.push_back(std::to_string(std::ranges::count(findings, kind, &Finding::kind)));
  return counts;
}

}  // namespace

TEST_CASE("the public feature trees have their published counts" * without_data()) {
  std::istringstream rows(read_file(data_folder() / "feature-trees/expected.tsv"));
  std::string name;
  std::getline(rows, name);
  for (std::vector<std::string> expected(5); rows >> name;) {
    for (std::string& count : expected) rows >> count;
    for (const char* const extension : {".uvl", ".xml"}) {
      const auto path = data_folder() / "feature-trees" / (name + extension);
      if (!std::filesystem::exists(path)) continue;
      CAPTURE(path);
      if (path.filename() == "pc-richmond.xml") expected[0] = "377";  // its UVL lacks 13 of them
      const auto counts = counts_of(path);
      for (std::size_t i = 0; i < counts.size(); ++i)
        CHECK((expected[i] == "-" || counts[i] == expected[i]));
    }
  }
  const std::string reason = Builder()
                                 .add_file(data_folder() / "feature-trees/berkeleydb.uvl")
                                 .build()
                                 .why("!NewIO")
                                 .to_string();
  CHECK(has(reason, "NIOAccess needs exactly one of ChunkedNIO, NIO  berkeleydb.uvl:24"));
}

TEST_CASE("each of UVL's own test models is read rightly, or refused by name" * without_data()) {
  std::size_t compared = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(data_folder() / "uvl-language")) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".uvl") continue;
    CAPTURE(path);
    const bool is_faulty =
        path.parent_path().filename() == "faulty" || path.stem() == "dotinfeaturename";
    try {
      Model model = Builder().add_file(path).build();
      CHECK_FALSE(is_faulty);
      if (model.size().variables > 22) continue;
      CHECK(selections_of(model) == PlainUvl(read_file(path), path.parent_path()).selections());
      ++compared;
    } catch (const Error& error) {
      CHECK(is_faulty != error.diagnostics().at(0).message.starts_with("tsat does not support "));
    }
  }
  CHECK(compared >= 25);
}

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
