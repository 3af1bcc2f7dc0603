#pragma once

#include <algorithm>
#include <vector>

#include "grammar/tsat/syntax.hpp"
#include "grammar/tsat/syntax_errors.hpp"

namespace tsat::grammar {

/// The parser's state: it collects nodes as rules match, and knows which brackets are open.
class TreeBuilder {
 public:
  /// Where a node's children start.
  struct Mark {
    std::size_t pending;
    Offset begin;
  };

  /// Thrown by `recover` when there is no sense in going on.
  struct GaveUp : std::exception {};

  TreeBuilder(const Source& source, Tree& tree, std::vector<Diagnostic>& errors);

  Offset offset(const char* place) const { return static_cast<Offset>(place - text_); }
  void end_token(const char* place) { token_end_ = offset(place); }
  Offset token_end() const { return token_end_; }
  bool in_brackets() const { return !open_brackets_.empty(); }

  Mark mark(const char* place) const { return {pending_.size(), offset(place)}; }
  std::size_t count_since(Mark mark) const { return pending_.size() - mark.pending; }
  Node& last() { return pending_.back(); }
  /// Makes the nodes since `mark` the children of a new one.
  void close(Kind kind, Mark mark) {
    const auto first = static_cast<std::uint32_t>(tree_.nodes.size());
    const auto count = static_cast<std::uint32_t>(count_since(mark));
    for (const Node& node : std::span(pending_).subspan(mark.pending)) tree_.nodes.push_back(node);
    if (count == 0) pending_.emplace_back();
    pending_.erase(pending_.begin() + static_cast<std::ptrdiff_t>(mark.pending + 1),
                   pending_.end());
    last() = {kind, Operator::other, false, {mark.begin, token_end_}, first, count, 0};
  }
  /// The same for operands, refusing the operators that do not chain.
  void close_chain(Kind kind, Mark mark);

  /// A sum is no constraint, so the one in `minimize -x` is an objective. Returns the statement's
  /// kind.
  Kind take_aim_from_sum();

  void add_name(std::string_view match);
  void add_backticked_name(std::string_view match);
  void add_number(std::string_view match);
  void add_text(std::string_view match);

  void add_gap(std::string_view gap) {
    if (gap.size() > 1 || (gap.size() == 1 && gap.front() != ' ')) add_unusual_gap(gap);
  }

  void open_bracket(const char* place) { open_brackets_.push_back(offset(place)); }
  void close_bracket() { open_brackets_.pop_back(); }
  void descend(const char* place) {
    if (++depth_ > deepest_nesting) fail(Expected::less_nesting, place);
  }
  void ascend() { --depth_; }
  std::size_t depth() const { return depth_; }

  [[noreturn]] void fail(Expected expected, const char* place) const;
  /// Replaces the statement since `mark` with a broken one, and returns how many bytes it has.
  std::size_t recover(const InputError& error, Mark mark, std::size_t depth);
  /// Forgets all but the first top-level statements.
  void keep_first(std::size_t statements) { pending_.resize(statements); }
  void finish();

  struct Joiner {
    Kind level;
    Operator op;
  };
  Joiner last_operator{};

 private:
  void add_leaf(Kind kind, std::string_view match) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a place, not a string
    const Span span{offset(match.data()), offset(match.data() + match.size())};
    pending_.emplace_back() = {kind, Operator::other, false, span, 0, 0, 0};
  }
  void add_unusual_gap(std::string_view gap);
  void decode_last(std::string text);
  void require_utf8(std::string_view match) const;

  const Source& source_;
  const char* text_;
  Tree& tree_;
  std::vector<Diagnostic>& errors_;
  std::vector<Node> pending_;  // finished nodes that have no parent yet
  std::vector<Offset> open_brackets_;
  Offset token_end_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace tsat::grammar
