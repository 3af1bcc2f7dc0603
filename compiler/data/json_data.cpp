#include "compiler/data/json_data.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <cfenv>
#include <charconv>
#include <nlohmann/json.hpp>

#include "compiler/data/packed_data.hpp"
#include "compiler/language/lists.hpp"
#include "grammar/tsat/syntax.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

// The integer that `3.0` or `1e3` spells. It goes by the digits, which a double would round.
std::optional<std::int64_t> whole_number(std::string_view spelling) {
  const std::size_t mark = std::min(spelling.find_first_of("eE"), spelling.size());
  std::string digits(spelling.substr(0, mark));
  std::int64_t exponent = 0;
  if (mark < spelling.size()) {
    const char* const first = spelling.data() + mark + (spelling[mark + 1] == '+' ? 2 : 1);
    std::int32_t written = 0;
    if (std::from_chars(first, spelling.data() + spelling.size(), written).ec != std::errc())
      return std::nullopt;
    exponent = written;
  }
  if (const std::size_t point = digits.find_first_not_of("-0123456789");
      point != std::string::npos) {
    exponent -= static_cast<std::int64_t>(digits.size() - point - 1);
    digits.erase(point, 1);
  }
  if (digits.find_first_not_of("-0") == std::string::npos) return 0;
  for (; exponent < 0 && digits.back() == '0'; ++exponent) digits.pop_back();
  if (exponent < 0 || exponent > 400) return std::nullopt;
  digits.append(static_cast<std::size_t>(exponent), '0');
  std::int64_t number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
    return std::nullopt;
  return number;
}

// nlohmann rejects a number such as `1e999`, which rounds to infinity. While one of these lives it
// rounds to the largest double instead, and the reader goes by its digits anyway.
class RoundingTowardZero {
 public:
  RoundingTowardZero() { std::fesetround(FE_TOWARDZERO); }
  RoundingTowardZero(const RoundingTowardZero&) = delete;
  RoundingTowardZero& operator=(const RoundingTowardZero&) = delete;
  ~RoundingTowardZero() { std::fesetround(before_); }

 private:
  int before_ = std::fegetround();
};

/// Says how far the parser has read, which nlohmann does not.
struct TrackingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *place; }
  TrackingIterator& operator++() {
    *furthest = ++place;
    return *this;
  }
  bool operator==(const TrackingIterator& other) const { return place == other.place; }

  const char* place;
  const char** furthest;
};

const std::string& normalised(std::string& text) {
  if (!sources::is_ascii(text)) text = sources::to_nfc(text);
  return text;
}

