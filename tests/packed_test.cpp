// Compressed inputs.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

struct Packer {
  std::string command;
  std::string name;
  std::size_t unchecked_bytes;  // at the start, where a change may go unnoticed
};

const std::vector<Packer>& packers() {
  static const std::vector<Packer> all{{"gzip", "in.cnf.gz", 10},
                                       {"xz", "IN.CNF.XZ", 0},
                                       {"bzip2", "in.cnf.bz2", 4},
                                       {"zstd -q", "in.cnf.zst", 6},
                                       {"xz --format=lzma", "in.cnf.lzma", SIZE_MAX}};
  return all;
}

constexpr const char* formula = "p cnf 2 3\n1 0\n-1 2 0\n-2 0\n";

}  // namespace

TEST_CASE("packed files are read whole or not at all") {
  const Sandbox box;
  box.write("in.cnf", formula);
  for (const Packer& packer : packers()) {
    CAPTURE(packer.name);
    const std::string halves =
        fmt::format("(head -n 2 in.cnf | {0}; tail -n 2 in.cnf | {0})", packer.command);
    CHECK(box.run(halves + " | tsat solve -").code == 1);
    const std::string packed = box.run(packer.command + " < in.cnf").output;
    CHECK(model_from(packer.name, packed).solve().status() == Status::unsatisfiable);
    CHECK_FALSE(error_from(packer.name, packed + "more text").empty());
    for (std::size_t length = 0; length < packed.size(); ++length) {
      CHECK(has(error_from(packer.name, packed.substr(0, length)), "file is cut short"));
      if (length > 0)
        CHECK_FALSE(error_from(packer.name, packed + packed.substr(0, length)).empty());
    }
    for (std::size_t byte = packer.unchecked_bytes; byte < packed.size(); ++byte) {
      std::string damaged = packed;
      damaged[byte] = static_cast<char>(damaged[byte] ^ 0x80);
      CAPTURE(byte);
      // A format may have bits to spare, but no change may give another formula.
      if (error_from(packer.name, damaged).empty()) {
        CHECK(written(model_from(packer.name, damaged), Format::dimacs) ==
              written(model_from("in.cnf", formula), Format::dimacs));
      }
    }
  }
}

TEST_CASE("a packed file may be long, and its kind comes from its inner extension") {
  const Sandbox box;
  box.write("long", "p cnf 2 200000\n" + repeated("1 2 0\n", 200'000));
  box.write("grid", "-.\n");
  for (const Packer& packer : packers()) {
    CAPTURE(packer.name);
    CHECK(model_from("long", box.run(packer.command + " < long").output).size().clauses == 200'000);
    const std::string name = "grid.laser" + packer.name.substr(packer.name.rfind('.'));
    CHECK(error_from(name, box.run(packer.command + " < grid").output) == "");
  }
}

TEST_CASE("what packers and tapes add is read too") {
  const Sandbox box;
  box.write("in.cnf", formula);
  for (const std::string packer : {"gzip < in.cnf; head -c 1", "gzip < in.cnf; head -c 5000000"})
    CHECK(box.run("(" + packer + " /dev/zero) > padded; tsat solve padded").code == 1);
  CHECK(box.run("(gzip < in.cnf; head -c 9 /dev/zero; echo more) | tsat solve -").code == 2);
  CHECK(box.run("cat in.cnf | zstd -q --long=28 | tsat solve -").code == 1);
  CHECK(box.run("pzstd -q -c in.cnf | tsat solve -").code == 1);
  CHECK(box.run("echo 'var BZh9' > a; echo BZh9 > b; tsat solve a b").code == 0);
}

}  // namespace tsat::test
