// Katu puzzles and laser grids, answered as their contests ask.
#pragma once

#include "options.hpp"

namespace tsat {

struct JudgeOptions {
  InputOptions input{};  ///< `kind` is `katu` or `laser`
  bool explain = false;
  Style style{};
  Control control{};
  std::size_t max_size = default_max_size;
  Reader reader{};
};

/// Solves each case of a puzzle file, and writes what its contest's judge expects. It writes
/// nothing unless the whole file is sound, and throws `Stopped` if it is stopped.
void judge(const std::string& path, const JudgeOptions& options, const Sink& sink);

}  // namespace tsat
