#include "grammar/tsat/parser.hpp"

#include "grammar/tsat/rules.hpp"

namespace tsat::grammar {

Offset parse_statements(const Source& source, Offset offset, std::size_t count, Tree& tree,
                        std::vector<Diagnostic>& errors) {
  TreeBuilder builder(source, tree, errors);
  Input in = input_from(source, offset);
  rules::matches<rules::Separators>(in, builder);
  for (std::size_t done = 0; done < count && !in.empty(); ++done) {
    try {
      rules::matches<rules::Statement, rules::Separators>(in, builder);
    } catch (const TreeBuilder::GaveUp&) {
      in.bump_in_this_line(in.size());
      builder.keep_first(done);
    }
  }
  builder.finish();
  return builder.offset(in.current());
}

Tree parse_expression(const Source& source) {
  Tree tree;
  std::vector<Diagnostic> unused;
  TreeBuilder builder(source, tree, unused);
  Input in = input_from(source, 0);
  rules::matches<rules::LoneExpression>(in, builder);
  builder.finish();
  return tree;
}

}  // namespace tsat::grammar
