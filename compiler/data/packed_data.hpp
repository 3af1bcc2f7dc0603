#pragma once

#include <span>

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// Nested data in a few flat arrays, in the order of its file. A `Value` takes ten times the room
/// of an item, so one is made only when it is asked for, and keeps the whole alive.
class PackedData : public std::enable_shared_from_this<PackedData> {
 public:
  enum class ContainerId : std::uint32_t {};
  /// Of the keys that some objects share.
  enum class KeysId : std::uint32_t {};
  /// Of a value that is kept as it is.
  enum class WholeId : std::uint32_t {};
  struct ShortText {
    std::uint32_t begin;
    std::uint32_t size;
  };
  using Item = std::variant<std::monostate, std::int64_t, bool, ShortText, ContainerId, WholeId>;

  /// Sets room aside for what a text of that size usually holds.
  explicit PackedData(std::size_t bytes);

  Item add_string(std::string_view nfc);
  /// It must be no list or object.
  Item add_whole(Value value);
  KeysId add_keys(ListPtr keys, std::vector<Span> places);
  /// An object, or with `none` for its keys a list.
  Item add_container(KeysId keys, std::span<const Item> items, const SizeLimit& limit);

  Value value_of(Item item) const;

 private:
  class View;
  struct Container {
    List::Shape shape() const { return {size, weight, depth, types}; }

    std::uint32_t first_item;
    std::uint32_t size;
    std::uint32_t weight;
    std::uint16_t depth;
    std::uint16_t types;
    KeysId keys;
    WholeId view;  ///< of a long list, whose index must outlast a use
  };

  std::string_view text_of(ShortText text) const { return {text_.data() + text.begin, text.size}; }
  Value container_value(const Container& container) const;

  Buffer<Item> items_;
  Buffer<Container> containers_;
  Buffer<char> text_;
  std::vector<Object> keys_;  // with no values
  std::vector<Value> whole_;
};

}  // namespace tsat::compiler
