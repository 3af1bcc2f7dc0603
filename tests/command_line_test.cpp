// What the program does beyond printing: files, pipes, signals and terminals.

#include <doctest/doctest.h>
#include <unistd.h>

#include <sstream>

#include "tests/support/models.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {

TEST_CASE("a full disk is an error, and a closed pipe a quiet stop") {
  const Sandbox box;
  box.write("endless.tsat", endless);
  for (const char* command :
       {"tsat solve examples/party.tsat > /dev/full",
        "tsat solve examples/release.tsat -o /dev/full", "tsat --help > /dev/full",
        "tsat solve examples/release.tsat --proof /dev/full"}) {
    const Outcome outcome = box.run(command);
    CHECK(outcome.code == 2);
    CHECK(has(outcome.output, "No space left on device"));
  }
  CHECK(box.run("tsat solve endless.tsat --all | head -c 4").output == "Each");
}

TEST_CASE("a failed run leaves the old output file whole") {
  const Sandbox box;
  box.write("out", "old");
  box.write("endless.tsat", endless);
  CHECK(box.run("tsat solve missing.tsat -o out").code == 2);
  const Outcome too_large = box.run("ulimit -f 64; tsat solve endless.tsat --all -o out");
  CHECK(too_large.code == 2);
  CHECK(has(too_large.output, "out: error: cannot write it: File too large"));
  CHECK(box.is_untouched("out"));
}

TEST_CASE("Ctrl-C names itself, and leaves the old output file whole") {
  const Sandbox box;
  box.write("out", "old");
  box.write("pigeons.tsat", pigeons);
  box.write("endless.tsat", endless);
  box.run("mkfifo silent");
  for (const std::string arguments : {"pigeons.tsat", "endless.tsat --all", "- <> silent"}) {
    // Job control keeps the shell from ignoring the signal. The draft shows that tsat has started.
    const Outcome outcome =
        box.run("set -m; tsat solve -o out " + arguments +
                " & until ls .tsat-* >/dev/null 2>&1 || ! kill -0 $!; do sleep 0.01; done; "
                "sleep 0.1; kill -INT $!; wait $!");
    CHECK(outcome.code == 130);
    CHECK(has(outcome.output, "tsat: interrupted\n"));
    CHECK(box.is_untouched("out"));
  }
}

TEST_CASE("-o keeps a file's mode and a link, and never overwrites an input") {
  const Sandbox box;
  CHECK(box.run("echo old > real; chmod 640 real; ln -s real link; tsat solve examples/party.tsat "
                "-o link; stat -c %a real; readlink link; head -1 real")
            .output == "640\nreal\nSATISFIABLE\n");
  CHECK(box.run("tsat solve examples/party.tsat -o ./examples/../examples/party.tsat").code == 2);
  CHECK(box.read("examples/party.tsat") == read_file(source_folder / "examples/party.tsat"));
}

TEST_CASE("an unreadable file is an error that says so" * doctest::skip(geteuid() == 0)) {
  CHECK(has(Sandbox().run("touch secret.tsat; chmod 0 secret.tsat; tsat solve secret.tsat").output,
            "Permission denied"));
}

TEST_CASE("a time limit ends every kind of work with exit code 3") {
  const Sandbox box;
  box.write("pigeons.tsat", pigeons);
  box.write("slow.tsat", "for i in 1..200000000 { true }\n");
  for (const std::string command :
       {"solve pigeons.tsat", "why at[1,1] pigeons.tsat", "forced pigeons.tsat",
        "repair pigeons.tsat", "check slow.tsat"}) {
    const Outcome outcome = box.run("set -f; tsat " + command + " --time-limit 0.1 --format json");
    CHECK(outcome.code == 3);
    CHECK(outcome.output == "{\"status\": \"unknown\"}\n");
  }
  box.write("endless.tsat", endless);
  CHECK(box.run("tsat solve endless.tsat --all --time-limit 0.2 > /dev/null").code == 3);
  for (const char* command :
       {"tsat compile slow.tsat", "echo 'var x[1..300000]; count(x) == 150000' | tsat check -",
        "tsat solve - < <(sleep 5)",
        "echo 'param n' | tsat check - -D 'n=max(i % 7 for i in 1..200000000)'"}) {
    CHECK(box.run(std::string(command) + " --time-limit 0.1").code == 3);
  }
}

TEST_CASE("a terminal gets colour and a progress line, and a pipe gets neither") {
  const Sandbox box;
  box.write("pigeons.tsat", pigeons);
  const auto on_terminal = [&](const std::string& command) {
    return box.run("TERM=xterm NO_COLOR= script -qec '" + command + "' /dev/null").output;
  };
  CHECK(has(on_terminal("tsat solve examples/party.tsat"), "\x1b[1;32mSATISFIABLE"));
  CHECK_FALSE(has(on_terminal("NO_COLOR=1 tsat solve examples/party.tsat"), "\x1b"));
  const auto shows_progress = [](const Outcome& run) { return has(run.output, "Ctrl-C stops"); };
  CHECK(shows_progress(box.run_patiently(
      R"(TERM=xterm script -qec "tsat solve pigeons.tsat --time-limit $seconds" /dev/null)",
      shows_progress)));
  CHECK_FALSE(has(on_terminal("TERM=dumb tsat solve pigeons.tsat --time-limit 1.5"), "\x1b"));
  CHECK_FALSE(has(box.run("tsat solve examples/release.tsat").output, "\x1b"));
}

TEST_CASE("the examples in the help run, where they name files that are shipped") {
  const Sandbox box;
  int tried = 0;
  std::istringstream help(
      box.run("for c in '' solve why forced repair lint check compile; do tsat $c --help; done")
          .output);
  for (std::string line; std::getline(help, line);) {
    if (!line.starts_with("  tsat ")) continue;
    const Outcome outcome = box.run("cd examples; " + line);
    if (has(outcome.output, "No such file")) continue;
    CAPTURE(line);
    CHECK_MESSAGE(outcome.code <= (has(line, " why ") ? 0 : 1), outcome.output);
    ++tried;
  }
  CHECK(tried > 10);
}

TEST_CASE("--stats goes to standard error") {
  const std::string stats =
      Sandbox().run("tsat solve examples/release.tsat --stats > /dev/null").output;
  CHECK(stats.starts_with("variables    7\nconstraints  9\nclauses      10 (binary)\nreading "));
  CHECK(has(stats, "peak memory"));
}

#ifndef TSAT_SANITIZED  // which needs terabytes of address space
TEST_CASE("running out of memory is an error that says so") {
  const Outcome outcome = Sandbox().run(
      "echo 'var x[1..9]; for i in 1..200000000 { x[1] | x[2] }' > big.tsat; ulimit -v 100000; "
      "tsat solve big.tsat");
  CHECK(outcome.code == 2);
  CHECK(has(outcome.output, "big.tsat:1:"));
  CHECK(has(outcome.output, "out of memory"));
}
#endif

}  // namespace tsat::test
