#pragma once

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

// Each throws an `UnplacedError` past the limits on size and nesting.

/// Counts in an item, which has a shape of its own if it is a list or an object.
void add_to_shape(List::Shape& shape, Type type, const List::Shape* inner, const SizeLimit& limit);
ListPtr make_list(std::vector<Value> items, const SizeLimit& limit);
/// Both ends are included. It takes no room, however long it is.
ListPtr make_range(std::int64_t first, std::int64_t last);
/// Each constant once, in the order of their first places.
ListPtr without_repeats(const List& list, const SizeLimit& limit);
ListPtr join_lists(const ListPtr& front, const ListPtr& back, const SizeLimit& limit);

/// Whether a value is or holds anything but constants.
bool has_variables(const Value& value);

}  // namespace tsat::compiler
