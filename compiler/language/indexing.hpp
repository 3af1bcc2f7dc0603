#pragma once

#include "compiler/names.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

// Looking inside values. Each throws an `UnplacedError` that says what would have been right.

/// The key that was likely meant, or else `introduction` and all of them.
std::string hint_for_key(const List& keys, const Value& key, std::string_view introduction);

/// `container[key]`, for a list, a string, an object or an array.
Value element_of(const Value& container, const Value& key, const Names& names);

/// What a loop runs over: a list's items, an object's keys, a string's characters, an array's
/// parts.
ListPtr items_of(const Value& value, const Names& names, const SizeLimit& limit);
std::size_t length_of(const Value& value, const Names& names);

/// The keys of a new array's dimension.
ListPtr dimension_keys(const Value& value, const SizeLimit& limit);
/// The values of a new domain, with integers in order.
ListPtr domain_values(const Value& value, const SizeLimit& limit);

/// The place of a key. A table's column also answers in another letter case, if no other does.
std::optional<std::size_t> find_key(const Object& object, const Value& key);

}  // namespace tsat::compiler
