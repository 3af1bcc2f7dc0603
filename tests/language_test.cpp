#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

constexpr const char* data =
    R"({"row": {"b": 1, "a": [2, null], "for": 3.0, "big": 9007199254740993.0, "e": 12e2, "odd": 0.5}, "ü": "u\u0308"})";

Model with_data(const std::string& text) {
  return Builder()
      .add_data_text("data.json", data)
      .add_text("in.tsat", "param row; param ü\n" + text)
      .build();
}

// What a label shows for a constant.
std::string value_of(const std::string& expression) {
  return with_data("\"{" + expression + "}\": false")
      .solve()
      .conflict()
      .value()
      .constraints.at(0)
      .label.value();
}

std::string flat(const std::string& text) {
  const std::string all = written(model_from("in.tsat", "var a, b, c, d\n" + text), Format::tsat);
  return all.substr(all.find("\n\n") + 2);
}

}  // namespace

TEST_CASE("constants evaluate as the reference says") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"1 + 2 * 3 - -4", "11"},
      {"10 - 3 - 2", "5"},
      {"[-7 / 2, 7 / -2, -7 % 3, 7 % -3, -6 / 3]", "[-4, -4, 2, -2, -2]"},
      {"(-9223372036854775807 - 1) % -1", "0"},
      {"[i for i in 1 + 1..2 * 2]", "[2, 3, 4]"},
      {"len(3..2)", "0"},
      {"[[i, j] for i in 1..3, j in i..2 if i + j != 3]", "[[1, 1], [2, 2]]"},
      {"[u + w for [u, [v, w]] in [[1, [2, 3]]]]", "[4]"},
      {"[1] + (2..3) + []", "[1, 2, 3]"},
      {"((1..300) + (1..300))[450]", "151"},
      {R"("a" + "{1 + 1}{{}}\u00e9\ud83d\ude00")", "a2{}é😀"},
      {R"([len("añb"), "añb"[1], [c for c in "añ"]])", R"([3, "ñ", ["a", "ñ"]])"},
      {R"(ü == "ü")", "true"},
      {"[k for k in row][1]", "a"},
      {R"([row.b, row["a"][0], row.a[1] == null, row.for, row.e, len(row)])",
       "[1, 2, true, 3, 1200, 6]"},
      {"row.big", "9007199254740993"},
      {"row.odd != null", "true"},
      {R"(["a" in row, "z" in row, "b" in "abc", 5 in 1..1000000000000, [1, 2] in [[1, 2]], null in [1]])",
       "[true, false, true, true, true, false]"},
      {"[77 in [i * 7 for i in 1..50], 78 in [i * 7 for i in 1..50]]", "[true, false]"},
      {R"([min(3, 1, 2), max([1, [5]], 2), max(i for i in 1..4), abs(-3), min("b", "a")])",
       R"([1, 5, 4, 3, "a"])"},
      {R"([1 < 2, "b" >= "c", [1] == [1], 1..2 != [1, 2], null == 0])",
       "[true, false, true, false, false]"},
      {"if 1 > 2 { 1 / 0 } else if true { 2 } else { 3 }", "2"},
      {"[false & 1 / 0 == 1, true | [][0], false -> [][0]]", "[false, true, true]"},
      {"[all(), any(), at_most_one(true, true), exactly_one(true), count(i > 1 for i in 1..3)]",
       "[true, false, false, true, 2]"},
      {R"x("{[c for c in "äöü", i in 1..20]}"[292])x", "ü"},
      {"max(i % 1500 for i in 1..5000)", "1499"},
      {"1 / 0", "{1 / 0}"},
      {"min(1..200000000)", "{min(1..200000000)}"},
  };
  for (const auto& [expression, expected] : cases) CHECK(value_of(expression) == expected);
}

TEST_CASE("brackets make no difference to a range that is too long to count") {
  for (const char* item : {"0", "(0)", "[0][0]"}) {
    CHECK(value_of(std::string(item) + " in -9223372036854775807..9223372036854775807") == "true");
    CHECK(has(error_from("in.tsat",
                         std::string(item) + " in -9223372036854775807 - 1..9223372036854775807"),
              "64 bits"));
  }
  CHECK(has(error_from("in.tsat", "len(-1..9223372036854775807) > 0"), "64 bits"));
}

