#pragma once

#include <optional>
#include <string>
#include <tsat/tsat.hpp>
#include <variant>
#include <vector>

namespace tsat::cli {

enum class Command : std::uint8_t {
  solve,
  why,
  forced,
  repair,
  lint,
  check,
  compile,
  katu,
  laser,
  lsp
};
enum class ColorChoice : std::uint8_t { automatic, always, never };

struct DataFile {
  std::string path;
  std::string parameter;  ///< if it is named
};

struct Options {
  Command command = Command::solve;
  std::vector<std::string> files;
  std::string formula;

  InputOptions input;
  std::vector<std::string> definitions;
  std::vector<DataFile> data_files;
  std::vector<std::string> assumptions;

  Format format = Format::text;
  std::optional<std::string> output;
  std::optional<std::string> proof;
  ColorChoice color = ColorChoice::automatic;
  bool explain = true;
  bool show_order = false;
  bool full = false;
  bool stats = false;

  bool all = false;
  std::optional<std::size_t> limit;
  std::vector<std::string> given;
  std::optional<std::string> near;
  std::vector<std::string> keep;
  bool fewest = false;
  std::vector<FindingKind> ignored;
  std::optional<std::string> solution;

  std::optional<double> time_limit;
  std::size_t max_size = default_max_size;
  unsigned threads = 0;
};

/// The options, or the text that `--help` or `--version` asked for. Throws `Error` at bad usage.
std::variant<Options, std::string> parse_options(int argc, const char* const* argv);

/// Whether the arguments ask for JSON, even if they are otherwise wrong.
bool asks_for_json(int argc, const char* const* argv);

}  // namespace tsat::cli
