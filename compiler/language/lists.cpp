#include "compiler/language/lists.hpp"

#include <fmt/format.h>

#include "grammar/tsat/syntax.hpp"

namespace tsat::compiler {
namespace {

class Items final : public List {
 public:
  Items(Shape shape, std::vector<Value> items) : List(shape), items_(std::move(items)) {}
  Value at(std::size_t position) const override { return items_[position]; }

 private:
  bool holds_at(std::size_t position, const Value& item) const override {
    return identical(items_[position], item);
  }

  std::vector<Value> items_;
};

class Range final : public List {
 public:
  Range(std::int64_t first, std::size_t size)
      : List({.size = size, .types = size > 0 ? type_bit(Type::integer) : 0}, first),
        first_(first) {}
  Value at(std::size_t position) const override {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(first_) + position);
  }

 private:
  std::int64_t first_;
};

// Long lists are joined without copying, so that one that keeps doubling meets the limit at once.
class Joined final : public List {
 public:
  Joined(Shape shape, ListPtr front, ListPtr back)
      : List(shape),
        height_(1 + std::max(height_of(*front), height_of(*back))),
        front_(std::move(front)),
        back_(std::move(back)) {}

  static std::size_t height_of(const List& list) {
    const auto* const joined = dynamic_cast<const Joined*>(&list);
    return joined != nullptr ? joined->height_ : 0;
  }
  Value at(std::size_t position) const override {
    return position < front_->size() ? front_->at(position) : back_->at(position - front_->size());
  }

 private:
  std::size_t height_;
  ListPtr front_;
  ListPtr back_;
};

const List* inner_list(const Value& value) {
  if (const auto* const list = std::get_if<ListPtr>(&value)) return list->get();
  const auto* const object = std::get_if<ObjectPtr>(&value);
  return object != nullptr ? (*object)->values.get() : nullptr;
}

}  // namespace

bool has_variables(const Value& value) {
  if (const List* const inner = inner_list(value)) return inner->shape().has_variables;
  const Type type = type_of(value);
  return type >= Type::array && type != Type::odd_number;
}

void add_to_shape(List::Shape& shape, Type type, const List::Shape* inner, const SizeLimit& limit) {
  shape.types |= type_bit(type);
  if (inner == nullptr) return;
  limit.check(shape.weight, inner->weight, "list items");
  shape.weight += inner->weight;
  shape.depth = std::max(shape.depth, inner->depth + 1);
  if (shape.depth > grammar::deepest_nesting) {
    throw UnplacedError(
        fmt::format("this list is nested past the limit of {} deep", grammar::deepest_nesting), {},
        true);
  }
}

ListPtr make_list(std::vector<Value> items, const SizeLimit& limit) {
  List::Shape shape{.size = items.size()};
  limit.check(0, shape.weight, "list items");
  for (const Value& item : items) {
    const List* const inner = inner_list(item);
    add_to_shape(shape, type_of(item), inner != nullptr ? &inner->shape() : nullptr, limit);
    shape.has_variables = shape.has_variables || has_variables(item);
  }
  return std::make_shared<Items>(shape, std::move(items));
}

ListPtr make_range(std::int64_t first, std::int64_t last) {
  if (first == INT64_MIN && last == INT64_MAX)
    throw UnplacedError("the length of this range does not fit in 64 bits");
  return std::make_shared<Range>(
      first,
      last < first ? 0 : static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first) + 1);
}

ListPtr without_repeats(const List& list, const SizeLimit& limit) {
  std::vector<Value> items;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list.find(list.at(i)) == i) items.push_back(list.at(i));
  }
  return make_list(std::move(items), limit);
}

ListPtr join_lists(const ListPtr& front, const ListPtr& back, const SizeLimit& limit) {
  const List::Shape& a = front->shape();
  const List::Shape& b = back->shape();
  limit.check(a.weight, b.weight, "list items");
  const List::Shape shape{a.size + b.size, a.weight + b.weight, std::max(a.depth, b.depth),
                          a.types | b.types, a.has_variables || b.has_variables};
  constexpr std::size_t most_to_copy = 256;
  constexpr std::size_t greatest_height = 64;
  if (shape.size > most_to_copy &&
      std::max(Joined::height_of(*front), Joined::height_of(*back)) < greatest_height) {
    return std::make_shared<Joined>(shape, front, back);
  }
  std::vector<Value> items;
  items.reserve(shape.size);
  for (const List* const part : {front.get(), back.get()}) {
    for (std::size_t i = 0; i < part->size(); ++i) items.push_back(part->at(i));
  }
  return std::make_shared<Items>(shape, std::move(items));
}

}  // namespace tsat::compiler
