// What an editor needs: tokens, names, the parts of an error, and files that are not on a disk.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <map>

#include "grammar/tsat/tokens.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using Lines = std::vector<std::string>;

// Each token after a letter for its kind.
std::string tokens_of(const std::string& text) {
  const sources::Source source("a.tsat", text);
  std::string all;
  grammar::for_each_token(source, 0, [&](const grammar::Token& token) {
    all +=
        fmt::format("{}:{} ", "nkdtclobs"[static_cast<int>(token.kind)], source.text(token.span));
    return true;
  });
  return all;
}

std::string place(const Range& range) {
  return fmt::format("{}:{}-{}", range.begin.line, range.begin.column, range.end.column);
}

Lines names_in(const std::string& text) {
  constexpr std::array kinds{"var", "param", "let", "enum", "member", "local"};
  Lines lines;
  for (const Declaration& each : analyse("a.tsat", text).declarations) {
    lines.push_back(fmt::format("{} {} {}", kinds.at(static_cast<std::size_t>(each.kind)),
                                each.name, place(each.place.range)));
    for (const Location& use : each.uses) lines.back() += " " + place(use.range);
  }
  return lines;
}

Lines errors_in(const std::string& text) {
  Lines lines;
  for (const Diagnostic& error : analyse("a.tsat", text).errors)
    lines.push_back(place(error.range) + " " + error.message);
  return lines;
}

Diagnostic failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.diagnostics().front();
  }
  throw std::logic_error("it did not fail");
}

Diagnostic first_error(const std::string& text, const std::string& name = "a.tsat") {
  return failure_of([&] { model_from(name, text); });
}

}  // namespace

