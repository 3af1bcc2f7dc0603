#include "compiler/language/value.hpp"

#include <array>
#include <bit>

#include "grammar/tsat/syntax.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {

// NOLINTBEGIN(misc-no-recursion): values nest no deeper than `grammar::deepest_nesting`

namespace {

bool identical_lists(const List& a, const List& b) {
  if (a.size() != b.size()) return false;
  if (a.size() > 0 && a.range_start() && b.range_start()) return a.range_start() == b.range_start();
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!identical(a.at(i), b.at(i))) return false;
  }
  return true;
}

bool identical_objects(const Object& a, const Object& b) {
  for (std::size_t i = 0; i < a.keys->size(); ++i) {
    const auto position = b.keys->find(a.keys->at(i));
    if (!position || !identical(a.values->at(i), b.values->at(*position))) return false;
  }
  return a.keys->size() == b.keys->size();
}

std::size_t mix(std::size_t bits) {
  bits *= 0x9E37'79B9'7F4A'7C15U;
  return bits ^ bits >> 29U;
}

class ValueWriter {
 public:
  ValueWriter(bool as_json, std::size_t most) : as_json_(as_json), most_(most) {}

  std::string run(const Value& value) {
    write(value);
    return abridged(text_, most_);
  }

 private:
  void write(const Value& value) {
    switch (type_of(value)) {
      case Type::null: text_ += "null"; break;
      case Type::integer: text_ += std::to_string(std::get<std::int64_t>(value)); break;
      case Type::boolean: text_ += std::get<Term>(value).is(true) ? "true" : "false"; break;
      case Type::string: write_string(std::get<TextPtr>(value)->bytes); break;
      case Type::list: write_list(*std::get<ListPtr>(value)); break;
      case Type::object:
        write_items("{}", std::get<ObjectPtr>(value)->keys.get(),
                    *std::get<ObjectPtr>(value)->values);
        break;
      case Type::odd_number: text_ += std::get<OddNumberPtr>(value)->spelling; break;
      case Type::array:
      case Type::sum:
      case Type::integer_variable:
      case Type::lookup:
      case Type::formula:
      case Type::string_variable: write_string(type_name(type_of(value)));
    }
  }

  void write_string(std::string_view bytes) {
    if (as_json_) {
      sources::append_json_string(text_, bytes);
    } else {
      text_ += grammar::spell_string(bytes);
    }
  }

  void write_list(const List& list) {
    if (as_json_ || !list.range_start() || list.size() == 0) {
      write_items("[]", nullptr, list);
      return;
    }
    write(list.at(0));
    text_ += "..";
    write(list.at(list.size() - 1));
  }

  void write_items(std::string_view brackets, const List* keys, const List& items) {
    text_ += brackets.front();
    for (std::size_t i = 0; i < items.size() && text_.size() <= most_; ++i) {
      if (i > 0) text_ += ", ";
      if (keys != nullptr) {
        write(keys->at(i));
        text_ += ": ";
      }
      write(items.at(i));
    }
    text_ += brackets.back();
  }

  bool as_json_;
  std::size_t most_;
  std::string text_;
};

}  // namespace

bool identical(const Value& a, const Value& b) {
  if (a.index() != b.index()) return false;
  switch (type_of(a)) {
    case Type::null: return true;
    case Type::integer: return std::get<std::int64_t>(a) == std::get<std::int64_t>(b);
    case Type::boolean: return std::get<Term>(a) == std::get<Term>(b);
    case Type::string: {
      const Text& x = *std::get<TextPtr>(a);
      const Text& y = *std::get<TextPtr>(b);
      return &x == &y || (x.hash == y.hash && x.bytes == y.bytes);
    }
    case Type::list: return identical_lists(*std::get<ListPtr>(a), *std::get<ListPtr>(b));
    case Type::object: return identical_objects(*std::get<ObjectPtr>(a), *std::get<ObjectPtr>(b));
    case Type::odd_number:
      return std::get<OddNumberPtr>(a)->spelling == std::get<OddNumberPtr>(b)->spelling;
    case Type::array:
    case Type::sum:
    case Type::integer_variable:
    case Type::lookup:
    case Type::formula:
    case Type::string_variable: break;
  }
  return false;
}

