#pragma once

#include <string>

#include "grammar/source.hpp"

namespace tsat::grammar {

/// Reads a file, or standard input for `-`, and unpacks it if it is gzip or xz.
SourcePtr load_file(const std::string& path, const Pulse& pulse);

/// The same for bytes that are already in memory.
SourcePtr load_bytes(std::string name, std::string bytes, const Pulse& pulse);

/// In lower case, with its dot, and looking past `.gz` or `.xz`.
std::string content_extension(const std::string& name);

}  // namespace tsat::grammar