TEST_CASE("tokens follow strings into their parts, and survive broken text") {
  CHECK(tokens_of("for é in 1..`a b` # c") == "k:for n:é k:in d:1 s:.. n:`a b` c:# c ");
  CHECK(tokens_of(R"(x["{"#1"}"] -> y)") == R"(n:x o:[ t:" o:{ t:"#1" b:} t:" b:] s:-> n:y )");
  CHECK(tokens_of(R"("{{\"{if a {1}}}}")") == R"(t:"{{\" o:{ k:if n:a o:{ d:1 b:} b:} t:}}" )");
  CHECK(tokens_of("\"a {b\": c\n`d\n→") == "t:\"a  o:{ n:b t:\": c l:\n n:`d l:\n s:→ ");
}

TEST_CASE("tokens cover any text, and analysis faults only text that does not load") {
  const Lines pieces{"\"", "{", "}", "\\", "`",    "#", "\n",   " ",        "(",          "]",
                     "->", "a", "1", "é",  "\xC3", ";", "var ", "let b = ", "for i in a "};
  for (int seed = 0; seed < seeds(2000); ++seed) {
    Random random(seed);
    std::string text = "var a\n";
    for (int i = random.between(1, 12); i > 0; --i) text += random.pick(pieces);
    CAPTURE(text);
    const sources::Source source("a.tsat", text);
    std::string covered;
    grammar::for_each_token(source, 0, [&](const grammar::Token& token) {
      covered += source.text(token.span);
      return true;
    });
    CHECK(replaced(covered, " ", "") == replaced(text, " ", ""));
    const auto errors = analyse("a.tsat", text).errors;
    if (!errors.empty()) CHECK_FALSE(error_from("a.tsat", text).empty());
  }
}

TEST_CASE("a string inside a string does not derail the recovery from an error") {
  CHECK(errors_in("var a\na => (a[\"{\"#1\"}\"]\n | a)\nb\n") ==
        Lines{"2:3-5 `=>` is not tsat's notation", "4:1-2 `b` is not declared"});
  CHECK(errors_in("var x[\"{\"#1\"}\"], y z\ny").size() == 1);
}

TEST_CASE("analysis gives each declaration its uses, with no parameters and no evaluation") {
  CHECK(names_in("param n\n"
                 "enum E { p, q }; enum F { q }\n"
                 "var x[1..n / 0], `é é`\n"
                 "for i in [j for j in E] { let k = i; \"{k}\": x[k] }\n"
                 "let c = all(x[i].n for [i] in F) | `é é`\n") ==
        Lines{"param n 1:7-8 3:10-11", "enum E 2:6-7 4:22-23", "member p 2:10-11",
              "member q 2:13-14 2:27-28", "enum F 2:23-24 5:31-32", "var x 3:5-6 4:45-46 5:13-14",
              "var é é 3:18-23 5:36-41", "local i 4:5-6 4:35-36", "local j 4:17-18 4:11-12",
              "local k 4:31-32 4:40-41 4:47-48", "let c 5:5-6", "local i 5:25-26 5:15-16"});
  CHECK(names_in("let f(a) = a\nif true { let g(b) = f(b); g(true) }\n") ==
        Lines{"let f 1:5-6 2:22-23", "local a 1:7-8 1:12-13", "local g 2:15-16 2:28-29",
              "local b 2:17-18 2:24-25"});
  CHECK(names_in("# nothing\n").empty());
}

TEST_CASE("a broken line hides nothing else from analysis") {
  const std::string text = "var a\nlet b = (a &\nvar c\nif c { a a\n c }\nenum E { p, p }\nb | d\n";
  CHECK(names_in(text) ==
        Lines{"var a 1:5-6", "var c 3:5-6 4:4-5 5:2-3", "enum E 6:6-7", "member p 6:10-11"});
  CHECK(errors_in(text) ==
        Lines{"3:1-4 expected something for the operator to work on, found `var`",
              "4:10-11 expected an operator or the end of the statement, found `a`",
              "6:13-14 `p` is already declared", "7:5-6 `d` is not declared"});
  const std::string open = "var a\nfor i in 1..2 {\n a | i | b\n ~a\nvar c\n";
  CHECK(names_in(open) == Lines{"var a 1:5-6 3:2-3", "var c 5:5-6"});
  CHECK(errors_in(open) == Lines{"3:10-11 `b` is not declared", "4:2-3 `~` is not tsat's notation",
                                 "5:6-6 expected `}`, found the end of the file"});
  CHECK(names_in(repeated("~1\n", 50) + "var z") == Lines{"var z 51:5-6"});
  CHECK(errors_in(repeated("~1\n", 500)).size() == 200);
}

TEST_CASE("analysis finds no fault with the examples, and can be stopped") {
  std::size_t names = 0;
  for (const char* const example : {"flags.tsat", "party.tsat", "sudoku.tsat"}) {
    const Analysis analysis = analyse(example, read_file(source_folder / "examples" / example));
    CHECK(analysis.errors.empty());
    names += analysis.declarations.size();
  }
  CHECK(names > 10);
  const std::atomic<bool> stop = true;
  CHECK_THROWS_AS(analyse("a.tsat", repeated("true\n", 1000), {.control = {.stop = &stop}}),
                  Stopped);
}

TEST_CASE("an error has a kind, a range and related places") {
  using Kind = Diagnostic::Kind;
  CHECK(first_error("var a\na a").kind == Kind::syntax);
  CHECK(first_error("1 < 2 < 3").kind == Kind::syntax);
  CHECK(first_error("p cnf 1 1\nx", "a.cnf").kind == Kind::syntax);
  CHECK(first_error("a").kind == Kind::name);
  CHECK(first_error("1 + true").kind == Kind::value);
  CHECK(first_error("var x[1..999999999]").kind == Kind::limit);
  CHECK(first_error("PK\3\4").kind == Kind::file);
  CHECK(failure_of([] { model_from("a.tsat", "var a").name(7); }).kind == Kind::usage);

  const Diagnostic twice = first_error("var `é`\nvar b, é");
  CHECK(place(twice.range) == "2:8-9");
  CHECK(twice.range.end.offset - twice.range.begin.offset == 2);
  REQUIRE(twice.related.size() == 1);
  CHECK(twice.related[0].file + ":" + place(twice.related[0].range) == "a.tsat:1:5-8");
  CHECK(first_error("[1,\n 2]").range.end.line == 2);
}

TEST_CASE("a fix mends its error") {
  const std::map<std::string, std::string> mended{{"a => a", "a -> a"},     {"a AND a", "a and a"},
                                                  {"NOT a", "not a"},       {"a^a", "a xor a"},
                                                  {"a | True", "a | true"}, {"mywifi", "`my wifi`"},
                                                  {"anny([a])", "any([a])"}};
  const std::string start = "var a, `my wifi`\n";
  for (const auto& [wrong, right] : mended) {
    std::string text = start + wrong;
    const Diagnostic error = first_error(text);
    const auto [begin, end] = error.range;
    CHECK(text.replace(begin.offset, end.offset - begin.offset, error.fix.value()) ==
          start + right);
    CHECK(error_from("a.tsat", text).empty());
  }
  for (const char* const unclear : {"a = a", "a <- a", "unheard_of"})
    CHECK_FALSE(first_error(start + unclear).fix);
}

TEST_CASE("the library names its own options, and a caller may name them otherwise") {
  const Diagnostic error = first_error("param n");
  CHECK(error.hint ==
        R"(give it one with `Builder::define("n", "…")` or `Builder::add_data_file("FILE")`)");
  const Diagnostic other = error.reworded([](std::string_view name, auto arguments) {
    return fmt::format("{}/{}", name.substr(9), arguments.front());
  });
  CHECK(has(other.text, "^ give it one with `define/n` or `add_data_file/FILE`\n"));
  CHECK(failure_of([] { Builder().define("n", "1").build(); }).file == R"(Builder::define("n"))");
}

TEST_CASE("a reader stands in for every file") {
  const std::map<std::string, std::string> files{{"m.tsat", "param n\nvar a, x[1..n]\na"},
                                                 {"d.json", R"({"n": 2})"},
                                                 {"-", R"({"a": false})"},
                                                 {"k", "1 0\n"}};
  const Reader reader = [&](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  };
  Model model = Builder().set_reader(reader).add_data_file("d.json").add_file("m.tsat").build();
  CHECK(model.size().variables == 3);
  CHECK(model.check_file("-").status() == Status::broken);
  const std::string on_disk = source_folder / "examples/party.tsat";
  CHECK(failure_of([&] { Builder().set_reader(reader).add_file(on_disk); }).message ==
        "there is no such file");
  std::string verdict;
  judge("k", {.input = {.kind = InputKind::katu}, .reader = reader},
        [&](std::string_view text) { verdict += text; });
  CHECK(verdict == "YES\n");
}

}  // namespace tsat::test
