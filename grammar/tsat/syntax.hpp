#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/core_types.hpp"

namespace tsat::grammar {

/// Brackets, blocks, prefixes and values may nest this deep, which bounds all recursion over them.
constexpr std::size_t deepest_nesting = 256;

/// Each comment lists a node's children. A run of one level's operators is one node, so that
/// long formulas make wide trees and not deep ones.
enum class Kind : std::uint8_t {
  number,
  truth,
  falsehood,
  null,
  name,
  text,           ///< a stretch of a string between its `{…}` parts
  string,         ///< texts and expressions
  list,           ///< items
  object,         ///< key, value, …
  comprehension,  ///< item, header
  group,          ///< the expression in parentheses
  call,           ///< name, arguments; a generator is a comprehension
  access,         ///< base, then subscripts and members
  subscript,      ///< indices
  member,         ///< name
  conditional,    ///< condition, value, …, and the value for `else`
  negation,       ///< operand
  minus,          ///< operand
  product,        ///< operands, and so on down to `implication`
  sum,
  range,
  comparison,
  conjunction,
  exclusive,
  disjunction,
  implication,

  header,      ///< bindings, then perhaps a condition
  binding,     ///< name or pattern, list
  pattern,     ///< names and patterns
  domain,      ///< the expression after a declaration's `in`
  parameters,  ///< names

  constraint,     ///< perhaps a label, expression
  wish,           ///< the same
  weighted_wish,  ///< the same, weight
  minimum,        ///< perhaps a label, expression
  maximum,        ///< the same
  variables,      ///< declarators, perhaps a domain
  declarator,     ///< name, dimensions
  let,            ///< name, perhaps parameters, value
  param,          ///< name, perhaps a domain, perhaps a value
  enumeration,    ///< name, members
  include,        ///< string
  show,           ///< shown items
  shown,          ///< name, perhaps a header, perhaps a value
  loop,           ///< header, block
  branch,         ///< condition, block, …, perhaps a block for `else`
  block,          ///< statements
  broken,         ///< a statement with a syntax error
};

enum class Operator : std::uint8_t {
  other,
  times,
  divide,
  remainder,
  plus,
  minus,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  in,
  not_in,
  implies,
  iff,
};

struct Node {
  Kind kind;
  Operator joiner;  ///< the operator before this node, if it is a later operand
  bool is_decoded;  ///< a name or text that differs from its source; `number` then indexes the
                    ///< tree's strings
  Span span;
  std::uint32_t first_child;
  std::uint32_t child_count;
  std::int64_t number;  ///< a number's value, or a plain name's hash
};

static_assert(sizeof(Node) == 32);

struct HashedName {
  explicit HashedName(std::string_view name)
      : HashedName(name, static_cast<std::uint32_t>(std::hash<std::string_view>()(name))) {}
  HashedName(std::string_view name, std::uint32_t its_hash) : text(name), hash(its_hash) {}

  std::string_view text;
  std::uint32_t hash;
};

/// The text of a span on one line, with a space in place of each of the gaps, which are in order.
std::string without_gaps(const Source& source, Span span, std::span<const Span> gaps);

/// Some top-level statements of a source. Siblings lie side by side in `nodes`.
struct Tree {
  const Source* source = nullptr;
  std::vector<Node> nodes;
  std::vector<std::string> strings;
  std::vector<Span> gaps;  ///< all that lies between tokens, but for single spaces
  std::size_t root_count = 0;

  std::span<const Node> roots() const { return std::span(nodes).last(root_count); }
  bool is_root(const Node& node) const { return position_of(node) >= nodes.size() - root_count; }
  std::span<const Node> children(const Node& node) const {
    return {nodes.data() + node.first_child, node.child_count};
  }
  const Node& child(const Node& node, std::size_t i = 0) const {
    return nodes[node.first_child + i];
  }
  const Node& last_child(const Node& node) const { return child(node, node.child_count - 1); }
  std::size_t position_of(const Node& node) const {
    return static_cast<std::size_t>(&node - nodes.data());
  }

  /// What a name or a text says.
  std::string_view text(const Node& node) const {
    return node.is_decoded ? strings[static_cast<std::size_t>(node.number)]
                           : source->text(node.span);
  }
  HashedName hashed(const Node& name) const {
    return name.is_decoded
               ? HashedName(text(name))
               : HashedName(source->text(name.span), static_cast<std::uint32_t>(name.number));
  }
  /// The source of a span on one line, without its comments.
  std::string spelling(Span span) const { return without_gaps(*source, span, gaps); }
};

constexpr auto keywords =
    std::to_array<std::string_view>({"and", "else", "enum", "false", "for", "if", "in", "let",
                                     "not", "null", "or", "param", "prefer", "true", "var", "xor"});

bool is_reserved(std::string_view word);
bool is_plain_name(std::string_view name);
/// A name as it has to be written: in backticks unless it is a plain one.
std::string spell_name(std::string_view name);
/// A string as it has to be written.
std::string spell_string(std::string_view text);

}  // namespace tsat::grammar