// nlohmann's own tree would sort keys, hide repeated ones and round fractions.
class Reader final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Reader(const Source& source, const SizeLimit& limit, Control& control, KeyPlaces places)
      : source_(source), limit_(limit), control_(control), places_(places) {}

  void run() {
    const RoundingTowardZero rounding;
    const char* const text = source_.text().data();
    nlohmann::json::sax_parse(TrackingIterator{text, &furthest_},
                              TrackingIterator{text + source_.size(), &furthest_}, this);
  }

  Value root() const { return data_->value_of(items_.front()); }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override {
    return value <= INT64_MAX ? add(static_cast<std::int64_t>(value))
                              : number_float(0, std::to_string(value));
  }
  bool number_float(number_float_t /*rounded*/, const string_t& spelling) override {
    if (const auto number = whole_number(spelling)) return add(*number);
    const std::string complaint = fmt::format("{} in {} is {}, which is not a 64-bit integer",
                                              path(), source_.name(), abridged(spelling));
    return add(data_->add_whole(std::make_shared<const OddNumber>(OddNumber{spelling, complaint})));
  }
  bool string(string_t& text) override { return add(data_->add_string(normalised(text))); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool key(string_t& text) override {
    const auto [known, is_new] =
        name_numbers_.try_emplace(normalised(text), static_cast<char32_t>(names_.size()));
    if (is_new) names_.push_back(make_string(text));
    keys_.push_back(known->second);
    if (places_ == KeyPlaces::kept) open_.back().places.push_back(last_string());
    return true;
  }

  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return add_container(close(), none<KeysId>); }
  bool end_object() override {
    Container object = close();
    key_list_.assign(keys_, object.first_key);
    const auto known = key_lists_.find(key_list_);
    if (known != key_lists_.end()) return add_container(object, known->second);
    const KeysId keys = data_->add_keys(keys_of(object), std::move(object.places));
    if (places_ == KeyPlaces::dropped) key_lists_.emplace(key_list_, keys);
    return add_container(object, keys);
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // "[json.exception…] parse error at line 1, column 2: syntax error while parsing X - REASON;
    // last read: …"
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
    const auto offset = static_cast<Offset>(std::min<std::size_t>(bytes_read - 1, source_.size()));
    throw InputError(
        error_at(source_, {offset, std::min(offset + 1, source_.size())},
                 fmt::format("this is not JSON: {}",
                             abridged(reason.substr(0, reason.find("; last read")), 120)),
                 "JSON has double quotes, no comments, and no comma after the last item")
            .as(ErrorKind::syntax));
  }

 private:
  using Item = PackedData::Item;
  using KeysId = PackedData::KeysId;

  struct Container {
    std::size_t first_item;
    std::size_t first_key;
    std::vector<Span> places{};
  };

  // A quote inside a string has a backslash before it, and the opening one never has.
  Span last_string() const {
    const std::string_view text = source_.text();
    const auto end = static_cast<Offset>(furthest_ - text.data());
    Offset begin = end - 2;
    while (text[begin] != '"' || text[begin - 1] == '\\') begin -= 1;
    return {begin, end};
  }

  bool add(Item item) {
    control_.tick();
    items_.push_back(item);
    return true;
  }

  bool add_container(const Container& closed, KeysId keys) {
    const Item item =
        data_->add_container(keys, std::span(items_).subspan(closed.first_item), limit_);
    items_.resize(closed.first_item);
    keys_.resize(closed.first_key);
    return add(item);
  }

  bool open() {
    if (open_.size() == grammar::deepest_nesting) {
      throw UnplacedError(
          fmt::format("{} is nested past the limit of {} deep", path(), grammar::deepest_nesting));
    }
    open_.push_back({items_.size(), keys_.size()});
    return true;
  }

  Container close() {
    Container container = std::move(open_.back());
    open_.pop_back();
    return container;
  }

  ListPtr keys_of(const Container& closed) const {
    std::vector<Value> keys;
    keys.reserve(keys_.size() - closed.first_key);
    for (std::size_t k = closed.first_key; k < keys_.size(); ++k) keys.push_back(names_[keys_[k]]);
    ListPtr list = make_list(std::move(keys), limit_);
    if (const auto repeat = list->first_repeat()) {
      throw UnplacedError(fmt::format("the key {} is repeated in {}",
                                      source_text(list->at(*repeat), 40), path_to(closed)),
                          "keep one of them");
    }
    return list;
  }

  // Of the value that is being read: `$.talks[3].length`.
  std::string path() const { return path_to({items_.size(), keys_.size()}); }
  std::string path_to(const Container& innermost) const {
    std::string text = "$";
    for (std::size_t depth = 0; depth < open_.size(); ++depth) {
      const Container& outer = open_[depth];
      const Container& inner = depth + 1 < open_.size() ? open_[depth + 1] : innermost;
      text += inner.first_key == outer.first_key
                  ? fmt::format("[{}]", inner.first_item - outer.first_item)
                  : "." + grammar::spell_name(plain_text(names_[keys_[inner.first_key - 1]]));
    }
    return abridged(text, 120);
  }

  const Source& source_;
  const SizeLimit& limit_;
  Control& control_;
  KeyPlaces places_;
  const char* furthest_ = nullptr;
  std::shared_ptr<PackedData> data_ = std::make_shared<PackedData>(source_.size());
  std::vector<Container> open_;
  Buffer<Item> items_;   // of all that are open, one after another
  std::u32string keys_;  // the same, as places in `names_`
  // Data repeats its keys, and whole lists of them.
  std::vector<Value> names_;
  tsl::robin_map<std::string, char32_t> name_numbers_;
  tsl::robin_map<std::u32string, KeysId> key_lists_;
  std::u32string key_list_;  // of one object
};

}  // namespace

Value read_json(const Source& source, const SizeLimit& limit, Control& control, KeyPlaces places) {
  Reader reader(source, limit, control, places);
  try {
    reader.run();
  } catch (const UnplacedError& error) {
    throw InputError(file_error(source.name(), error.message, error.hint));
  }
  return reader.root();
}

ObjectPtr read_json_object(const Source& source, const SizeLimit& limit, Control& control,
                           KeyPlaces places) {
  const Value root = read_json(source, limit, control, places);
  if (const auto* const object = std::get_if<ObjectPtr>(&root)) return *object;
  throw InputError(file_error(
      source.name(), fmt::format("expected one JSON object, found {}", type_name(type_of(root))),
      fmt::format(R"(give each value a name, as in {{"name": …}}, or name the whole: `{}`)",
                  option("Builder::add_data_file", {"NAME=" + source.name()}))));
}

}  // namespace tsat::compiler