TEST_CASE("a constraint is cited whole, on one line, whatever its strings hold") {
  const auto cited = [](const std::string& rule) {
    return model_from("in.tsat", "var x[[\"#1\", \"a  b\"]], y, `#  `\ny\n" + rule)
        .solve()
        .conflict()
        .value()
        .constraints.at(1)
        .text;
  };
  for (const char* rule :
       {R"(x["{"#1"}"] & !y)", R"(x["{"a  b"}"] & !y)", R"(x["{"{"#"}1"}"] & `#  ` & !y)"})
    CHECK(cited(std::string(rule) + "  # why") == rule);
  CHECK(cited("(x[\"#1\"]  # \"so\n\t& !y) &  # then\n\n  true") == "(x[\"#1\"] & !y) & true");
}

TEST_CASE("operators bind as the reference says") {
  CHECK(flat("!a & b xor c | d") == "((!a & b) xor c) | d\n");
  CHECK(flat("a | b -> c & not d") == "(a | b) -> (c & !d)\n");
  CHECK(flat("count(a, b, c, d) <= 2 and a") == "(count(a, b, c, d) <= 2) & a\n");
  CHECK(flat("a == b -> c") == "(a <-> b) -> c\n");
}

TEST_CASE("a statement goes on over a line end only where the reference says") {
  CHECK(flat("a & # why\n\n b; c") == "a & b\nc\n");
  CHECK(flat("\"label\":\n (a\n| b)") == "\"label\": a | b\n");
  CHECK(flat("let n =\n 1\nvar e,\n f\nenum E {\n p,\n q,\n}\nif n == 2 { a }\n# no\nelse { b }") ==
        "b\n");
  CHECK(flat("a\n!b") == "a\n!b\n");
  CHECK(flat("for i in [1,\n2,] { if i == 2 { a; b } }") == "a\nb\n");
}

TEST_CASE("names are in any script and compared in NFC, and functions are not reserved") {
  Model model = model_from("in.tsat",
                           "var cafe\u0301, 変数, `a b`, count, format, inn, orß\ncafé & 変数 & `a "
                           "b` & count(count, `format`) == 2 & inn & orß");
  CHECK(model.forced().forced().size() == 7);
  CHECK(model.name(1) == "café");
}

TEST_CASE("every literal's name reads back as that literal") {
  const Model model = model_from(
      "in.tsat",
      R"(enum E { `a b`, c }; var `if`, x[E, -1..0], `y z`[["{{", "\"\\\n", "é"]], none[[]])");
  for (int v = 1; v <= 8; ++v) CHECK(model.literal(model.name(-v)) == -v);
}

TEST_CASE("a loop name may be declared later, and its constraints are still described") {
  const auto conflict = model_from("in.tsat",
                                   "var x[1..2]\nfor i in 1..2 { \"no {i}\": !x[i] }\nlet i = "
                                   "7\n\"{i}\": any(x[k] for k in 1..2)\nvar k")
                            .solve()
                            .conflict()
                            .value();
  CHECK(conflict.constraints.at(1).label == "no 2");
  CHECK(conflict.constraints.at(2).label == "7");
}

TEST_CASE("origins that are replayed from checkpoints match those written down in order") {
  std::string text = "var x\n";
  std::vector<std::string> expected;
  for (int line = 2; line < 1500; ++line) {
    const int passes = line % 97 == 0 ? line % 5 : -1;
    if (line % 11 == 0) {
      text += line % 2 == 0 ? "prefer x\n" : fmt::format("let n{} = 1\n", line);
    } else if (passes < 0) {
      text += line % 7 == 0 ? "x # holds\n" : fmt::format("\"{}\": !x\n", line);
      if (line % 7 != 0) expected.push_back(fmt::format("{0}:1 {0}", line));
    } else {
      text += fmt::format("for i in 1..{} {{ \"{{i}}\": !x; x; prefer x }}\n", passes);
      for (int i = 1; i <= passes; ++i) expected.push_back(fmt::format("{}:17 {}", line, i));
    }
  }
  std::vector<std::string> actual;
  for (const Constraint& broken : model_from("in.tsat", text).check(std::array{1}).broken()) {
    actual.push_back(fmt::format("{}:{} {}", broken.line, broken.column, broken.label.value()));
  }
  CHECK(actual == expected);
}

TEST_CASE("a few constraints of long loops are described, wherever in them they are") {
  const std::string text = R"(var x[1..3000]
for i in 1..3000 { "plain {i}": !x[i] }
"between": !x[7]
for i in 1..100 { prefer x[i]; for j in 0..29 if j != 5 { let k = i + 100 * j; "nested {k}": !x[k] } }
for name in ["a", "b"], i in 1..3000 { "{name} {i}": !x[i] })";
  Model model = model_from("in.tsat", text);
  for (int seed = 0; seed < seeds(20); ++seed) {
    Random random(seed);
    const int early = random.between(8, 100);
    const int late = random.between(601, 3000);
    std::vector<std::string> nested{fmt::format("nested {}", early),
                                    fmt::format("nested {}", late)};
    if ((late - 1) % 100 + 1 < early) std::swap(nested[0], nested[1]);
    const std::vector<std::string> expected{fmt::format("plain {}", early),
                                            fmt::format("plain {}", late),
                                            nested[0],
                                            nested[1],
                                            fmt::format("a {}", early),
                                            fmt::format("a {}", late),
                                            fmt::format("b {}", early),
                                            fmt::format("b {}", late)};
    std::vector<std::string> actual;
    for (const Constraint& broken : model.check(std::array{early, late}).broken())
      actual.push_back(broken.label.value());
    CHECK(actual == expected);
  }
}

TEST_CASE("an at_most_one over many variables is one step, in linear size") {
  Model model = model_from("in.tsat", "var x[1..200000]\nat_most_one(x)\nx[7]\nx[199990]");
  CHECK(model.size().clauses < 600'010);
  const Conflict conflict = model.solve().conflict().value();
  CHECK(conflict.steps.value().size() == 3);
  CHECK(conflict.scc == std::vector{7, -7, 199'990, -199'990});
}

TEST_CASE("long lines of operators need no deep recursion") {
  CHECK(
      model_from("in.tsat", "var a, b, c\nc" + repeated(" & a & !b", 250'000)).forced().forced() ==
      std::vector{1, -2, 3});
  CHECK(
      model_from("in.tsat", "0" + repeated(" + 1", 100'000) + " == 100000").solve().has_solution());
  CHECK(model_from("in.tsat", repeated("if false { false } else ", 20'000) + "{ true }")
            .solve()
            .has_solution());
}

TEST_CASE("a conflict through a thousand passes of a loop reads as a few lines, and is minimal") {
  for (const char* rule :
       {"x[i] -> x[i + 1]", "x[i] <-> x[i + 1]",
        "at_most_one(x[i], y[i], z[i], w[i], v[i], !x[i + 1])", "x[i] -> y[i]; y[i] -> x[i + 1]"}) {
    const std::string text = fmt::format(
        "let n = 1..1001\nvar x[n], y[n], z[n], w[n], v[n]\nx[1]\nfor i in 1..1000 {{ {} "
        "}}\n!x[1001]",
        rule);
    const std::string shown = model_from("in.tsat", text).solve().to_string();
    CAPTURE(shown);
    CHECK((has(shown, "1,000 times: ") && has(shown, "more steps")));
    CHECK_FALSE(has(shown, "Not minimal"));
    CHECK(std::ranges::count(shown, '\n') < 32);
  }
}

TEST_CASE("what is past a limit is refused before it is built, with its line") {
  const auto doubling = [](const char* first, const char* step) {
    std::string text = fmt::format("let a0 = {}", first);
    for (int i = 0; i < 300; ++i)
      text += fmt::format("; let a{} = {}", i + 1, fmt::format(fmt::runtime(step), i));
    return text;
  };
  for (const std::string& text : std::vector<std::string>{
           "var y[1..100000, 1..100000]", "var y[1..4000000000, 1..4000000000, 1..4000000000]",
           "for i in 1..1000000000000 { x }", "for i in 1..100000, j in i..100000 { x }",
           "for i in 1..1000 { for j in 1..1000 { let k = j; for l in 1..1000 { x } } }",
           "any(x for i in 1..100000, j in 1..100000)", "min(1..1000000000000) == 1",
           doubling("[1]", "a{0} + a{0}"), doubling("[1]", "[a{0}, a{0}]"),
           doubling("[1]", "[a{0}]"), repeated("(", 100'000), repeated("[", 100'000),
           repeated("!", 100'000) + "x", repeated("if true {", 100'000), repeated("\"{", 100'000),
           repeated("any(", 100'000), "x == " + repeated("if ", 100'000),
           repeated("[1 for i in ", 100'000)}) {
    const std::string error = error_from("in.tsat", "var x\n" + text);
    CAPTURE(error);
    CHECK(error.starts_with("in.tsat:2:"));
    CHECK(has(error, "the limit of"));
  }
  CHECK(has(error_from("in.tsat", doubling("\"ab\"", "a{0} + a{0}"), 100'000),
            "limit of 100,000 bytes"));
  CHECK(has(error_from("in.tsat", "var x[1..60]\nat_most_one(x)", 100), "limit of 100 "));
  CHECK(error_from("in.tsat", "var x\n" + repeated("(", 250) + "x" + repeated(")", 250)).empty());
}

TEST_CASE("a large source gives the same model, and the same errors, on any number of threads") {
  std::string text = "var a_long_name_0\na_long_name_0\n";
  for (int i = 1; i <= 30'000; ++i)
    text += fmt::format("var a_long_name_{0}\na_long_name_{1} -> a_long_name_{0}\n", i, i - 1);
  for (const char* ending : {"!a_long_name_30000", "a =>\nvar a_long_name_7"}) {
    const auto outcome_with = [&](unsigned threads) -> std::string {
      try {
        return Builder({.threads = threads})
            .add_text("in.tsat", text + ending)
            .build()
            .solve()
            .to_string();
      } catch (const Error& error) {
        return error.what();
      }
    };
    const std::string alone = outcome_with(1);
    CHECK(has(alone, "in.tsat:60003"));
    CHECK(outcome_with(2) == alone);
  }
}

TEST_CASE("one run reports up to twenty errors") {
  std::string text = "var x\n";
  for (int i = 0; i < 50; ++i) text += i % 2 == 0 ? "x => x\n" : fmt::format("unknown{}\n", i);
  try {
    model_from("in.tsat", text);
    FAIL("it compiled");
  } catch (const Error& error) {
    REQUIRE(error.diagnostics().size() == 20);
    for (std::uint32_t i = 0; i < 20; ++i) CHECK(error.diagnostics()[i].line == i + 2);
  }
}

}  // namespace tsat::test
