#include "compiler/suggestion.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

// Insertions, deletions, substitutions and swaps of neighbours; `bound` if there are that many.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t bound) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> rows(3 * width);
  const auto cell = [&](std::size_t i, std::size_t j) -> std::size_t& {
    return rows[i % 3 * width + j];
  };
  std::iota(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(width), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::size_t least = cell(i, 0) = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      cell(i, j) = std::min({cell(i - 1, j) + 1, cell(i, j - 1) + 1, cell(i - 1, j - 1) + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cell(i, j) = std::min(cell(i, j), cell(i - 2, j - 2) + 1);
      least = std::min(least, cell(i, j));
    }
    if (least >= bound) return bound;
  }
  return cell(a.size(), b.size());
}

}  // namespace

// A third of a word may be wrong, so a word of one or two letters matches only in another case.
Suggestion::Suggestion(std::string_view typed)
    : typed_(sources::lower_case(typed)),
      best_distance_(std::min<std::size_t>(typed.size() / 3, 4) + 1) {}

void Suggestion::consider(std::string_view candidate, std::string_view spelling) {
  constexpr std::size_t longest = 200;
  const auto [shorter, longer] = std::minmax({typed_.size(), candidate.size()});
  if (longer - shorter >= best_distance_ || longer > longest) return;
  const std::size_t distance =
      edit_distance(typed_, sources::lower_case(candidate), best_distance_);
  if (distance >= best_distance_) return;
  best_distance_ = distance;
  best_ = spelling.empty() ? candidate : spelling;
}

std::string Suggestion::hint(std::string_view otherwise) const {
  return best_.empty() ? std::string(otherwise) : "did you mean `" + best_ + "`?";
}

}  // namespace tsat::compiler
