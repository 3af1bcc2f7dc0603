#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using nlohmann::json;

constexpr const char* hostile_model =
    R"(var `"</script><b>\&lt;`, x[["\u001b[31m\"\\</script>\u009b", "\\N"]], y
"\u001b]0;title\u0007 </script><img src=x> \" \\l &amp; {{{{script}}}}": `"</script><b>\&lt;`
for k in ["\u001b[31m\"\\</script>\u009b"] { "{k}": `"</script><b>\&lt;` -> x[k] }
)";
constexpr const char* hostile_conflict = R"(!x["\u001b[31m\"\\</script>\u009b"])";

bool has_controls(std::string_view text) {
  return has(text, "\x1b") || has(text, "\x07") || has(text, "\xC2\x9B");
}

std::size_t occurrences(const std::string& text, std::string_view part) {
  return (text.size() - replaced(text, part, "").size()) / part.size();
}

// The SVG that Graphviz makes, which must be without complaint.
std::string rendered(const std::string& dot) {
  const Sandbox box;
  box.write("in.dot", dot);
  const Outcome outcome = box.run("dot -Tsvg in.dot -o out.svg");
  CHECK(outcome.code == 0);
  CHECK(outcome.output == "");
  return box.read("out.svg");
}

}  // namespace

TEST_CASE("hostile names and labels stay text in every format") {
  const std::string escape_in_source = "\nvar `\x1b[2J`; `\x1b[2J` -> y";
  for (const std::string& ending : {std::string(), std::string(hostile_conflict)}) {
    Model model = model_from("</title>\x1b.tsat",
                             fmt::format("{}{}{}", hostile_model, ending, escape_in_source));
    const Answer answer = model.solve();
    for (const Format format :
         {Format::text, Format::json, Format::dimacs, Format::dot, Format::html}) {
      CHECK_FALSE(has_controls(answer.to_string({.format = format})));
    }
    CHECK_FALSE(has_controls(written(model, Format::dimacs) + written(model, Format::dot) +
                             model.forced().to_string() + model.repair().to_string()));
    CHECK(json::accept(answer.to_string({.format = Format::json})));
    CHECK(has(rendered(written(model, Format::dot)), "&lt;/script&gt;&lt;b&gt;\\&amp;lt;"));
    CHECK(has(rendered(answer.to_string({.format = Format::dot})), "SATISFIABLE"));
    const std::string page = answer.to_string({.format = Format::html});
    CHECK(occurrences(page, "</script>") == 1);
    CHECK(occurrences(page, "</title><") == occurrences(page, "</title><rect"));
    CHECK_FALSE((has(page, "<img") || has(page, "<b>")));
    CHECK(model_from("flat.tsat", written(model, Format::tsat)).solve().status() ==
          answer.status());
  }
  CHECK_FALSE(has_controls(error_from("\x1b.tsat", "var a\n\x1b[2J `\x1b`")));
}

TEST_CASE("the JSON of a conflict says what the library says") {
  Model model = Builder()
                    .add_file((source_folder / "tests/released/rota.tsat").string())
                    .assume("works[eve, wed, late] | works[eve, wed, night]")
                    .build();
  const Answer answer = model.solve();
  const Conflict expected = answer.conflict().value();
  const json conflict = json_of(answer).at("conflict");
  REQUIRE(conflict.at("constraints").size() == expected.constraints.size());
  CHECK(conflict.at("constraints").at(0).at("bindings") == json{{"day", "wed"}, {"nurse", "eve"}});
  REQUIRE(conflict.at("steps").size() == expected.steps.value().size());
  for (std::size_t s = 0; s < expected.steps->size(); ++s) {
    const json& step = conflict.at("steps").at(s);
    CHECK((step.contains("literal") ? model.literal(step.at("literal")) : 0) ==
          expected.steps->at(s).literal);
    CHECK(step.value("by", std::size_t{0}) == expected.steps->at(s).by);
    CHECK(step.value("from", json::array()).size() == expected.steps->at(s).from.size());
  }
}

TEST_CASE("JSON nests arrays by index, in one solution, in many, and among forced values") {
  Model model = model_from(
      "in.tsat",
      R"(var a, e[[]], x[["p", "q"], 1..2, [5]], z; a; x["p", 2, 5]; !x["q", 1, 5]; !x["q", 2, 5]; !z)");
  const json expected = json::parse(
      R"({"a": true, "e": {}, "z": false, "x": {"p": {"1": {"5": false}, "2": {"5": true}}, "q": {"1": {"5": false}, "2": {"5": false}}}})");
  CHECK(json_of(model.solve()).at("solution") == expected);

  json forced = expected;
  forced.erase("e");
  forced["x"]["p"].erase("1");
  CHECK(json_of(model.forced()).at("forced") == forced);

  std::string lines;
  model.write_solutions([&](std::string_view piece) { lines += piece; }, {.format = Format::json});
  json second = expected;
  second["x"]["p"]["1"]["5"] = true;
  CHECK(json::parse(lines.substr(0, lines.find('\n'))).at("solution") == expected);
  CHECK(json::parse(lines.substr(lines.find('\n'))).at("solution") == second);
}

TEST_CASE("Graphviz renders every kind of picture") {
  const auto picture = [](const std::string& text) {
    return rendered(model_from("in.tsat", text).solve().to_string({.format = Format::dot}));
  };
  CHECK(has(picture(read_file(source_folder / "examples/release.tsat")),
            "The bold cycle is the conflict"));
  CHECK(has(picture("var x[1..9]\nat_most_one(x)\nx[1]\nx[9]\nx[2] | x[3]"), "in.tsat:5"));
  CHECK(has(picture("var x[1..5000]\nx[1]; !x[5000]\nfor i in 2..5000 { x[i - 1] -> x[i] }"),
            "with long runs folded"));
  CHECK(has(picture("var a, b, c\na | b | c; !a; !b; !c"), "No SCC is to blame"));
  CHECK(has(picture("false"), "can never hold"));
  CHECK(has(rendered(written(
                model_from("in.tsat", "var x[1..7], y\nat_most_one(x); any(x); y xor x[1]; y; !y"),
                Format::dot)),
            "contradictory SCC"));
}

TEST_CASE("--full abridges nothing, and says nothing of abridging") {
  const Answer answer =
      model_from("in.tsat", "var x[1..400]\nx[1]; !x[400]\nfor i in 2..400 { x[i - 1] -> x[i] }")
          .solve();
  const std::string text = answer.to_string({.full = true});
  CHECK(occurrences(text, "  by `") == 400);
  CHECK(occurrences(text, "in.tsat:3") == 399);
  CHECK_FALSE((has(text, "abridged") || has(text, "more")));
}

TEST_CASE("colour only adds to the text") {
  const Answer answer =
      Builder().add_file((source_folder / "examples/release.tsat").string()).build().solve();
  std::string colored = answer.to_string({.color = true});
  REQUIRE(has(colored, "\x1b[1;31mUNSATISFIABLE"));
  for (std::size_t start = 0; (start = colored.find('\x1b')) != std::string::npos;)
    colored.erase(start, colored.find('m', start) - start + 1);
  CHECK(colored == answer.to_string());
}

}  // namespace tsat::test
