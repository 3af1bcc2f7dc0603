#pragma once

#include <string>

#include "sources/source.hpp"

namespace tsat::sources {

/// Reads a file, or standard input for `-`, and unpacks it if it is compressed.
///
/// The source is a copy, which no later save can change. Only a large file that `may_stay_mapped`
/// accepts is not, and all reading of that must go through `Source::read_checked`.
SourcePtr load_file(const std::string& path, const Pulse& pulse,
                    const std::function<bool(const Source&)>& may_stay_mapped = {});

/// The same for bytes that are already in memory.
SourcePtr load_bytes(std::string name, std::string bytes, const Pulse& pulse);

/// In lower case, with its dot, and looking past one such as `.gz`.
std::string content_extension(const std::string& name);

}  // namespace tsat::sources
