#pragma once

#include <tsl/robin_map.h>

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// Makes each string, and each short list or object, only once. Data repeats its keys, and often
/// much more. The items must be constants of this pool's making.
class ValuePool {
 public:
  explicit ValuePool(const SizeLimit& limit) : limit_(limit) {}

  Value string(std::string_view utf8);
  ListPtr list(std::span<const Value> items);
  ObjectPtr object(ListPtr keys, ListPtr values);

 private:
  /// Of two things with the same hash, it keeps the first.
  template <typename Pointer>
  using ByHash = tsl::robin_map<std::size_t, Pointer>;

  const SizeLimit& limit_;
  ByHash<TextPtr> strings_;
  ByHash<ListPtr> lists_;
  ByHash<ObjectPtr> objects_;
};

}  // namespace tsat::compiler
