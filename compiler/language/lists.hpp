#pragma once

#include "compiler/language/value.hpp"
#include "compiler/problem.hpp"

namespace tsat::compiler {

// Each throws a `Problem` past the limits on size and nesting.

ListPtr make_list(std::vector<Value> items, const SizeLimit& limit);
/// Both ends are included. It takes no room, however long it is.
ListPtr make_range(std::int64_t first, std::int64_t last);
ListPtr join_lists(const ListPtr& front, const ListPtr& back, const SizeLimit& limit);

/// Whether a value is or holds a formula, an array or a count.
bool has_variables(const Value& value);

}  // namespace tsat::compiler
