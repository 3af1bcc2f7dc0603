// Runs the examples, the docs and tests/golden/.
//
// In a Markdown file, a fence such as "```tsat party.tsat" writes that file, a bare "```tsat" must
// compile, and each `$ command` in a "```console" fence must print what follows it. Run with
// TSAT_UPDATE=1 to rewrite the output. Only golden/errors.md may hold a command that exits with 2,
// and there every one must, so that an update cannot hide a new error.

#include <doctest/doctest.h>

#include <cstdlib>
#include <map>
#include <sstream>

#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

class Transcript {
 public:
  explicit Transcript(const std::filesystem::path& path) : path_(path), in_(read_file(path)) {}

  void check() {
    for (std::string line; std::getline(in_, line);) {
      actual_ += line + "\n";
      if (line.starts_with("```")) run_fence(line.substr(3));
    }
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    if (std::getenv("TSAT_UPDATE") != nullptr) write_file(path_, actual_);
    box_.write(".actual", actual_);
    const Outcome difference = box_.run("diff -u '" + path_.string() + "' .actual");
    CHECK_MESSAGE(difference.code == 0, difference.output);
  }

 private:
  void run_fence(const std::string& info) {
    std::string body;
    for (std::string line; std::getline(in_, line) && line != "```";) {
      if (info != "console") body += line + "\n";
      if (info == "console" && line.starts_with("$ ")) run_command(line.substr(2));
    }
    actual_ += body + "```\n";
    if (has(info, " ")) box_.write(info.substr(info.find(' ') + 1), body);
    if (info == "tsat") CHECK(error_from("snippet.tsat", body) == "");
  }

  void run_command(const std::string& command) {
    CAPTURE(command);
    const Outcome outcome = box_.run(command);
    actual_.append("$ ").append(command).append("\n").append(outcome.output);
    const bool is_golden = path_.parent_path().filename() == "golden";
    const bool must_fail = path_.filename() == "errors.md";
    if (is_golden && !must_fail) actual_ += "[exit " + std::to_string(outcome.code) + "]\n";
    CHECK_MESSAGE(
        (outcome.code == 2) == (is_golden ? must_fail
                                          : has(outcome.output, ": error: ") ||
                                                has(outcome.output, R"("status": "error")")),
        outcome.output);
    CHECK(outcome.code <= 20);
  }

  std::filesystem::path path_;
  std::istringstream in_;
  Sandbox box_;
  std::string actual_;
};

}  // namespace

TEST_CASE("the docs and the golden files show what tsat prints") {
  Transcript(source_folder / "README.md").check();
  for (const char* folder : {"docs", "tests/golden"}) {
    for (const auto& entry : std::filesystem::directory_iterator(source_folder / folder)) {
      if (entry.path().extension() == ".md") Transcript(entry.path()).check();
    }
  }
}

TEST_CASE("what the examples say to try runs, however an editor saves them") {
  const Sandbox box;
  std::string script;
  std::map<std::filesystem::path, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(box / "examples")) {
    if (entry.is_regular_file()) files[entry.path()] = read_file(entry.path());
  }
  for (const auto& [path, text] : files) {
    std::istringstream lines(text);
    for (std::string line;
         std::getline(lines, line) && (line.starts_with('#') || line.starts_with("//"));) {
      if (has(line, " tsat "))
        script += line.substr(line.find(" tsat ")) + "; test $? -le 1 || exit 2\n";
    }
  }
  const Outcome clean = box.run(script);
  REQUIRE_MESSAGE(clean.code == 0, clean.output);
  CHECK(std::ranges::count(script, '\n') >= 20);

  for (const auto& [start, line_end] :
       {std::pair{"\xEF\xBB\xBF", "\r\n"}, {"", "\r"}, {"", " \t\n"}}) {
    for (const auto& [path, text] : files) {
      write_file(path, start + replaced(replaced(text.substr(0, text.size() - 1), "\n  ", "\n\t"),
                                        "\n", line_end));
    }
    CHECK(box.run(script).output == clean.output);
  }
}

}  // namespace tsat::test
