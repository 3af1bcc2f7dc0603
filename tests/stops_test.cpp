// Work that is blocked, starved or thrown out of, and what the environment may not change.

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sched.h>

#include <array>
#include <csignal>

#include "tests/support/models.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

// Nobody writes to `silent`, or opens `unread`. The shell holds `full` open, and never reads it.
constexpr const char* fill_pipe =
    "exec 9<> full; dd if=/dev/zero of=full oflag=nonblock 2> /dev/null; ";

constexpr std::array blocked_commands{"solve silent -o out",
                                      "solve examples/party.tsat --data silent -o out",
                                      "solve examples/party.tsat -o unread",
                                      "solve examples/release.tsat -o out --proof unread",
                                      "solve examples/release.tsat -o out --proof full",
                                      "solve endless.tsat --all > full",
                                      "solve pigeons.tsat > full 2>&1",
                                      "compile examples/sudoku.tsat -o full"};

// Runs all the blocked commands at once, each between `before` and `after`.
void check_blocked_commands_end(std::string_view before, std::string_view after,
                                std::string_view code) {
  const Sandbox box;
  box.write("out", "old");
  box.write("endless.tsat", endless);
  box.write("pigeons.tsat", pigeons);
  std::string script = std::string("mkfifo silent unread full; ") + fill_pipe;
  for (const char* command : blocked_commands)
    script += fmt::format("({} tsat {} {}; echo $? >> codes) &\n", before, command, after);
  box.run(script + "wait");
  CHECK(box.read("codes") == repeated(code, blocked_commands.size()));
  CHECK(box.is_untouched("out"));
}

}  // namespace

TEST_CASE("a time limit ends a wait on a pipe") {
  check_blocked_commands_end("timeout -s KILL 30", "--time-limit 0.2", "3\n");
}

TEST_CASE("one Ctrl-C ends a wait on a pipe") {
  check_blocked_commands_end(
      "timeout --foreground --preserve-status -s INT -k 30 2 env --default-signal=INT", "",
      "130\n");
}

TEST_CASE("the last resort answers UNKNOWN, or says why the output ends") {
  const Sandbox box;
  box.write("endless.tsat", endless);
  box.write("proof", "old");
  box.write("unused.json", R"({"unused": 1})");
  box.run("mkfifo unread full");
  const auto run = [&](const std::string& arguments) {
    return box.run(fill_pipe + ("timeout -s KILL 30 tsat solve --time-limit 0.3 " + arguments))
        .output;
  };
  CHECK(run("examples/party.tsat --format json --proof proof --data unused.json 2> full") ==
        "{\"status\": \"unknown\"}\n");
  CHECK_FALSE(exists(box / "proof"));
  CHECK(run("examples/party.tsat --format dimacs --proof unread") == "s UNKNOWN\n");
  CHECK(has(run("endless.tsat --all > full"), "the time limit passed"));
}

TEST_CASE("a FIFO is read and written when its other end opens late") {
  CHECK(Sandbox()
            .run("mkfifo in out; (sleep 0.3; cat out) & (sleep 0.6; echo 'var a; a' > in) & "
                 "timeout 60 tsat solve in -o out; wait")
            .output.starts_with("SATISFIABLE"));
}

TEST_CASE("a signal that kills leaves no draft") {
  const Sandbox box;
  box.write("out", "old");
  box.write("pigeons.tsat", pigeons);
  CHECK(
      box.run(
             "ulimit -c 0; ulimit -S -t 1; tsat solve pigeons.tsat -o out --time-limit 60; exit $?")
          .code == 128 + SIGXCPU);
  CHECK(box.is_untouched("out"));
}

#ifndef TSAT_SANITIZED  // which needs terabytes of address space
TEST_CASE("running out of memory inside CaDiCaL is an error, and leaves no draft") {
  const Sandbox box;
  box.write("m.tsat", std::string("var x[1..200000]; exactly_one(x)\n") + few_pigeons);
  int failures = 0;
  for (int kibibytes = 70'000; kibibytes <= 170'000; kibibytes += 10'000) {
    CAPTURE(kibibytes);
    box.write("out", "old");
    const Outcome outcome =
        box.run(fmt::format("ulimit -v {}; tsat solve m.tsat --no-explain -o out", kibibytes));
    if (outcome.code == 1) break;
    CHECK(outcome.code == 2);
    CHECK(has(outcome.output, "out of memory"));
    CHECK(box.is_untouched("out"));
    ++failures;
  }
  CHECK(failures > 0);
}
#endif

TEST_CASE("what a progress callback throws during a search passes through, and harms nothing") {
  struct Enough {};
  const std::string text =
      "var on, z, at[1..8, 1..7]\nfor p in 1..8 { on -> any(at[p]) }\n"
      "for h in 1..7, p in 1..8, q in 1..p - 1, v in [z, !z] { !at[p, h] | !at[q, h] | v }\n";
  Model model = model_from("m.tsat", text);
  const SolveOptions options{.assumptions = {model.literal("on")}, .explain = false};
  REQUIRE(model.solve({.assumptions = {model.literal("!on")}}).has_solution());
  int calls = 0;
  model.set_control({.progress = [&](Phase, std::size_t, std::size_t) {
    if (++calls == 50) throw Enough();
  }});
  CHECK_THROWS_AS(model.solve(options), Enough);
  CHECK(model.solve(options).status() == Status::unsatisfiable);
}

TEST_CASE("CaDiCaL's environment variables change nothing") {
  const Sandbox box;
  box.write("free.tsat", "var x[1..9]; for i in 1..7 { x[i] xor x[i + 1] | x[i + 2] }; any(x)");
  box.write("few.tsat", few_pigeons);
  const std::string commands = "tsat solve free.tsat; tsat repair few.tsat; ls";
  const std::string plain = box.run(commands).output;
  CHECK(box.run("export CADICAL_PHASE=0 CADICAL_LUCKY=0 CADICAL_REVERSE=1 CADICAL_VERBOSE=2 "
                "CADICAL_API_TRACE=trace; " +
                commands)
            .output == plain);
}

TEST_CASE("no thread is started with --threads 1, or on one core") {
  const Sandbox box;
  box.write("chain.tsat",
            "var x[1..110000]; for i in 2..110000 { x[i - 1] -> x[i] }; x[1]; !x[110000]");
  box.write("dense.tsat", "var x[1..500]; for i in 1..500, j in 1..500 if i != j { x[i] -> x[j] }");
  const auto starts_threads = [&](const std::string& command) {
    box.run("strace -f -o calls -e trace=clone,clone3 " + command + " > /dev/null");
    return has(box.read("calls"), "CLONE_THREAD");
  };
  CHECK(starts_threads("tsat solve dense.tsat --threads 2"));
  CHECK_FALSE(starts_threads("tsat solve chain.tsat --threads 1"));
  CHECK_FALSE(starts_threads("tsat compile dense.tsat --format dot --threads 1"));
  CHECK_FALSE(starts_threads(fmt::format("taskset -c {} tsat solve dense.tsat", sched_getcpu())));
}

}  // namespace tsat::test
