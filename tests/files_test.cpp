// Which files the command reads, writes, and leaves alone.

#include <doctest/doctest.h>
#include <unistd.h>

#include "tests/support/models.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

constexpr std::size_t filler_lines = 800'000;  // past the 4 MiB from which a file may be mapped

std::string large_dimacs() {
  return "p cnf 3 800002\n" + repeated("2 3 0\n", filler_lines) + "1 0\n-1 0\n";
}

}  // namespace

TEST_CASE("no spelling of an input is overwritten") {
  const Sandbox box;
  const std::string model = "var a; a; !a\n";
  box.write("m.tsat", model);
  box.run("ln m.tsat hard; ln -s m.tsat soft; ln -s new dangling");
  for (const std::string arguments :
       {"- -o m.tsat < m.tsat", "- --proof soft < m.tsat", "/dev/stdin -o hard < m.tsat",
        "m.tsat -o /dev/stdin < m.tsat", "m.tsat -o /dev/fd/3 3>> m.tsat",
        "m.tsat -o new --proof dangling", "m.tsat -o new --proof examples/../new"}) {
    CAPTURE(arguments);
    CHECK(has(box.run("tsat solve " + arguments).output, "would overwrite"));
    CHECK(box.read("m.tsat") == model);
  }
  CHECK(box.run("tsat solve examples/party.tsat -o /dev/stdin < m.tsat").code == 2);
  CHECK(box.read("m.tsat") == model);
  CHECK(box.run("tsat solve m.tsat -o /dev/null --proof /dev/null").code == 1);
}

TEST_CASE("a path to an open stream adds to that stream") {
  const Sandbox box;
  box.run("ln -s /dev/stderr link");
  for (const std::string option : {"-o ", "--proof "}) {
    for (const std::string place :
         {"/dev/stderr 2>> log", "/dev/fd/1 >> log", "/proc/self/fd/2 2>> log", "link 2>> log",
          "/dev/fd/7 7>> log", "log >> log"}) {
      const std::string arguments = option + place;
      CAPTURE(arguments);
      box.write("log", "old\n");
      CHECK(box.run("tsat solve examples/release.tsat " + arguments).code == 1);
      CHECK(box.read("log").starts_with("old\n"));
      CHECK(has(box.read("log"), option == "-o " ? "UNSATISFIABLE" : " 0\n0\n"));
    }
  }
  box.run("tsat solve examples/release.tsat --proof log > log");
  CHECK(has(box.read("log"), " 0\n0\nUNSATISFIABLE"));
}

TEST_CASE("no file takes the place of a closed stream") {
  const Sandbox box;
  const Outcome closed = box.run("tsat solve examples/release.tsat --proof proof >&-");
  CHECK(closed.code == 2);
  CHECK(has(closed.output, "standard output: error: cannot write it"));
  CHECK_FALSE(exists(box / "proof"));
  CHECK(box.run("tsat solve examples/release.tsat -o out --proof /dev/fd/3 3>&-").code == 2);
  CHECK(box.run("tsat solve examples/party.tsat -o /dev/null >&-").code == 0);
  CHECK(has(box.run("tsat solve - -o out <&-").output, "cannot read it"));
  box.run("echo '{\"unused\": 1}' | tsat solve examples/party.tsat --data - -o out 2>&-");
  CHECK(box.read("out").starts_with("SATISFIABLE"));
}

TEST_CASE("only a run with results replaces the output file") {
  const Sandbox box;
  box.write("pigeons.tsat", pigeons);
  box.write("endless.tsat", endless);
  box.write("out", "old");
  for (const std::string arguments :
       {"", "--format html", "--all", "--all --format json", "--limit 2 --format dimacs"}) {
    CAPTURE(arguments);
    const Outcome outcome = box.run("tsat solve pigeons.tsat -o out --time-limit 0.1 " + arguments);
    CHECK(outcome.code == 3);
    CHECK(has(outcome.output, "the time limit passed"));
    CHECK(box.is_untouched("out"));
  }
  box.run_patiently("tsat solve endless.tsat --all -o out --time-limit $seconds",
                    [&](const Outcome&) { return !box.is_untouched("out"); });
  CHECK(box.read("out").starts_with("Each"));
}

TEST_CASE("a run with no proof removes the old one, unless it fails") {
  const Sandbox box;
  box.write("pigeons.tsat", pigeons);
  for (const std::string arguments :
       {"examples/party.tsat", "examples/sudoku.tsat", "pigeons.tsat --time-limit 0.1", "typo"}) {
    box.write("proof", "old");
    box.run("tsat solve --proof proof " + arguments);
    CHECK(exists(box / "proof") == (arguments == "typo"));
  }
}

