#pragma once

#include "compiler/language/resolver.hpp"

namespace tsat::compiler {

/// A top-level `let` with parameters. It has a tree of its own, since no tree of its file is kept.
struct UserFunction {
  /// Reads the statement at `offset` again.
  UserFunction(const Source& source, Offset offset, const Names& names);

  const Node& let() const { return tree.roots().front(); }

  Tree tree;
  std::vector<Meaning> meanings;
  std::size_t slots;
};

}  // namespace tsat::compiler
