#pragma once

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// Throws `InputError` if the name is that of a workbook or of YAML, before the bytes puzzle
/// anyone.
void check_data_name(const std::string& name);

/// Whether the name is that of a CSV file.
bool is_table_name(const std::string& name);

/// The contents of a JSON or a CSV file. Throws `InputError`.
Value read_data(const SourcePtr& source, const SizeLimit& limit, Control& control);

}  // namespace tsat::compiler
