// UVL and FeatureIDE's XML.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/plain_uvl.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

/// The same model in both formats, unless it has what only UVL can say.
class RandomModel {
 public:
  RandomModel(Random& random, bool is_plain) : random_(random), is_plain_(is_plain) {
    xml = "<featureModel><struct>\n";
    feature("\t", false);
    uvl += "constraints\n";
    xml += "</struct><constraints>\n";
    for (int count = random.between(0, 5); count > 0; --count) {
      uvl += '\t';
      xml += "<rule>";
      formula(random.between(1, 2));
      uvl += is_plain || random.chance(50)
                 ? "\n"
                 : fmt::format(" {} !F1 | F0 => {}\n",
                               random.pick(std::array{"&", "|", "=>", "<=>"}), name());
      xml += "</rule>\n";
    }
    xml += "</constraints></featureModel>\n";
  }

  std::string uvl = "features\n";
  std::string xml;

 private:
  std::string name() { return fmt::format("F{}", random_.between(0, count_ - 1)); }

  // NOLINTBEGIN(misc-no-recursion): `count_` and `depth` bound it
  void feature(const std::string& indent, bool is_mandatory) {
    const bool has_children = count_ == 0 || (count_ < 8 && random_.chance(40));
    const std::string tag =
        has_children ? random_.pick(std::array{"and", "and", "or", "alt"}) : "feature";
    uvl += fmt::format("{}F{} {{Price {}}}\n", indent, count_, random_.between(-4, 20) / 4.0);
    xml += fmt::format("<{} name=\"F{}\" mandatory=\"{}\">\n", tag, count_++, is_mandatory);
    for (int child = 0, children = has_children ? random_.between(1, 4) : 0; child < children;
         ++child) {
      const bool is_needed = random_.chance(25);
      std::string head = tag == "and"  ? (is_needed ? "mandatory" : "optional")
                         : tag == "or" ? "or"
                                       : "alternative";
      if (!is_plain_ && random_.chance(30))
        head = random_.pick(std::array{"[2]", "[0..1]", "[1..2]", "[2..*]", "[0..*]"});
      if (child == 0 || tag == "and") uvl += fmt::format("{}\t{}\n", indent, head);
      feature(indent + "\t\t", is_needed);
    }
    xml += "</" + tag + ">\n";
  }

  void formula(int depth) {
    if (depth == 0 && !is_plain_ && random_.chance(30)) {
      const std::string feature = name();
      const char* const relation = random_.pick(std::array{"<", "<=", ">", ">=", "==", "!="});
      uvl += fmt::format("sum(Price) / 2 - 3 * {}.Price {} {}", feature, relation,
                         random_.between(-8, 20) / 4.0);
    } else if (depth == 0) {
      const std::string feature = name();
      uvl += feature;
      xml += "<var>" + feature + "</var>";
    } else {
      const auto [tag, sign] =
          random_.pick(std::array<std::pair<std::string, std::string>, 6>{{{"not", ""},
                                                                           {"conj", " & "},
                                                                           {"disj", " | "},
                                                                           {"imp", " => "},
                                                                           {"imp", " => "},
                                                                           {"eq", " <=> "}}});
      uvl += sign.empty() ? "!(" : "(";
      xml += "<" + tag + ">";
      formula(random_.between(0, depth - 1));
      uvl += sign;
      if (!sign.empty()) formula(depth - 1);
      uvl += ")";
      xml += "</" + tag + ">";
    }
  }
  // NOLINTEND(misc-no-recursion)

  Random& random_;
  bool is_plain_;
  int count_ = 0;
};

using Findings = std::multiset<std::pair<FindingKind, std::string>>;

