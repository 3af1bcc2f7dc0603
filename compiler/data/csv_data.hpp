#pragma once

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// A CSV file as a list of objects. It keeps the source, and makes each row when it is asked for.
/// Throws `InputError`.
ListPtr read_csv_rows(const SourcePtr& source, const SizeLimit& limit, Control& control);

}  // namespace tsat::compiler
