#include "compiler/dimacs/variable_names.hpp"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

using Comment = grammar::DimacsComments::Name;

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t"));
}
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// Kconfig's exporters follow a name with its type, and perhaps a default: `SIZE nonbool 300`.
std::string_view without_kconfig_type(std::string_view text) {
  const std::string_view name = first_word(text);
  const std::string_view type = first_word(text.substr(std::min(text.size(), name.size() + 1)));
  const bool is_type = type == "bool" || type == "tristate" || type == "nonbool" ||
                       type.ends_with("_bool") || type.ends_with("_nonbool");
  return is_type ? name : text;
}

// "c 3 variables, 1 clause", which is prose even amid a list of names.
bool counts_the_formula(std::string_view text) {
  std::string_view noun = text.substr(0, text.find_first_of(" \t,;:."));
  if (noun.ends_with('s')) noun.remove_suffix(1);
  if (noun.size() > std::string_view("variable").size()) return false;
  const std::string lower = sources::lower_case(noun);
  const bool has_more_numbers = text.find_first_of("0123456789") != std::string_view::npos;
  return (lower == "var" || lower == "variable" || lower == "clause") &&
         (lower == noun || has_more_numbers);
}

// "Wifi", "Credit Card" and "x[1, 2]", but not "pigeons" or "solution is expected".
bool reads_as_name(std::string_view text) {
  if (first_word(text) == text)
    return !(std::ranges::all_of(text, is_lower) && text.ends_with('s'));
  return text.ends_with(']') ||
         (!is_lower(text.front()) && text.find_first_of(",;:=") == std::string_view::npos);
}

/// Tells names from prose. Real writers name all the variables, or all but the helpers, so whatever
/// is part of such a list is a name, and only a stray comment has to look like one.
class NameList {
 public:
  NameList(std::span<const Comment> comments, const NumberedVariables& variables)
      : shown_(variables.count - variables.hidden.size()) {
    for (const Comment& comment : comments) {
      if (!counts_the_formula(comment.text)) numbers_.insert(comment.variable);
    }
    while (numbers_.contains(head_ + 1)) ++head_;
    for (tail_ = shown_ + 1; numbers_.contains(tail_ - 1);) --tail_;
  }

  bool is_name(const Comment& comment) const {
    if (!comment.may_be_prose) return true;
    if (counts_the_formula(comment.text)) return fills_last_gap(comment);
    const bool is_listed =
        (comment.variable <= head_ && head_ >= std::min<std::size_t>(2, shown_)) ||
        (comment.variable >= tail_ && tail_ < shown_ && numbers_.size() > 2);
    return is_listed || reads_as_name(comment.text);
  }

 private:
  // A variable may be called "variables".
  bool fills_last_gap(const Comment& comment) const {
    return first_word(comment.text) == comment.text && !numbers_.contains(comment.variable) &&
           head_ + 1 == comment.variable && (head_ > 0 || numbers_.contains(2));
  }

  std::size_t shown_;
  tsl::robin_set<std::uint64_t> numbers_;
  std::uint64_t head_ = 0;  // every number up to this has a comment
  std::uint64_t tail_ = 0;  // and every shown one from this on
};

// An unnamed variable needs its `xN` back, which leaves the borrower unnamed in turn.
void return_loans(NumberedVariables::NamesByNumber& named, std::size_t variables) {
  tsl::robin_map<std::uint32_t, std::uint32_t> borrower;
  for (const auto& [variable, name] : named) {
    if (const auto number = number_in_name(name); number && *number >= 1 && *number <= variables)
      borrower[*number] = variable;
  }
  for (const auto& loan : borrower) {
    for (std::uint32_t owner = loan.first; !named.contains(owner) && borrower.contains(owner);) {
      owner = borrower.at(owner);
      if (named.erase(owner) == 0) break;
    }
  }
}

}  // namespace

std::vector<std::uint32_t> hidden_variables(const grammar::DimacsComments& comments,
                                            std::size_t variables) {
  std::vector<std::uint32_t> hidden;
  if (comments.shown.empty() && comments.first_helper > variables) return hidden;
  std::vector<bool> is_shown(variables + 1, comments.shown.empty());
  for (const std::uint64_t number : comments.shown) {
    if (number <= variables) is_shown[number] = true;
  }
  for (std::uint32_t number = 1; number <= variables; ++number) {
    if (!is_shown[number] || number >= comments.first_helper) hidden.push_back(number);
  }
  return hidden;
}

NumberedVariables::NamesByNumber choose_names(const grammar::DimacsComments& comments,
                                              const NumberedVariables& variables,
                                              const Names& earlier) {
  std::vector<Comment> candidates;
  for (Comment comment : comments.names) {
    comment.text = without_kconfig_type(comment.text);
    if (comment.variable != 0 && comment.variable <= variables.count) candidates.push_back(comment);
  }
  const NameList list(candidates, variables);

  NumberedVariables::NamesByNumber named;
  tsl::robin_set<std::string_view> taken;
  for (const Comment& comment : candidates) {
    if (!list.is_name(comment) || comment.text.find('`') != std::string_view::npos ||
        !sources::is_utf8(comment.text))
      continue;
    const auto variable = static_cast<std::uint32_t>(comment.variable);
    std::string name = sources::to_nfc(comment.text);
    const auto symbol = earlier.find(name);
    if (named.contains(variable) || taken.contains(name) ||
        (symbol && symbol->kind != Symbol::Kind::variable))
      continue;
    taken.insert(named.emplace_hint(named.end(), variable, std::move(name))->second);
  }
  return_loans(named, variables.count);
  return named;
}

}  // namespace tsat::compiler
