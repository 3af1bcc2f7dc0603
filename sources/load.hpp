#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sources/source.hpp"

namespace tsat::sources {

/// The bytes at a path, or nothing if there is no such file.
using Reader = std::function<std::optional<std::string>(const std::string& path)>;

/// Reads a file, and unpacks it if it is compressed. With an empty `reader` it reads the file
/// system, and standard input for `-`.
///
/// The source is a copy, which no later save can change. Only a large file that `may_stay_mapped`
/// accepts is not, and all reading of that must go through `Source::read_checked`.
SourcePtr load_file(const std::string& path, const Reader& reader, const Pulse& pulse,
                    const std::function<bool(const Source&)>& may_stay_mapped = {});

/// The same for bytes that are already in memory.
SourcePtr load_bytes(std::string name, std::string bytes, const Pulse& pulse);

/// In lower case, with its dot, and looking past one such as `.gz`.
std::string content_extension(const std::string& name);

}  // namespace tsat::sources