Findings findings_by_brute_force(const PlainUvl& plain) {
  Findings findings;
  const auto all = plain.configurations();
  for (std::size_t f = 0; f < plain.features.size(); ++f) {
    const PlainUvl::Feature& feature = plain.features[f];
    if (std::ranges::none_of(all, [&](auto mask) { return (mask >> f & 1U) != 0; })) {
      findings.emplace(FindingKind::dead, feature.name);
    } else if (feature.is_optional && std::ranges::all_of(all, [&](auto mask) {
                 return (mask >> f & 1U) == (mask >> feature.parent & 1U);
               })) {
      findings.emplace(FindingKind::false_optional, feature.name);
    }
  }
  for (const PlainUvl::Rule& rule : plain.constraints) {
    if (plain.configurations(&rule) == all)
      findings.emplace(FindingKind::redundant, std::to_string(rule.line));
  }
  return findings;
}

std::set<Selection> selections_in(const std::string& name, const std::string& text) {
  Model model = model_from(name, text);
  return selections_of(model);
}

}  // namespace

TEST_CASE("random feature models have the configurations and the findings of brute force") {
  for (int seed = 0; seed < seeds(400); ++seed) {
    Random random(seed);
    const RandomModel made(random, seed % 2 == 0);
    CAPTURE(made.uvl);
    const PlainUvl plain(made.uvl);
    const std::set<Selection> expected = plain.selections();
    Model model = model_from("random.uvl", made.uvl);
    REQUIRE(selections_of(model) == expected);
    REQUIRE(selections_in("flat.tsat", written(model, Format::tsat)) == expected);
    if (seed % 2 == 0) REQUIRE(selections_in("random.xml", made.xml) == expected);

    const Answer answer = model.lint();
    REQUIRE((answer.status() == Status::unsatisfiable) == expected.empty());
    Findings found;
    for (const Finding& finding : answer.findings()) {
      found.emplace(finding.kind, finding.kind == FindingKind::redundant
                                      ? std::to_string(finding.line)
                                      : finding.subject);
      REQUIRE(finding.reason.value().minimal);
    }
    if (!expected.empty()) REQUIRE(found == findings_by_brute_force(plain));
  }
}

TEST_CASE("UVL may have comments, blank lines and any indentation") {
  const std::set<Selection> two{{"Root"}, {"Root", "Wi-Fi"}};
  for (const char* const text :
       {"/* a block\n   comment */\nfeatures\n\tRoot\n\t\toptional\n\t\t\t\"Wi-Fi\"\n\t\t",
        "\xEF\xBB\xBFnamespace a.b\r\n\r\nfeatures // c\r\n Root {abstract}\r\n  optional\r\n\r\n  "
        " \"Wi-Fi\"",
        "  features\r    Boolean Root\r// c\r      [ 0 .. 1 ]\r        /* c */ \"Wi-Fi\" /* d */\r "
        " constraints\r",
        "include\n Boolean.*\nfeatures\n Root {a [1, {b 'x'}],\nc \"y\"}\n  optional\n   "
        "\"Wi-Fi\"\n"
        "constraints\n (Root // c\n| \"Wi-Fi\")\n"}) {
    CAPTURE(text);
    CHECK(selections_in("a.uvl", text) == two);
  }
}

TEST_CASE("UVL's arrows chain to the left, and its decimals are exact") {
  const std::string tree =
      "features\n R\n  optional\n   A {p 0.1}\n    optional\n     B {p 0.2}\n   C {p "
      "4}\nconstraints\n ";
  const auto count = [&](const std::string& rule) {
    return selections_in("a.uvl", tree + rule).size();
  };
  CHECK(count("A => B => C") == 4);
  CHECK(count("A => (B => C)") == 5);
  CHECK(count("!A & B <=> C") == 3);
  CHECK(count("sum(p) == 0.3") == 1);
  CHECK(count("sum(A, p) == 0.3") == 2);
  CHECK(count("sum(p, A) * 10 / 3 == 1") == 2);
  CHECK(count("!A.p -.1 == 0") == 2);
}

