#pragma once

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

enum class KeyPlaces : std::uint8_t { dropped, kept };

/// Reads a JSON file that is one object. Throws `InputError`, with a line or a path.
ObjectPtr read_json_object(const Source& source, const SizeLimit& limit, Control& control,
                           KeyPlaces places = KeyPlaces::dropped);

}  // namespace tsat::compiler
