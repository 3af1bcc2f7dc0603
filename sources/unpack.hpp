#pragma once

#include <string>
#include <string_view>

#include "sources/source.hpp"

namespace tsat::sources {

/// One way to compress a file: gzip, xz, lzma, bzip2 or zstd.
struct Packing;

/// The packing that these bytes start like, or null.
const Packing* packing_by_signature(std::string_view bytes);
/// The packing that an extension such as `.gz` stands for, or null.
const Packing* packing_by_extension(std::string_view extension);

/// Throws `InputError`, under `name`, unless the data is whole and matches its checksum.
std::string unpack(const Packing& packing, const std::string& name, std::string_view packed,
                   const Pulse& pulse);

}  // namespace tsat::sources
