#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using LineNumbers = std::vector<std::size_t>;

LineNumbers cited_clauses(const std::string& text) {
  LineNumbers numbers;
  const Conflict conflict = model_from("in.cnf", text).solve().conflict().value();
  for (const Constraint& constraint : conflict.constraints)
    numbers.push_back(constraint.clause.value());
  return numbers;
}

std::vector<std::string> names_in(const Model& model) {
  std::vector<std::string> names;
  for (std::size_t v = 1; v <= model.size().variables; ++v)
    names.push_back(model.name(static_cast<int>(v)));
  return names;
}

}  // namespace

TEST_CASE("SATLIB's trailer ends the file, and adds no empty clause") {
  for (const char* trailer : {"%\n0\n", "%\n0", "%", "%\r\n0\r\n\r\n", "%\n0\nc end\n"}) {
    CHECK(
        model_from("in.cnf", std::string("p cnf 2 1\n1 -2 0\n") + trailer).solve().has_solution());
  }
  CHECK(has(error_from("in.cnf", "p cnf 2 1\n1 -2 0\n%\n0\n2 0\n"), "goes on after"));
}

TEST_CASE("layout makes no difference, in a small file or where the fast reader runs") {
  for (const int clauses : {5, 40'000}) {
    Random random(clauses);
    const std::string clean = to_dimacs(random.cnf(clauses * 3, clauses, 1, 2));
    const std::string expected = written(model_from("in.cnf", clean), Format::dimacs);
    CHECK(from_dimacs(expected).clauses.size() == static_cast<std::size_t>(clauses));
    const std::size_t body = clean.find('\n') + 1;
    const auto in_body = [&](const char* old, const char* replacement) {
      return clean.substr(0, body) + replaced(clean.substr(body), old, replacement);
    };
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          replaced(clean, "\n", "  \n"), replaced(clean, "\n", "\n\n "), replaced(clean, " ", "\t"),
          replaced(clean, "p cnf", "P  CNF"), replaced(clean, "\n", " "), in_body(" ", "\n"),
          in_body("777 0\n", "777 0\nc a remark\n"), in_body("4321 ", "4321\nc inside\n"),
          in_body("-", "-00"), clean.substr(0, clean.size() - 1)}) {
      CHECK((written(model_from("in.cnf", variant), Format::dimacs) == expected));
    }
  }
}

