#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <tsat/tsat.hpp>

namespace tsat::test {

inline const std::filesystem::path source_folder = TSAT_SOURCE_DIR;

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view text);

struct Outcome {
  int code = 0;
  std::string output;  ///< standard output and standard error together
};

/// A temporary folder in which to run shell commands, with `tsat` on the path and `examples/` at
/// hand.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, std::string_view text) const {
    write_file(folder_ / name, text);
  }
  std::string read(const std::string& name) const { return read_file(folder_ / name); }
  Outcome run(const std::string& command) const;
  /// Runs a command with ever more `$seconds`, until it gets far enough. How long that takes is up
  /// to the machine.
  Outcome run_patiently(const std::string& command,
                        const std::function<bool(const Outcome&)>& is_far_enough) const;
  /// Whether the file still holds `old`, with no draft left beside it.
  bool is_untouched(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

inline Model model_from(const std::string& name, const std::string& text) {
  return Builder().add_text(name, text).build();
}
inline nlohmann::json json_of(const Answer& answer) {
  return nlohmann::json::parse(answer.to_string({.format = Format::json}));
}
std::string written(const Model& model, Format format);
/// The text of the error that loading gives, or nothing.
std::string error_from(const std::string& name, const std::string& text,
                       std::size_t max_size = default_max_size);
std::string repeated(std::string_view text, std::size_t times);
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);
inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace tsat::test
