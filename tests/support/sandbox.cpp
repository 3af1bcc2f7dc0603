#include "tests/support/sandbox.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace tsat::test {

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  std::ofstream(path, std::ios::binary) << text;
}

Sandbox::Sandbox() {
  std::string name = (std::filesystem::temp_directory_path() / "tsat-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
  std::filesystem::copy(source_folder / "examples", folder_ / "examples",
                        std::filesystem::copy_options::recursive);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Outcome Sandbox::run(const std::string& command) const {
  write(".command", command);
  const std::string line =
      fmt::format("cd '{}' && PATH='{}':\"$PATH\" bash .command >.output 2>&1 </dev/null",
                  folder_.string(), TSAT_BINARY_DIR);
  const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe)
  return {WEXITSTATUS(status), read(".output")};
}

Outcome Sandbox::run_patiently(const std::string& command,
                               const std::function<bool(const Outcome&)>& is_far_enough) const {
  constexpr int most_milliseconds = 100'000;
  for (int milliseconds = 250;; milliseconds *= 2) {
    Outcome outcome = run(fmt::format("seconds={}; {}", milliseconds / 1000.0, command));
    if (is_far_enough(outcome) || milliseconds > most_milliseconds) return outcome;
  }
}

bool Sandbox::is_untouched(const std::string& name) const {
  return read(name) == "old" && run("ls -A | grep -c '^.tsat-'").output == "0\n";
}

std::string written(const Model& model, Format format) {
  std::string text;
  model.write([&](std::string_view piece) { text += piece; }, format);
  return text;
}

std::string error_from(const std::string& name, const std::string& text, std::size_t max_size) {
  try {
    Builder({}, max_size).add_text(name, text).build();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  for (; times > 0; --times) result += text;
  return result;
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  for (std::string_view rest = text;; rest.remove_prefix(rest.find(old) + old.size())) {
    result += rest.substr(0, rest.find(old));
    if (!has(rest, old)) return result;
    result += replacement;
  }
}

}  // namespace tsat::test
