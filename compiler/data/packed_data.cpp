#include "compiler/data/packed_data.hpp"

#include "compiler/language/lists.hpp"

namespace tsat::compiler {

class PackedData::View final : public List {
 public:
  /// With no `owner`, the data owns the view.
  View(const PackedData& data, const Container& container, std::shared_ptr<const PackedData> owner)
      : List(container.shape()),
        data_(data),
        first_(container.first_item),
        owner_(std::move(owner)) {}

  Value at(std::size_t position) const override {
    return data_.value_of(data_.items_[first_ + position]);
  }

 private:
  bool holds_at(std::size_t position, const Value& item) const override {
    const auto* const own = std::get_if<ShortText>(&data_.items_[first_ + position]);
    const auto* const sought = std::get_if<TextPtr>(&item);
    return own != nullptr && sought != nullptr ? data_.text_of(*own) == (*sought)->bytes
                                               : List::holds_at(position, item);
  }

  const PackedData& data_;
  std::size_t first_;
  std::shared_ptr<const PackedData> owner_;
};

// Room that is never touched costs nothing, while each move copies all.
PackedData::PackedData(std::size_t bytes) {
  items_.reserve(bytes / 8);
  containers_.reserve(bytes / 16);
  text_.reserve(bytes);
}

PackedData::Item PackedData::add_string(std::string_view nfc) {
  constexpr std::size_t longest_short = 256;
  if (nfc.size() > longest_short || text_.size() > UINT32_MAX)
    return add_whole(make_string(std::string(nfc)));
  const std::size_t begin = text_.size();
  text_.resize(begin + nfc.size());
  nfc.copy(text_.data() + begin, nfc.size());
  return ShortText{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(nfc.size())};
}

PackedData::Item PackedData::add_whole(Value value) {
  whole_.push_back(std::move(value));
  return id_at<WholeId>(whole_.size() - 1);
}

PackedData::KeysId PackedData::add_keys(ListPtr keys, std::vector<Span> places) {
  keys_.push_back({std::move(keys), nullptr, std::move(places)});
  return id_at<KeysId>(keys_.size() - 1);
}

PackedData::Item PackedData::add_container(KeysId keys, std::span<const Item> items,
                                           const SizeLimit& limit) {
  List::Shape shape{.size = items.size()};
  limit.check(0, shape.weight, "list items");
  for (const Item& item : items) {
    if (const auto* const id = std::get_if<ContainerId>(&item)) {
      const Container& inner = containers_[index(*id)];
      const List::Shape its = inner.shape();
      add_to_shape(shape, inner.keys == none<KeysId> ? Type::list : Type::object, &its, limit);
    } else {
      const bool is_text = std::holds_alternative<ShortText>(item);
      add_to_shape(shape, is_text ? Type::string : type_of(value_of(item)), nullptr, limit);
    }
  }
  Container& container = containers_.emplace_back() = {static_cast<std::uint32_t>(items_.size()),
                                                       static_cast<std::uint32_t>(shape.size),
                                                       static_cast<std::uint32_t>(shape.weight),
                                                       static_cast<std::uint16_t>(shape.depth),
                                                       static_cast<std::uint16_t>(shape.types),
                                                       keys,
                                                       none<WholeId>};
  items_.insert(items_.end(), items.begin(), items.end());
  if (keys == none<KeysId> && items.size() > List::most_to_scan) {
    container.view = id_at<WholeId>(whole_.size());
    whole_.emplace_back(std::make_shared<const View>(*this, container, nullptr));
  }
  return id_at<ContainerId>(containers_.size() - 1);
}

Value PackedData::value_of(Item item) const {
  if (const auto* const number = std::get_if<std::int64_t>(&item)) return *number;
  if (const auto* const truth = std::get_if<bool>(&item)) return Term::constant(*truth);
  if (const auto* const text = std::get_if<ShortText>(&item))
    return make_string(std::string(text_of(*text)));
  if (const auto* const id = std::get_if<ContainerId>(&item))
    return container_value(containers_[index(*id)]);
  const auto* const id = std::get_if<WholeId>(&item);
  return id != nullptr ? whole_[index(*id)] : Value();
}

Value PackedData::container_value(const Container& container) const {
  if (container.view != none<WholeId>)
    return ListPtr(shared_from_this(), std::get<ListPtr>(whole_[index(container.view)]).get());
  ListPtr items = std::make_shared<const View>(*this, container, shared_from_this());
  if (container.keys == none<KeysId>) return items;
  const Object& shared = keys_[index(container.keys)];
  return std::make_shared<const Object>(Object{shared.keys, std::move(items), shared.places});
}

}  // namespace tsat::compiler
