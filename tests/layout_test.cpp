// How text is laid out for its reader.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// These tests use no character that is wider than one column.
std::size_t widest_line(const std::string& text) {
  std::ptrdiff_t widest = 0;
  for (const std::string& line : lines_of(text))
    widest = std::max(
        widest, std::ranges::count_if(line, [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
  return static_cast<std::size_t>(widest);
}

std::string text_of(const std::string& model, const Style& style = {}) {
  return model_from("in.tsat", model).solve().to_string(style);
}

const char* const packages = R"(
let needs = [{"from": "web 1.0", "to": "tls 1.1", "notes": ["secret"]}]
var use[["web 1.0", "tls 1.1", "unused"]]
for n in needs { "{n.from} needs {n.to}": use[n.from] -> use[n.to] }
for n in needs { use[n.from] }
"Old TLS is banned": !use["tls 1.1"]
)";

}  // namespace

TEST_CASE("a conflict leads with labels, and fills its rules in") {
  const std::string text = text_of(packages);
  CHECK(has(text, R"(  web 1.0 needs tls 1.1  use["web 1.0"] -> use["tls 1.1"]  in.tsat:4)"));
  CHECK(has(text, R"(by "web 1.0 needs tls 1.1")"));
  CHECK(has(text, R"(`use["web 1.0"]`)"));
  CHECK(has(text, "Changing any one of them ends this clash"));
  CHECK_FALSE(has(text, "[1]"));
  CHECK_FALSE(has(text, "secret"));
}

TEST_CASE("a rule that cannot be filled in says which pass it is") {
  const std::string text = text_of(
      "var x[1..2] in 0..9; for i in 1..2 { let e = x[i] - 1; 2 * e > 9 }; x[1] + x[2] < 8");
  CHECK((has(text, "2 * e > 9 with i = 1") && has(text, "2 * e > 9 with i = 2")));
  CHECK(has(text_of("var n[1..2] in 0..99; for k in [3] { n[1] + k <= n[2]; n[2] + k <= n[1] }"),
            "n[1] + 3 <= n[2]"));
}

TEST_CASE("a conflict as a model declares only what it uses") {
  const std::string model = text_of(packages, {.format = Format::tsat});
  CHECK(has(model, R"(var use[["web 1.0", "tls 1.1"]])"));
  CHECK(model_from("again.tsat", model).solve().conflict()->constraints.size() == 3);
}

TEST_CASE("each rule of a loop folds into a line of its own") {
  const std::string text = text_of(R"(var x[1..41], y[1..40]; x[1]; !x[41]
    for i in 1..40 {
      "{i} opens": x[i] -> y[i]
      "{i} closes": y[i] -> x[i + 1]
    })");
  CHECK(has(text, "40 times: {1..40} opens"));
  CHECK(has(text, "40 times: {1..40} closes"));
  CHECK(lines_of(text).size() < 30);
}

TEST_CASE("lines fit the width, and lose nothing") {
  const std::string label = repeated("a long label ", 12) + "end";
  const std::string name = repeated("n", 130);
  for (const std::size_t width : {40U, 72U, 100U}) {
    for (const std::string& model :
         {fmt::format("var a\n\"{}\": a\n!a", label), fmt::format("var {0}; {0}; !{0}", name),
          std::string(R"(var x[1..30, 1..40] in ["morning", "night"])"), std::string(packages)})
      CHECK(widest_line(text_of(model, {.width = width})) <= width);
    CHECK(has(text_of(fmt::format("var a\n\"{}\": a\n!a", label), {.width = width}), "end"));
  }
  const Sandbox box;
  for (const char* const arguments : {"impossible.laser", "rota.tsat -D most_shifts=4",
                                      "packages.tsat --data packages.json", "ward/totals.tsat"})
    CHECK(widest_line(box.run(fmt::format("cd examples; tsat solve {}", arguments)).output) <= 100);
}

TEST_CASE("a wide grid is turned if that fits, and else cut into blocks") {
  CHECK(lines_of(text_of(R"(var x[1..3, 1..28] in ["morning", "night"])")).size() == 3 + 29);
  CHECK(lines_of(text_of(R"(var x[1..20, 1..20] in ["morning", "night"])")).size() ==
        3 + 21 + 1 + 21);
  CHECK(lines_of(text_of("var x[1..16, 1..28, 1..3]; for p in 1..16 { x[p, p, 2] }")).size() < 40);
}

TEST_CASE("a long solution lists what is on") {
  const Sandbox box;
  box.write("m.cnf", "p cnf 500 1\n77 0\n");
  CHECK(box.run("tsat solve m.cnf").output ==
        "SATISFIABLE\n\n  x77   true\n  … 499 more, which are false; --full shows all\n");
  CHECK(lines_of(box.run("tsat solve m.cnf --full").output).size() == 502);
  CHECK(lines_of(box.run("tsat why x1 m.cnf").output).size() < 10);
}

TEST_CASE("the order of the SCCs puts each implication forwards, and the true literals last") {
  const char* const model = "var a, b, c, d; a <-> b; b -> c; c -> !d; a";
  const std::string text = text_of(model, {.show_order = true});
  const std::string order = text.substr(text.find("\n  1 "));
  const auto place = [&](const std::string& row) { return order.find(row + '\n'); };
  CHECK(place("false  !a, !b") < place("true   a, b"));
  CHECK(place("true   a, b") < place("true   c"));
  CHECK(place("true   c") < place("true   !d"));
  CHECK(order.ends_with("6  true   !d\n"));
  CHECK(has(text_of(model, {.format = Format::dot, .show_order = true}), R"(label="SCC 6: true")"));
  CHECK(has(text_of("var a, b, c; a | b | c", {.show_order = true}), "The model is wide"));
}

}  // namespace tsat::test
