#include "compiler/dimacs/variable_names.hpp"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "grammar/unicode.hpp"

namespace tsat::compiler {

std::map<std::uint32_t, std::string> choose_names(
    std::span<const grammar::DimacsItem::Name> comments, std::size_t variables,
    const Names& earlier) {
  std::map<std::uint32_t, std::string> named;
  tsl::robin_set<std::string_view> taken;
  tsl::robin_map<std::uint32_t, std::uint32_t>
      borrower;  // of each `xN` that another variable asks for
  for (const auto& comment : comments) {
    if (comment.variable == 0 || comment.variable > variables) continue;
    if (comment.name.find('`') != std::string_view::npos || !grammar::is_utf8(comment.name))
      continue;
    const auto variable = static_cast<std::uint32_t>(comment.variable);
    std::string name = grammar::to_nfc(comment.name);
    const auto symbol = earlier.find(name);
    if (named.contains(variable) || taken.contains(name) ||
        (symbol && symbol->kind != Symbol::Kind::variable))
      continue;
    if (const auto number = number_in_name(name); number && *number >= 1 && *number <= variables)
      borrower[*number] = variable;
    taken.insert(named.emplace_hint(named.end(), variable, std::move(name))->second);
  }

  // An unnamed variable needs its `xN` back, which leaves the borrower unnamed in turn.
  for (const auto& loan : borrower) {
    for (std::uint32_t owner = loan.first; !named.contains(owner) && borrower.contains(owner);) {
      owner = borrower.at(owner);
      if (named.erase(owner) == 0) break;
    }
  }
  return named;
}

}  // namespace tsat::compiler
