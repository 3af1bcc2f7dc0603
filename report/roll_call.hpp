#pragma once

#include "report/explanation.hpp"

namespace tsat::report {

/// Says many constraints in one line: "{ann, bob, cat} is not overworked".
class RollCall {
 public:
  /// `origin` must have its words.
  void add(const Origin& origin);
  void add(const Names& names, Declared variable);
  /// They are the first of `count`. Lists are cut at about `width` characters.
  std::string text(std::size_t count, std::size_t width) const;

 private:
  /// The texts that are the same for all, and between them those that were filled in.
  using Pieces = std::vector<std::string>;

  Pieces& add_member(std::pair<std::uint32_t, std::uint32_t> family);
  std::vector<std::string> distinct(std::size_t blank) const;
  bool is_every_combination() const;

  std::vector<Pieces> members_;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> family_;  // their statement or their array
  bool is_one_family_ = true;
  std::vector<std::string> first_rules_;  // filled in, which reads best when they are few
};

/// "a, b, c, and 12 more", with runs of integers as ranges.
std::string listed(std::span<const std::string> items, std::size_t count, std::size_t width);

}  // namespace tsat::report
