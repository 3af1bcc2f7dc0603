#include "compiler/language/indexing.hpp"

#include <fmt/format.h>

#include "compiler/language/lists.hpp"
#include "compiler/language/type_errors.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

std::size_t place_in(std::string_view what, std::size_t size, const Value& key) {
  const auto* const number = std::get_if<std::int64_t>(&key);
  if (number == nullptr)
    wrong_type(fmt::format("an integer as the index of a {}", what), key,
               type_of(key) == Type::string
                   ? "only objects have keys; an enum's member is written by its name alone"
                   : "");
  if (*number >= 0 && static_cast<std::size_t>(*number) < size)
    return static_cast<std::size_t>(*number);
  throw UnplacedError(fmt::format("index {} is outside this {}", *number, what),
                      size == 0 ? "it is empty" : fmt::format("its indices are 0..{}", size - 1));
}

Value item_of(const List& list, const Value& key) {
  if (type_of(key) == Type::string && list.shape().types == type_bit(Type::object))
    wrong_type(
        "an integer as the index of a list", key,
        fmt::format("for a whole column, write `[row[{}] for row in …]`", source_text(key, 40)));
  return list.at(place_in("list", list.size(), key));
}

Value character_of(const Text& text, std::size_t position) {
  if (text.characters == text.bytes.size()) return make_string(text.bytes.substr(position, 1));
  std::string_view rest = text.bytes;
  if (!text.milestones.empty()) rest.remove_prefix(text.milestones[position / Text::stride]);
  for (position %= Text::stride; position > 0; --position)
    rest.remove_prefix(sources::first_character(rest).size());
  return make_string(std::string(sources::first_character(rest)));
}

Value field_of(const Object& object, const Value& key) {
  if (type_of(key) != Type::string)
    wrong_type("a string as the key of an object", key, "\"{i}\" makes a string of i");
  if (const auto position = find_key(object, key)) return object.values->at(*position);
  if (object.values->shape().is_row) {
    throw UnplacedError(
        fmt::format("the row at {} has no column {}", object.values->place(), source_text(key, 40)),
        hint_for_key(*object.keys, key, "its columns are"));
  }
  throw UnplacedError(fmt::format("this object has no key {}", source_text(key, 40)),
                      hint_for_key(*object.keys, key, "its keys are"));
}

// The part of an array at one place in its next dimension: a smaller array, or a variable.
Value part_of(const Array& array, Slice slice, std::size_t position) {
  const Declared first = array.member(position * array.dimensions[slice.depth].stride, slice.first);
  if (slice.depth + 1 == array.dimensions.size()) return value_of(first);
  return Slice{slice.array, slice.depth + 1, first.first};
}

Value member_of(const Array& array, Slice slice, const Value& key) {
  const List& keys = *array.dimensions[slice.depth].keys;
  if (const auto position = keys.find(key)) return part_of(array, slice, *position);
  if (type_of(key) != Type::integer && type_of(key) != Type::string) {
    wrong_type("an integer or a string as an index", key,
               has_variables(key) ? "an index must be a constant" : "");
  }
  const std::string where =
      array.dimensions.size() == 1 ? "" : fmt::format(" in dimension {}", slice.depth + 1);
  throw UnplacedError(
      fmt::format("`{}` has no index {}{}", array.name, source_text(key, 40), where),
      hint_for_key(keys, key, "its indices are"));
}

const ListPtr& keys_or_items(const Value& value) {
  const auto* const object = std::get_if<ObjectPtr>(&value);
  return object != nullptr ? (*object)->keys : std::get<ListPtr>(value);
}

// They must be all integers or all strings, too.
void check_distinct(const List& keys, std::string_view what) {
  const unsigned types = keys.shape().types;
  for (std::size_t i = 0;
       i < keys.size() && types != type_bit(Type::integer) && types != type_bit(Type::string);
       ++i) {
    const Type type = type_of(keys.at(i));
    if (type != type_of(keys.at(0)) || (type != Type::integer && type != Type::string)) {
      wrong_type(
          fmt::format("all integers or all strings in a {}", what), keys.at(i),
          type == Type::object ? "list one field of each: `[row.name for row in rows]`" : "");
    }
  }
  if (const auto repeat = keys.first_repeat())
    throw UnplacedError(
        fmt::format("this {} has {} twice", what, source_text(keys.at(*repeat), 40)),
        "`unique(…)` leaves out repeats");
}

class Parts final : public List {
 public:
  Parts(const Array& array, Slice slice)
      : List({.size = array.dimensions[slice.depth].keys->size(), .has_variables = true}),
        array_(array),
        slice_(slice) {}
  Value at(std::size_t position) const override { return part_of(array_, slice_, position); }

