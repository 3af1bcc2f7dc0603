// What a path is, however it is spelled.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/options.hpp"

namespace tsat::cli {

/// Fills the place of each standard stream that is closed, so that using it fails, and no file that
/// is opened later is taken for it.
void hold_closed_streams();

/// The open descriptor that writing to `path` means: that of standard output or error if it is the
/// same file, or the one that a path such as `/dev/fd/3` leads to.
std::optional<int> descriptor_behind(const std::string& path);

/// Whether standard output and standard error lead to the same place.
bool are_standard_streams_one();

/// Where the symbolic links from `path` end, whether or not a file is there.
std::filesystem::path link_target(std::filesystem::path path);

/// Throws `Error` if an output would overwrite one of the inputs, or the other output.
void check_outputs(const Options& options, const std::vector<std::string>& inputs);

/// Throws `Error` if the files of a run cannot go together.
void check_paths(const Options& options);

}  // namespace tsat::cli
