#pragma once

#include <string>
#include <string_view>

#include "grammar/source.hpp"

namespace tsat::grammar {

// Both throw `InputError`, under `name`, unless the data is whole and matches its checksum.
std::string unpack_gzip(const std::string& name, std::string_view packed, const Pulse& pulse);
std::string unpack_xz(const std::string& name, std::string_view packed, const Pulse& pulse);

}  // namespace tsat::grammar
