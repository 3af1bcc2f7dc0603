#pragma once

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

// Each throws an `UnplacedError` past the limits on size and nesting.

ListPtr make_list(std::vector<Value> items, const SizeLimit& limit);
inline std::size_t range_length(std::int64_t first, std::int64_t last) {
  if (first == INT64_MIN && last == INT64_MAX)
    throw UnplacedError("the length of this range does not fit in 64 bits");
  return last < first ? 0
                      : static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first) + 1;
}
/// Both ends are included. It takes no room, however long it is.
ListPtr make_range(std::int64_t first, std::int64_t last);
/// Each constant once, in the order of their first places.
ListPtr without_repeats(const List& list, const SizeLimit& limit);
ListPtr join_lists(const ListPtr& front, const ListPtr& back, const SizeLimit& limit);

/// Whether a value is or holds a formula, an array or a count.
bool has_variables(const Value& value);

}  // namespace tsat::compiler
