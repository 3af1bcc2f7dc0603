#include "compiler/language/user_function.hpp"

#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {

UserFunction::UserFunction(const Source& source, Offset offset, const Names& names) {
  std::vector<Diagnostic> none_expected;
  grammar::parse_statements(source, offset, 1, tree, none_expected);
  Resolver resolver(names, nullptr);
  resolver.begin(tree);
  resolver.resolve(let());
  meanings.assign(resolver.meanings(), resolver.meanings() + tree.nodes.size());
  slots = resolver.slots();
}

}  // namespace tsat::compiler