std::size_t hash_of(const Value& value) {
  if (const auto* const number = std::get_if<std::int64_t>(&value))
    return mix(static_cast<std::size_t>(*number));
  if (const auto* const text = std::get_if<TextPtr>(&value)) return (*text)->hash;
  std::size_t hash = value.index();
  if (const auto* const term = std::get_if<Term>(&value))
    return mix(hash + (term->is(true) ? 100 : 0));
  if (const auto* const list = std::get_if<ListPtr>(&value)) {
    constexpr std::size_t enough = 4096;  // a range may be far too long to go through
    for (std::size_t i = 0; i < std::min((*list)->size(), enough); ++i)
      hash = mix(hash + hash_of((*list)->at(i)));
  } else if (const auto* const object = std::get_if<ObjectPtr>(&value)) {
    for (std::size_t i = 0; i < (*object)->values->size(); ++i) {  // in any order
      hash += mix(hash_of((*object)->keys->at(i)) + hash_of((*object)->values->at(i)));
    }
  }
  return hash;
}

bool List::holds_at(std::size_t position, const Value& item) const {
  return identical(at(position), item);
}

std::optional<std::size_t> List::find(const Value& item) const {
  if (range_start_) {
    const auto* const number = std::get_if<std::int64_t>(&item);
    return number != nullptr ? find(*number) : std::nullopt;
  }
  if (size() <= most_to_scan) {
    for (std::size_t i = 0; i < size(); ++i) {
      if (holds_at(i, item)) return i;
    }
    return std::nullopt;
  }
  // A slot's spare bits hold more of the hash, so that other items are seldom looked at.
  const auto place_bits = static_cast<std::uint32_t>(std::bit_ceil(2 * size()) - 1);
  const auto mark_of = [&](std::size_t hash) {
    return static_cast<std::uint32_t>(hash >> 32U) & ~place_bits;
  };
  const auto slot_for = [&](const Value& sought, std::size_t hash) -> std::uint32_t& {
    for (std::size_t probe = hash;; ++probe) {
      std::uint32_t& slot = index_[probe & place_bits];
      if (slot == 0 ||
          ((slot & ~place_bits) == mark_of(hash) && holds_at((slot & place_bits) - 1, sought)))
        return slot;
    }
  };
  std::call_once(indexed_, [&] {
    index_.assign(std::size_t{place_bits} + 1, 0);
    for (std::size_t place = size(); place > 0; --place) {
      const Value each = at(place - 1);
      const std::size_t hash = hash_of(each);
      slot_for(each, hash) = mark_of(hash) | static_cast<std::uint32_t>(place);
    }
  });
  const std::uint32_t place = slot_for(item, hash_of(item)) & place_bits;
  return place == 0 ? std::nullopt : std::optional<std::size_t>(place - 1);
}

// NOLINTEND(misc-no-recursion)

std::optional<std::size_t> List::first_repeat() const {
  for (std::size_t i = 0; i < size() && !range_start_; ++i) {
    if (find(at(i)) != i) return i;
  }
  return std::nullopt;
}

Value make_string(std::string bytes, std::shared_ptr<const std::string> remark) {
  const std::size_t characters = sources::count_characters(bytes);
  const std::size_t hash = std::hash<std::string>()(bytes);
  Text text{std::move(bytes), characters, hash, {}, std::move(remark)};
  for (std::size_t byte = 0, passed = 0;
       characters > Text::stride && characters != text.bytes.size() && byte < text.bytes.size();
       ++byte) {
    if (sources::starts_character(text.bytes[byte]) && passed++ % Text::stride == 0)
      text.milestones.push_back(byte);
  }
  return std::make_shared<const Text>(std::move(text));
}

std::string_view type_name(Type type) {
  constexpr std::array names{"null",
                             "an integer",
                             "a boolean",
                             "a string",
                             "a list",
                             "an object",
                             "an array of variables",
                             "a sum of variables",
                             "a number",
                             "an integer variable",
                             "a value that depends on a variable",
                             "a formula",
                             "a string variable"};
  return names.at(index(type));
}

std::string source_text(const Value& value, std::size_t most) {
  if (const auto* const number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  return ValueWriter(false, most).run(value);
}

std::string plain_text(const Value& value, std::size_t most) {
  const auto* const text = std::get_if<TextPtr>(&value);
  return text != nullptr ? abridged((*text)->bytes, most) : source_text(value, most);
}

std::string brief_text(const Value& value) {
  constexpr std::size_t most = 40;
  const auto* const list = std::get_if<ListPtr>(&value);
  if (list != nullptr && ((*list)->shape().types & type_bit(Type::object)) != 0) return "[…]";
  const auto* const object = std::get_if<ObjectPtr>(&value);
  if (object == nullptr || (*object)->keys->size() == 0) return source_text(value, most);
  const Value first = (*object)->values->at(0);
  return '{' + source_text((*object)->keys->at(0), most) + ": " +
         (type_of(first) <= Type::string ? source_text(first, most) : "…") +
         ((*object)->keys->size() > 1 ? ", …}" : "}");
}

std::string json_text(const Value& value) { return ValueWriter(true, SIZE_MAX).run(value); }

}  // namespace tsat::compiler
