#include "compiler/data/value_pool.hpp"

#include "compiler/language/lists.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

// What is pooled is told apart by its address.
std::size_t identity_of(const Value& value) {
  return std::visit(
      [&](const auto& each) -> std::size_t {
        if constexpr (requires { each.get(); }) {
          return reinterpret_cast<std::uintptr_t>(each.get());
        } else {
          return hash_of(value);
        }
      },
      value);
}

std::size_t combined(std::size_t hash, std::size_t more) {
  return hash_of(static_cast<std::int64_t>(hash * 31 + more));
}

bool is_same(const Value& a, const Value& b) {
  const bool is_plain = type_of(a) <= Type::boolean;
  return is_plain ? identical(a, b) : a.index() == b.index() && identity_of(a) == identity_of(b);
}

}  // namespace

Value ValuePool::string(std::string_view utf8) {
  TextPtr& known = strings_[std::hash<std::string_view>()(utf8)];
  if (known && known->bytes == utf8) return known;
  Value made = make_string(sources::to_nfc(utf8));
  if (!known) known = std::get<TextPtr>(made);
  return made;
}

ListPtr ValuePool::list(std::span<const Value> items) {
  constexpr std::size_t longest = 32;
  if (items.size() > longest) return make_list({items.begin(), items.end()}, limit_);
  std::size_t hash = items.size();
  for (const Value& item : items) hash = combined(hash, identity_of(item));
  ListPtr& known = lists_[hash];
  bool is_known = known && known->size() == items.size();
  for (std::size_t i = 0; is_known && i < items.size(); ++i)
    is_known = is_same(known->at(i), items[i]);
  if (is_known) return known;
  ListPtr made = make_list({items.begin(), items.end()}, limit_);
  if (!known) known = made;
  return made;
}

ObjectPtr ValuePool::object(ListPtr keys, ListPtr values) {
  ObjectPtr& known = objects_[combined(identity_of(keys), identity_of(values))];
  if (known && known->keys == keys && known->values == values) return known;
  auto made = std::make_shared<const Object>(Object{std::move(keys), std::move(values)});
  if (!known) known = made;
  return made;
}

}  // namespace tsat::compiler