 private:
  const Array& array_;
  Slice slice_;
};

}  // namespace

std::string hint_for_key(const List& keys, const Value& key, std::string_view introduction) {
  std::string all = fmt::format("{} {}", introduction, source_text(ListPtr(ListPtr(), &keys), 60));
  if (type_of(key) != Type::string) return all;
  if (const auto& remark = std::get<TextPtr>(key)->remark;
      remark && keys.shape().types == type_bit(Type::integer))
    return *remark;
  Suggestion suggestion(plain_text(key));
  for (std::size_t i = 0; i < keys.size() && !keys.range_start(); ++i)
    suggestion.consider(plain_text(keys.at(i)), source_text(keys.at(i)));
  return suggestion.hint(all);
}

Value element_of(const Value& container, const Value& key, const Names& names) {
  if (const auto* const list = std::get_if<ListPtr>(&container)) return item_of(**list, key);
  if (const auto* const slice = std::get_if<Slice>(&container))
    return member_of(names.array(slice->array), *slice, key);
  if (const auto* const object = std::get_if<ObjectPtr>(&container)) return field_of(**object, key);
  if (const auto* const text = std::get_if<TextPtr>(&container))
    return character_of(**text, place_in("string", (*text)->characters, key));
  if (type_of(container) == Type::formula || std::holds_alternative<Declared>(container))
    throw UnplacedError("this is one index too many",
                        "what comes before it is a single variable or formula");
  wrong_type("a list, a string, an object or an array to look into", container);
}

ListPtr items_of(const Value& value, const Names& names, const SizeLimit& limit) {
  if (const auto* const list = std::get_if<ListPtr>(&value)) return *list;
  if (const auto* const object = std::get_if<ObjectPtr>(&value)) return (*object)->keys;
  if (const auto* const slice = std::get_if<Slice>(&value))
    return std::make_shared<Parts>(names.array(slice->array), *slice);
  const auto* const text = std::get_if<TextPtr>(&value);
  if (text == nullptr)
    wrong_type("a list", value,
               type_of(value) == Type::integer ? "to count, write a range: `1..n`" : "");
  std::vector<Value> characters;
  for (std::string_view rest = (*text)->bytes; !rest.empty();
       rest.remove_prefix(sources::first_character(rest).size())) {
    characters.push_back(make_string(std::string(sources::first_character(rest))));
  }
  return make_list(std::move(characters), limit);
}

std::size_t length_of(const Value& value, const Names& names) {
  if (const auto* const text = std::get_if<TextPtr>(&value)) return (*text)->characters;
  if (type_of(value) == Type::integer) wrong_type("a list", value);
  return items_of(value, names, SizeLimit(SizeLimit::highest))->size();
}

std::optional<std::size_t> find_key(const Object& object, const Value& key) {
  auto found = object.keys->find(key);
  if (found || !object.values->shape().is_row || type_of(key) != Type::string) return found;
  const std::string wanted = sources::lower_case(plain_text(key));
  for (std::size_t column = 0; column < object.keys->size(); ++column) {
    if (sources::lower_case(plain_text(object.keys->at(column))) != wanted) continue;
    if (found) return std::nullopt;
    found = column;
  }
  return found;
}

ListPtr dimension_keys(const Value& value, const SizeLimit& limit) {
  if (type_of(value) != Type::list && type_of(value) != Type::object) {
    wrong_type("a range or a list as a dimension", value,
               type_of(value) == Type::integer
                   ? fmt::format("write `1..{}`", source_text(value))
                   : R"(a list has brackets of its own: `var x[["a", "b"]]`)");
  }
  const ListPtr& keys = keys_or_items(value);
  limit.check(0, keys->size(), "variables");
  check_distinct(*keys, "dimension");
  return keys;
}

ListPtr domain_values(const Value& value, const SizeLimit& limit) {
  if (type_of(value) != Type::list && type_of(value) != Type::object) {
    wrong_type(
        "a range, a list or an enum as a domain", value,
        type_of(value) == Type::integer ? fmt::format("write `0..{}`", source_text(value)) : "");
  }
  const ListPtr& values = keys_or_items(value);
  if (values->shape().types == type_bit(Type::boolean))
    throw UnplacedError("a variable is true or false unless it says otherwise",
                        "leave out the domain");
  check_distinct(*values, "domain");
  if (values->range_start() || values->shape().types != type_bit(Type::integer)) return values;
  std::vector<Value> rising;
  rising.reserve(values->size());
  for (std::size_t i = 0; i < values->size(); ++i) rising.push_back(values->at(i));
  std::ranges::sort(rising, {}, [](const Value& number) { return std::get<std::int64_t>(number); });
  return make_list(std::move(rising), limit);
}

}  // namespace tsat::compiler
