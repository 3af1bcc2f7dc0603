#pragma once

#include <string>
#include <string_view>

namespace tsat::compiler {

/// Finds the candidate that a mistyped word most likely meant.
class Suggestion {
 public:
  explicit Suggestion(std::string_view typed);

  /// `spelling` is how it is written, if that differs.
  void consider(std::string_view candidate, std::string_view spelling = {});
  /// Empty if no candidate came close.
  const std::string& best() const { return best_; }
  /// "did you mean `…`?", or `otherwise` if no candidate came close.
  std::string hint(std::string_view otherwise = {}) const;

 private:
  std::string typed_;  // in lower case
  std::string best_;
  std::size_t best_distance_;
};

}  // namespace tsat::compiler