TEST_CASE("a conflict cites the right lines and columns, however far into the file") {
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    std::string text = "p cnf 12345678 60002\n" + repeated("1 12345678 0\n", 30'000) +
                       "c halfway\n3 0\n" + repeated("2 -1 0\n", 30'000) + "  -3 0\n";
    const Conflict conflict =
        model_from("in.cnf", replaced(text, "\n", line_end)).solve().conflict().value();
    REQUIRE(conflict.constraints.size() == 2);
    CHECK(conflict.constraints[0].line == 30'003);
    CHECK(conflict.constraints[0].clause == 30'001);
    CHECK(conflict.constraints[1].line == 60'004);
    CHECK(conflict.constraints[1].column == 3);
  }
}

TEST_CASE("bad text among plain lines is found at its place") {
  for (const char* bad : {"1 10 0", "1 2x 0", "1 -0 0", "1 - 2 0", "1 2 0x", "1.5 0",
                          "1 99999999999999999999999 0", "\xB1 1 0"}) {
    CAPTURE(bad);
    const std::string text = "p cnf 9 40001\n" + repeated("1 -2 0\n", 30'000) + bad + "\n" +
                             repeated("1 -2 0\n", 10'000);
    CHECK(error_from("in.cnf", text).starts_with("in.cnf:30002:"));
  }
}

TEST_CASE("conflicts are minimal where the shortest paths are not") {
  CHECK(cited_clauses("p cnf 2 2\n-1 2 0\n0\n") == LineNumbers{2});
  CHECK(cited_clauses("p cnf 2 3\n1 2 0\n2 0\n-2 0\n") == LineNumbers{2, 3});
  CHECK(cited_clauses("p cnf 3 5\n-1 3 0\n1 2 0\n-1 2 0\n-2 -3 0\n-2 3 0\n") ==
        LineNumbers{2, 3, 4, 5});
}

TEST_CASE("a file that is cut anywhere is an error") {
  const std::string whole = "p cnf 12 3\n1 -12 0\n2 10 0\n-1 0";
  for (std::size_t length = 0; length < whole.size(); ++length) {
    CAPTURE(length);
    CHECK_FALSE(error_from("in.cnf", whole.substr(0, length)).empty());
  }
  CHECK(
      has(error_from("in.cnf", "p cnf 1 1\n1 0\n-1 0\n"), "promises 1 clause, but the file has 2"));
}

TEST_CASE("--relaxed goes by the clauses") {
  for (const char* text :
       {"1 0\n-1 3 0\n", "p cnf 1 1\n1 0\n-1 3 0\n", "p cnf 3 99\n1 0\n-1 3 0\n"}) {
    CHECK(written(Builder().add_text("in", text, {.relaxed = true}).build(), Format::dimacs) ==
          "p cnf 3 2\n1 0\n-1 3 0\n");
  }
}

TEST_CASE("every declared variable gets a value, in lines of at most 4,096 characters") {
  CHECK(model_from("in.cnf", "p cnf 4 1\n-2 0\n").solve().to_string({.format = Format::dimacs}) ==
        "s SATISFIABLE\nv -1 -2 -3 -4 0\n");
  const std::string text =
      model_from("in.cnf", "p cnf 12000 1\n100 0\n").solve().to_string({.format = Format::dimacs});
  for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1)
    CHECK(text.find('\n', start) - start <= 4096);
  const Clause values = from_dimacs(replaced(text.substr(text.find('v')), "v", "")).clauses.at(0);
  Clause expected;
  for (int v = 1; v <= 12'000; ++v) expected.push_back(v == 100 ? v : -v);
  CHECK((values == expected));
}

TEST_CASE("comments name variables, unless the name is taken or cannot be written") {
  using Names = std::vector<std::string>;
  CHECK(names_in(model_from("in.cnf",
                            "c 1 Credit Card \r\nc 2 for\nc 3 a`b\nc  4 far\nc 5 Credit Card\nc 9 "
                            "beyond\np cnf 6 0\nc 6 late\nc 1 again\n")) ==
        Names{"`Credit Card`", "`for`", "x3", "x4", "x5", "late"});
  CHECK(names_in(model_from("in.cnf", "c 1 x2\nc 2 x3\np cnf 3 0\n")) == Names{"x1", "x2", "x3"});
  CHECK(names_in(model_from("in.cnf", "c 1 x2\nc 2 x1\np cnf 2 0\n")) == Names{"x2", "x1"});
}

TEST_CASE("files share variables by name") {
  Model model = Builder()
                    .add_text("a.tsat",
                              "var Wifi, x2, other\nat_most_one(Wifi, x2, other, Wifi & x2, other "
                              "& x2, !Wifi & other)")
                    .add_text("b.cnf", "c 3 Wifi\nc 1 Radio\np cnf 3 2\n-3 1 0\n-1 2 0\n")
                    .add_text("c.tsat", "Radio -> x2")
                    .build();
  CHECK(names_in(model) == std::vector<std::string>{"Wifi", "x2", "other", "Radio"});
  CHECK(model.why(model.literal("!Wifi")).status() == Status::forced);
}

TEST_CASE("prose is no name, and real writers' names are") {
  const auto names = [](const std::string& text) {
    return fmt::format("{}", fmt::join(names_in(model_from("in.cnf", text)), " "));
  };
  CHECK(names("c 3 variables, 1 clause\np cnf 3 1\n3 0\n") == "x1 x2 x3");
  CHECK(names("c 1 variable\nc 1 clause\np cnf 1 1\n1 0\n") == "x1");
  CHECK(names("c 2 variables\nc 1 clause\np cnf 2 1\n1 0\n") == "x1 x2");
  CHECK(names("c 4 pigeons\nc 3 holes to fill\np cnf 4 0\n") == "x1 x2 x3 x4");
  CHECK(names("c 1 solution is expected\np cnf 2 0\n") == "x1 x2");
  CHECK(names("c 2 vars, 0 clauses\nc 1 a\nc 2 b\np cnf 2 0\n") == "a b");
  CHECK(names("c 1 i5 Kaby Lake\nc 2 disc brakes\nc 3 variables\np cnf 4 0\n") ==
        "`i5 Kaby Lake` `disc brakes` variables x4");
  CHECK(names("c 1 SIZE nonbool 300\nc 2 BIT32 hidden_bool\nc 3 A bool\np cnf 3 0\n") ==
        "SIZE BIT32 A");
  CHECK(names("c 2$ aux\nc varname 3 heavy rains\np cnf 3 0\n") == "x1 aux `heavy rains`");
}

TEST_CASE("a variable with no name is the other file's variable of that number") {
  const auto status = [](std::initializer_list<const char*> files, const char* assumed = "true") {
    Builder builder;
    for (const char* text : files) builder.add_text("in.cnf", text);
    return builder.assume(assumed).build().solve().status();
  };
  const char* const named = "c 1 Wifi\np cnf 1 1\n1 0\n";
  const char* const unnamed = "p cnf 1 1\n-1 0\n";
  CHECK(status({named, unnamed}) == Status::unsatisfiable);
  CHECK(status({unnamed, named}) == Status::unsatisfiable);
  CHECK(status({named}, "!x1") == Status::unsatisfiable);
  CHECK(status({unnamed, "c 1 Wifi\np cnf 1 0\n"}, "Wifi") == Status::unsatisfiable);
  CHECK(status({named, "c 1 Radio\np cnf 1 1\n-1 0\n"}) == Status::satisfiable);
  // Two variables of one file stay two.
  CHECK(status({named, "c 2 Wifi\np cnf 2 1\n-1 0\n"}) == Status::satisfiable);
}

TEST_CASE("the variables that a file does not show are its own") {
  const auto clauses_of = [](const char* rule) {
    return written(model_from("in.tsat", std::string("var x[1..9]\n") + rule), Format::dimacs);
  };
  const auto solutions = [](Model model) {
    std::size_t count = 0;
    model.for_each_solution([&](const Answer&) { return ++count > 0; });
    return count;
  };
  const std::string first = clauses_of("count(x) >= 3");
  const std::string second = clauses_of("count(x) <= 3");
  CHECK(has(first, "\nc p show 1 2 3 4 5 6 7 8 9 0\n"));
  for (const char* line : {"c p show 1 2 3 4 5 6 7 8 9 0", "c ind 9 8 7 0\r\nc ind\t1 2 3 4 5 6 0 ",
                           "c The variables from 10 on are helpers."}) {
    const auto saying = [&](const std::string& text) {
      return replaced(text, "c p show 1 2 3 4 5 6 7 8 9 0", line);
    };
    Model both =
        Builder().add_text("a.cnf", saying(first)).add_text("b.cnf", saying(second)).build();
    CHECK(solutions(model_from("again.cnf", written(both, Format::dimacs))) == 84);
    CHECK(solutions(std::move(both)) == 84);
  }
}

TEST_CASE("a chain of a million implications between two facts is explained in a few lines") {
  constexpr int links = 1'000'000;
  std::string text =
      "p cnf " + std::to_string(links + 1) + " " + std::to_string(links + 2) + "\n1 0\n";
  for (int v = 1; v <= links; ++v)
    text += std::to_string(-v) + " " + std::to_string(v + 1) + " 0\n";
  const std::string shown =
      model_from("chain.cnf", text + std::to_string(-links - 1) + " 0\n").solve().to_string();
  CHECK(shown.starts_with("UNSATISFIABLE: these 1,000,002 constraints cannot all hold"));
  CHECK_FALSE(has(shown, "Not minimal"));
  CHECK(std::ranges::count(shown, '\n') < 100);
}

}  // namespace tsat::test
