// Single lines of UVL. These throw `InputError` at the first thing that is wrong.
#pragma once

#include "grammar/features/feature_file.hpp"

namespace tsat::grammar::uvl {

/// What a line is, which follows from the one that it is indented under.
enum class LineKind : std::uint8_t { section, level, import, feature, group, constraint, nothing };

struct ReadLine {
  Offset next = 0;                     ///< where the following line starts
  LineKind inner = LineKind::nothing;  ///< of the lines under it
  FeatureGroup group{};                ///< if it is one
};

/// Returns where the next token or the end of the line is.
Offset skip_gap(const Source& source, Offset offset);

/// Adds to `file` what the line says whose first token is at `offset`.
ReadLine read_line(const Source& source, Offset offset, LineKind kind, FeatureFile& file);

}  // namespace tsat::grammar::uvl