TEST_CASE("imports are placed under their names, once for each use") {
  const Sandbox box;
  std::filesystem::create_directory(box / "parts");
  box.write("car.uvl",
            "imports\n parts.wheel as front\n parts.wheel as back\n parts.tyre\n"
            "features\n Car\n  mandatory\n   front.Wheel\n   back.Wheel\n"
            "constraints\n front.tyre.Winter => back.tyre.Winter\n");
  box.write("parts/wheel.uvl", "imports\n tyre\nfeatures\n Wheel\n  optional\n   tyre.Tyre\n");
  box.write("parts/tyre.uvl",
            "features\n Tyre\n  optional\n   Winter\n   Studs\nconstraints\n Studs => Winter\n");
  Model model = Builder().add_file(box / "car.uvl").build();
  CHECK(selections_of(model) == PlainUvl(box.read("car.uvl"), box / "").selections());
  CHECK(model.files().size() == 2);
  CHECK(model.warnings().at(0).message == "`parts.tyre` is not used");

  const Conflict reason = model.why("front.tyre.Studs -> `back.tyre.Winter`").conflict().value();
  REQUIRE(reason.constraints.size() == 2);
  CHECK(reason.constraints[1].file == box / "parts/tyre.uvl");
  CHECK(reason.constraints[1].line == 7);
  CHECK(
      has(box.run("tsat why front.tyre.Stud car.uvl").output, "did you mean `front.tyre.Studs`?"));
  CHECK(box.run("tsat solve car.uvl -o parts/tyre.uvl").code == 2);
  CHECK(has(error_from(box / "car.uvl", box.read("car.uvl")), "may not open files"));
}

TEST_CASE("a feature model past a limit gets a clear message") {
  constexpr std::size_t deep = 100'000;
  std::string tree;
  for (std::size_t level = 0; level < deep; ++level)
    tree += fmt::format("<and name=\"F{}\">", level);
  CHECK(has(error_from("a.xml", "<featureModel><struct>" + tree + repeated("</and>", deep) +
                                    "</struct></featureModel>"),
            "this tree goes past the limit of 1,000 levels"));
  std::string uvl = "features\n";
  for (std::size_t level = 0; level < 1100; ++level)
    uvl += fmt::format("{0} F{1}\n{0}  or\n", repeated("  ", level), level);
  CHECK(has(error_from("a.uvl", uvl + repeated("  ", 1101) + "Leaf"), "limit of 1,000 levels"));
  CHECK(has(
      error_from("a.xml", "<featureModel><struct><feature name='A'/></struct><constraints><rule>" +
                              repeated("<not>", deep) + "<var>A</var>" + repeated("</not>", deep) +
                              "</rule></constraints></featureModel>"),
      "nested past the limit"));
  for (const char* const opener : {"(", "!"})
    CHECK(has(error_from("a.uvl", "features\n A\nconstraints\n " + repeated(opener, deep)),
              "nested past the limit"));
  CHECK(has(error_from("a.uvl", "features\n A " + repeated("{a ", deep)), "nested past the limit"));
  CHECK(model_from("a.uvl", "features\n A\n  or\n   B\n   C\nconstraints\n A" +
                                repeated(" => B <=> C", deep / 10))
            .lint({.reasons = LintOptions::Reasons::none})
            .status() != Status::unknown);

  const Sandbox box;
  for (int i = 0; i < 30; ++i)
    box.write(fmt::format("m{}.uvl", i),
              fmt::format("imports\n m{0} as a\n m{0} as b\nfeatures\n R\n  or\n   a.R\n   b.R\n",
                          i + 1));
  box.write("m30.uvl", "features\n R\n");
  CHECK(has(box.run("tsat solve m0.uvl").output, "limit of 10,000 imports"));
}

TEST_CASE("the names of features stay text") {
  Model model = model_from(
      "a.xml",
      "<featureModel><struct><and name='&lt;b>&#27;[2J'><feature name='x'/></and></struct>"
      "<constraints><rule><not><var>x</var></not></rule></constraints></featureModel>");
  CHECK(has(model.solve().to_string({.format = Format::html}), "&lt;b&gt;"));
  for (const Answer& answer : {model.solve(), model.forced(), model.lint(), model.why(1)})
    CHECK_FALSE(has(answer.to_string() + answer.to_string({.format = Format::json}), "\x1b"));
}

}  // namespace tsat::test
