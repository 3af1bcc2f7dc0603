#include "report/roll_call.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <set>

#include "report/exhibits.hpp"

namespace tsat::report {
namespace {

constexpr std::size_t most_in_full = 3;

std::optional<std::int64_t> integer_in(const std::string& text) {
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::to_string(number) == text ? std::optional(number) : std::nullopt;
}

// How many of the first items are consecutive integers.
std::size_t run_length(std::span<const std::string> items) {
  const auto first = integer_in(items.front());
  std::size_t length = 1;
  while (first && length < items.size() &&
         integer_in(items[length]) == runtime::Int128{*first} + length)
    ++length;
  return length;
}

}  // namespace

std::string listed(std::span<const std::string> items, std::size_t count, std::size_t width) {
  std::string text;
  std::size_t done = 0;
  while (done < items.size()) {
    const std::size_t run = run_length(items.subspan(done));
    const std::string item =
        run > 2 ? items[done] + ".." + items[done + run - 1] : abridged(items[done], width);
    if (done > 0 && done + 1 < count && display_width(text) + display_width(item) > width) break;
    text.append(done == 0 ? "" : ", ").append(item);
    done += run > 2 ? run : 1;
  }
  return done < count ? fmt::format("{} and {} more", text, grouped(count - done)) : text;
}

RollCall::Pieces& RollCall::add_member(std::pair<std::uint32_t, std::uint32_t> family) {
  is_one_family_ = is_one_family_ && family_.value_or(family) == family;
  family_ = family;
  return members_.emplace_back();
}

void RollCall::add(const Names& names, Declared variable) {
  const Names::Run& run = names.run_of(variable.first);
  if (run.kind != Names::Run::Kind::array) {
    add_member({UINT32_MAX, 0}) = {"", names.spell(variable, Quoting::where_needed), ""};
    return;
  }
  Pieces& pieces = add_member({index(run.first), 0});
  for (const compiler::Dimension& dimension : names.array(run).dimensions) {
    pieces.push_back(pieces.empty() ? compiler::spell_name(names.array(run).name) + '[' : ", ");
    pieces.push_back(compiler::plain_text(
        dimension.keys->at(position_along(dimension, run.offset_of(variable.first)))));
  }
  pieces.emplace_back("]");
}

void RollCall::add(const Origin& origin) {
  if (members_.size() < most_in_full && !origin.label && !origin.filled.empty())
    first_rules_.push_back(rule_text(origin));
  Pieces& pieces = add_member({origin.position.line, origin.position.column});
  if (origin.label) {
    std::size_t done = 0;
    for (const auto [begin, end] : origin.label_values) {
      pieces.push_back(origin.label->substr(done, begin - done));
      pieces.push_back(origin.label->substr(begin, end - begin));
      done = end;
    }
    pieces.push_back(origin.label->substr(done));
  } else {
    pieces.push_back(abridged(origin.text, 80));
  }
  // A label with nothing filled in does not say which pass it is either.
  for (std::size_t b = 0; origin.label_values.empty() && b < origin.bindings.size(); ++b) {
    pieces.back() += fmt::format("{}{} = ", b == 0 ? ", with " : ", ", origin.bindings[b].name);
    pieces.push_back(loop_value_text(origin.bindings[b].value));
    pieces.emplace_back();
  }
}

std::vector<std::string> RollCall::distinct(std::size_t blank) const {
  std::set<std::string_view> seen;
  std::vector<std::string> values;
  for (const Pieces& pieces : members_) {
    if (seen.insert(pieces[blank]).second) values.push_back(pieces[blank]);
  }
  if (std::ranges::all_of(values,
                          [](const std::string& value) { return integer_in(value).has_value(); }))
    std::ranges::sort(values, {}, integer_in);
  return values;
}

// Whether some blanks run through all their combinations, and the others, such as a number that
// goes with each, have so few values that they lose little as a list.
bool RollCall::is_every_combination() const {
  std::size_t combinations = 1;
  std::set<Pieces> so_far;
  std::vector<Pieces> keys(members_.size());
  for (std::size_t blank = 1; blank < members_.front().size(); blank += 2) {
    const std::size_t values = distinct(blank).size();
    std::vector<Pieces> longer = keys;
    for (std::size_t m = 0; m < members_.size(); ++m) longer[m].push_back(members_[m][blank]);
    const std::size_t found = std::set(longer.begin(), longer.end()).size();
    if (found == combinations * values) {
      keys = std::move(longer);
      combinations = found;
    } else if (found > combinations || 2 * values > members_.size()) {
      return false;
    }
  }
  return true;
}

std::string RollCall::text(std::size_t count, std::size_t width) const {
  const auto alone = [&](const Pieces& pieces) {
    return abridged(fmt::to_string(fmt::join(pieces, "")), 2 * width);
  };
  if (count == first_rules_.size())
    return abridged(fmt::to_string(fmt::join(first_rules_, "; ")), 2 * width * count);
  const bool is_whole = is_one_family_ && count == members_.size();
  const bool is_product = is_whole && is_every_combination();
  if (!is_product && count <= most_in_full) {
    std::string text;
    for (const Pieces& pieces : members_)
      text.append(text.empty() ? "" : "; ").append(alone(pieces));
    return text;
  }
  if (!is_whole)
    return fmt::format("{}, and {} more like it", alone(members_.front()), grouped(count - 1));
  std::string text = is_product ? "" : "some of ";
  for (std::size_t p = 0; p < members_.front().size(); ++p) {
    const std::vector<std::string> values = distinct(p);
    text += values.size() > 1 ? '{' + listed(values, values.size(), width) + '}'
                              : abridged(values.front(), 2 * width);
  }
  return text;
}

}  // namespace tsat::report