TEST_CASE("-o follows a dangling link, and rejects a loop of links") {
  const Sandbox box;
  CHECK(box.run("mkdir in; ln -s made in/second; ln -s in/second first; "
                "tsat solve examples/party.tsat -o first; readlink first; head -1 in/made")
            .output == "in/second\nSATISFIABLE\n");
  CHECK(has(box.run("ln -s loop loop; tsat solve examples/party.tsat -o loop").output,
            "Too many levels"));
}

TEST_CASE("root keeps the owner of a file that it replaces" * doctest::skip(geteuid() != 0)) {
  CHECK(Sandbox()
            .run("touch out; chown 12:34 out; tsat solve examples/party.tsat -o out; "
                 "stat -c %u:%g out")
            .output == "12:34\n");
}

TEST_CASE("a proof waits in TMPDIR, and leaves nothing there") {
  const Sandbox box;
  box.write("m.tsat", few_pigeons);
  CHECK(has(box.run("TMPDIR=missing tsat solve m.tsat --proof proof").output, "(TMPDIR)"));
  CHECK(box.run("mkdir t; TMPDIR=t tsat solve m.tsat --proof proof -o out; rmdir t").code == 0);
  CHECK_FALSE(box.read("proof").empty());
}

TEST_CASE("a file may have any name") {
  const Sandbox box;
  for (const std::string name : {"-odd.cnf", "[a,b]", "[]", "{}", "solve", "--stats"}) {
    CAPTURE(name);
    box.write(name, "p cnf 1 2\n1 0\n-1 0\n");
    for (const std::string before : {"solve", "solve examples/party.tsat", "why x1"}) {
      const std::string command = "tsat " + before + (name[0] == '-' ? " -- '" : " '");
      CHECK(has(box.run(command + name + "'").output, name + ":2"));
    }
  }
}

TEST_CASE("a JSON number may be of any size while it is not used") {
  for (const char* number : {"1e999", "-1e999", "1.5E+99999999999"}) {
    const std::string data = std::string(R"({"d": {"n": 2, "far": )") + number + "}}";
    const auto load = [&](const char* text) {
      return Builder().add_data_text("d.json", data).add_text("m.tsat", text).build();
    };
    CHECK(load("param d; var x[1..d.n]").size().variables == 2);
    CHECK_THROWS_WITH(load("param d; var x[1..d.far]"), doctest::Contains("not a 64-bit integer"));
  }
}

TEST_CASE("the library cites the text that it compiled, whatever becomes of a large file") {
  const Sandbox box;
  const std::vector<std::pair<std::string, std::string>> files{
      {"big.cnf", large_dimacs()},
      {"big.tsat", "var a\n" + repeated("# pad\n", filler_lines) + "a\n!a\n"},
      {"big.laser", repeated(repeated("#", 2100) + "\n", 2100) + "." + repeated("#", 2099) + "\n"}};
  for (const auto& [name, text] : files) {
    box.write(name, text);
    Model model = Builder().add_file(box / name).build();
    const std::string before = model.solve().to_string();
    for (const std::string& saved : {"\n\n\n" + text, std::string()}) {
      box.write(name, saved);
      CHECK(model.solve().to_string() == before);
    }
  }
}

TEST_CASE("a mapped file may be replaced, but saving it in place is an error") {
  const Sandbox box;
  const auto solved = [&] {
    box.write("big.cnf", large_dimacs());
    box.run("touch -d 2020-01-01 big.cnf; sleep 0.05");  // past a tick of the file system's clock
    return Builder().add_file(box / "big.cnf", {.map_large_dimacs = true}).build().solve();
  };
  for (const char* change :
       {": > big.cnf", "echo >> big.cnf",
        "echo | dd of=big.cnf bs=1 seek=16 conv=notrunc; touch -d 2020-01-01 big.cnf"}) {
    const Answer answer = solved();
    box.run(change);
    CHECK_THROWS_WITH_AS(answer.to_string(), doctest::Contains("changed while in use"), Error);
  }
  const Answer answer = solved();
  box.run("echo > new; mv new big.cnf");
  CHECK(has(answer.to_string(), "big.cnf:800003"));
}

TEST_CASE("a large file that is saved while it is read is an error") {
  const Sandbox box;
  for (const bool is_mapped : {false, true}) {
    box.write("big.cnf", large_dimacs());
    int calls = 0;
    const Control control{.progress = [&](Phase, std::size_t, std::size_t) {
      if (++calls == 3) box.write("big.cnf", repeated("1 0\n", 2 * filler_lines));
    }};
    CHECK_THROWS_WITH(Builder(control).add_file(box / "big.cnf", {.map_large_dimacs = is_mapped}),
                      doctest::Contains("changed while in use"));
  }
  // The FIFO opens once the first input has been compiled.
  box.write("big.cnf", large_dimacs());
  const Outcome outcome = box.run(
      "mkfifo more; (: > big.cnf; echo 'var z') > more & timeout 60 tsat solve big.cnf more");
  CHECK(outcome.code == 2);
  CHECK(has(outcome.output, "big.cnf: error: this file changed while in use"));
}

}  // namespace tsat::test
