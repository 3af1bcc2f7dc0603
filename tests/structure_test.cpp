// The shape of the source: its layers and its grammars.

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <tao/pegtl/contrib/analyze.hpp>

#include "grammar/dimacs_rules.hpp"
#include "grammar/features/uvl_rules.hpp"
#include "grammar/tsat/rules.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

void for_each_line(const std::string& layer, const std::function<void(const std::string&)>& visit) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder / layer)) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    CAPTURE(entry.path());
    std::istringstream lines(read_file(entry.path()));
    for (std::string line; std::getline(lines, line);) visit(line);
  }
}

}  // namespace

TEST_CASE("each layer includes only what it may use") {
  const std::map<std::string, std::set<std::string>> may_use{
      {"sources", {}},
      {"grammar", {"sources"}},
      {"runtime", {}},
      {"compiler", {"sources", "grammar", "runtime"}},
      {"report", {"compiler", "runtime"}},
      {"api", {"sources", "grammar", "runtime", "compiler", "report"}},
      {"cli", {}},  // these two use only <tsat/tsat.hpp>
      {"python", {}},
  };
  for (const auto& layer : may_use) {
    for_each_line(layer.first, [&](const std::string& line) {
      if (!line.starts_with("#include")) return;
      CAPTURE(line);
      const std::string folder = line.substr(10, line.find('/') - 10);
      if (line[9] == '"' && (layer.first != "api" || has(line, "/")))
        CHECK((folder == layer.first || layer.second.contains(folder)));
      if (layer.first != "grammar")
        CHECK_FALSE((has(line, "peg") || has(line, "rules.hpp") || has(line, "combinators")));
      if (layer.first != "cli" && layer.first != "python")
        CHECK_FALSE((has(line, "<iostream>") || has(line, "<tsat/")));
    });
  }
}

TEST_CASE("errors name no flag, and the command has one for each option that they name") {
  const std::string flags = read_file(source_folder / "cli/flag_names.cpp");
  std::size_t options = 0;
  for (const char* const layer : {"sources", "grammar", "compiler", "api"}) {
    for_each_line(layer, [&](const std::string& line) {
      CAPTURE(line);
      for (const char* const flag : {"\"--", " --", "`--", "\"-D", "`-D"}) {
        const std::size_t at = line.find(flag);
        const bool is_quoted =
            at != std::string::npos && std::ranges::count(line.substr(0, at + 1), '"') % 2 == 1;
        if (is_quoted && !has(line, "-->"))
          CHECK(has(line, "Source>(\"--assume\""));  // the name in citations
      }
      for (std::size_t at = 0; (at = line.find("option(\"", at)) != std::string::npos; ++options) {
        at += 8;
        CHECK(has(flags, "{\"" + line.substr(at, line.find('"', at) - at) + '"'));
      }
    });
  }
  CHECK(options > 0);
}

TEST_CASE("no grammar can loop without reading") {
  CHECK(tao::pegtl::analyze<grammar::rules::File>() == 0);
  CHECK(tao::pegtl::analyze<grammar::rules::LoneExpression>() == 0);
  namespace dimacs = grammar::dimacs;
  CHECK(tao::pegtl::analyze<tao::pegtl::sor<dimacs::Header, dimacs::Literals, dimacs::Trailer>>() ==
        0);
  namespace uvl = grammar::uvl;
  CHECK(tao::pegtl::analyze<
            tao::pegtl::sor<uvl::SectionLine, uvl::LevelLine, uvl::ImportLine, uvl::FeatureLine,
                            uvl::GroupLine, uvl::ConstraintLine>>() == 0);
}

}  // namespace tsat::test
