#include "cli/flag_names.hpp"

#include <algorithm>
#include <utility>

namespace tsat::cli {
namespace {

using Flag = std::pair<std::string_view, std::string_view>;

constexpr Flag flags[] = {
    {"Builder::add_data_file", "--data"},
    {"Builder::add_given", "--given"},
    {"Builder::assume", "--assume"},
    {"Builder::define", "-D"},
    {"Format", "--format"},
    {"InputKind::katu", "--from katu"},
    {"InputKind::laser", "--from laser"},
    {"InputKind::uvl", "--from uvl"},
    {"InputOptions::may_open_files", "a file of its own"},
    {"InputOptions::puzzle_case", "--case"},
    {"InputOptions::relaxed", "--relaxed"},
    {"Model::check_file", "tsat check --solution"},
    {"Model::repair", "--keep"},
    {"Model::solve", "tsat solve"},
    {"max_size", "--max-size"},
};

}  // namespace

std::string spell_as_flag(std::string_view name, std::span<const std::string_view> arguments) {
  const Flag* const flag = std::ranges::find(flags, name, &Flag::first);
  std::string text(flag == std::end(flags) ? name : flag->second);
  if (!arguments.empty()) text.append(" ").append(arguments[0]);
  if (arguments.size() > 1) {
    const char* const quote = arguments[1].find('"') == std::string_view::npos ? "" : "'";
    text.append("=").append(quote).append(arguments[1]).append(quote);
  }
  return text;
}

}  // namespace tsat::cli
