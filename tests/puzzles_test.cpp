#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/beams.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

struct KatuCase {
  std::string text;
  Truth truth;
};

KatuCase random_katu(Random& random) {
  const int variables = random.between(1, 7);
  const int lines = random.between(0, 8);
  KatuCase puzzle{fmt::format("{} {}\n", variables, lines), {variables, {}, {}}};
  for (int line = 0; line < lines; ++line) {
    const int a = random.between(0, variables - 1);
    const int b = random.chance(10) ? a : random.between(0, variables - 1);
    const int c = random.between(0, 1);
    const auto op = static_cast<std::size_t>(random.between(0, 2));
    const Table table =
        std::array{table_of(a + 1) & table_of(b + 1), table_of(a + 1) | table_of(b + 1),
                   table_of(a + 1) ^ table_of(b + 1)}[op];
    puzzle.text += fmt::format("{} {} {} {}\n", a, b, c, std::array{"AND", "or", "Xor"}[op]);
    puzzle.truth.constraints.push_back({fmt::format("{}:1", line + 2), c == 1 ? table : ~table});
  }
  return puzzle;
}

Grid random_grid(Random& random) {
  const std::string palette =
      random.pick(std::array{R"(...##-|)", R"(..//\\-|#)", R"(////\\\\..-)", R"(.###|/\)", "#-."});
  Grid grid(static_cast<std::size_t>(random.between(1, 5)),
            std::string(static_cast<std::size_t>(random.between(1, 5)), '.'));
  int shooters = 0;
  for (std::string& row : grid) {
    for (char& cell : row) {
      cell = random.pick(palette);
      if ((cell == '-' || cell == '|') && ++shooters > 7) cell = '#';
    }
  }
  return grid;
}

// The turnings that work, with shooter n as variable n and vertical as true.
Table working_turnings(Grid grid) {
  std::vector<char*> shooters;
  for (std::string& row : grid) {
    for (char& cell : row) {
      if (cell == '-' || cell == '|') shooters.push_back(&cell);
    }
  }
  Table table;
  for (std::size_t turning = 0; turning < std::size_t{1} << shooters.size(); ++turning) {
    for (std::size_t s = 0; s < shooters.size(); ++s)
      *shooters[s] = (turning >> s & 1U) != 0 ? '|' : '-';
    table[turning] = beams_are_sound(grid);
  }
  return table;
}

}  // namespace

TEST_CASE("Katu cases agree with brute force, singly and in one file") {
  std::string file;
  std::string verdicts;
  for (int seed = 0; seed < seeds(3000); ++seed) {
    Random random(seed);
    const KatuCase puzzle = random_katu(random);
    CAPTURE(puzzle.text);
    Model model = model_from("in.katu", puzzle.text);
    REQUIRE(model.size().binary);
    check_questions(model, puzzle.truth, "in.katu", random);
    Model flat = model_from("flat.tsat", written(model, Format::tsat));
    REQUIRE(enumerate(flat, puzzle.truth.variables) == enumerate(model, puzzle.truth.variables));
    file += puzzle.text;
    verdicts += solutions_of(puzzle.truth).any() ? "YES\n" : "NO\n";
  }
  const Sandbox box;
  box.write("all.txt", file);
  CHECK((box.run("tsat katu < all.txt").output == verdicts));
}

TEST_CASE("laser grids agree with trying every turning") {
  std::string file = fmt::format("{}\n", seeds(5000));
  std::vector<bool> possible;
  for (int seed = 0; seed < seeds(5000); ++seed) {
    Random random(seed);
    const Grid grid = random_grid(random);
    const std::string text = fmt::format("{}\n", fmt::join(grid, "\n"));
    CAPTURE(text);
    const Table expected = working_turnings(grid);
    Model model = model_from("bare.laser", text);
    const int shooters = static_cast<int>(model.size().variables);
    REQUIRE(model.size().binary);
    REQUIRE(enumerate(model, shooters) == expected);
    Model flat = model_from("flat.tsat", written(model, Format::tsat));
    REQUIRE(enumerate(flat, shooters) == expected);
    if (expected.none())
      check_conflict(
          compiled(model),
          model_from("in.cnf", written(model, Format::dimacs)).solve().conflict().value());
    REQUIRE(has(model.solve().to_string(), "r1 "));
    file += fmt::format("{} {}\n{}", grid.size(), grid[0].size(), text);
    possible.push_back(expected.any());
  }
  const Sandbox box;
  box.write("all.txt", file);
  CHECK((check_laser_output(file, box.run("tsat laser all.txt").output) == possible));
}

TEST_CASE("puzzle files give the same result however they are saved") {
  const Sandbox box;
  for (const std::string name :
       {"possible.katu", "impossible.katu", "possible.laser", "impossible.laser"}) {
    const std::string clean = box.read("examples/" + name);
    const std::string command = "tsat " + name.substr(name.find('.') + 1) + " in";
    box.write("in", clean);
    const Outcome expected = box.run(command);
    CHECK(expected.code == 0);
    CHECK((has(expected.output, "NO") || has(expected.output, "IMPOSSIBLE")) ==
          name.starts_with("im"));
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          replaced(clean, "\n", " \t\n"), "\n" + replaced(clean, "\n", "\n\n  "),
          clean.substr(0, clean.size() - 1)}) {
      box.write("in", variant);
      CHECK(box.run(command).output == expected.output);
    }
  }
}

TEST_CASE("a puzzle that is cut anywhere is an error") {
  for (const auto& [name, whole] :
       {std::pair{"in.katu", "12 2\n0 11 1 XOR\n1 0 0 AND"}, {"in.laser", "1\n2 2\n-.\n#|"}}) {
    for (std::size_t length = 0; length < std::string_view(whole).size(); ++length) {
      CAPTURE(length);
      CHECK_FALSE(error_from(name, std::string(whole, length)).empty());
    }
  }
}

}  // namespace tsat::test
