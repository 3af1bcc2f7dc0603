#pragma once

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

enum class KeyPlaces : std::uint8_t { dropped, kept };

// These throw `InputError`, with a line or a path.

Value read_json(const Source& source, const SizeLimit& limit, Control& control,
                KeyPlaces places = KeyPlaces::dropped);
/// For a file that must be one object.
ObjectPtr read_json_object(const Source& source, const SizeLimit& limit, Control& control,
                           KeyPlaces places = KeyPlaces::dropped);

}  // namespace tsat::compiler
