#include "api/inputs.hpp"

#include "compiler/data/data_file.hpp"
#include "compiler/dimacs/dimacs_input.hpp"
#include "compiler/features/feature_input.hpp"
#include "compiler/puzzles/puzzle_file.hpp"
#include "grammar/dimacs.hpp"
#include "grammar/features/feature_file.hpp"
#include "sources/load.hpp"

namespace tsat {

InputKind kind_of(const sources::Source& source, const InputOptions& options) {
  if (options.kind != InputKind::automatic) return options.kind;
  const std::string extension = sources::content_extension(source.name());
  if (extension == ".tsat") return InputKind::tsat;
  if (extension == ".katu") return InputKind::katu;
  if (extension == ".laser") return InputKind::laser;
  if (extension == ".uvl") return InputKind::uvl;
  if (extension == ".xml" || grammar::starts_with_tag(source)) return InputKind::featureide;
  const bool is_dimacs = extension == ".cnf" || extension == ".dimacs" ||
                         grammar::has_dimacs_header(source) ||
                         (options.relaxed && grammar::starts_with_dimacs_clause(source));
  return is_dimacs ? InputKind::dimacs : InputKind::tsat;
}

void add_foreign(compiler::ProgramBuilder& builder, const sources::SourcePtr& source,
                 InputKind kind, const InputOptions& options) {
  using compiler::FeatureFormat, compiler::PuzzleKind;
  if (kind == InputKind::dimacs) {
    compiler::add_dimacs(builder, source, options.relaxed);
  } else if (kind == InputKind::uvl || kind == InputKind::featureide) {
    compiler::add_feature_model(
        builder, source, kind == InputKind::uvl ? FeatureFormat::uvl : FeatureFormat::featureide);
  } else {
    compiler::add_puzzle(builder, source,
                         kind == InputKind::katu ? PuzzleKind::katu : PuzzleKind::laser,
                         options.puzzle_case);
  }
}

void check_is_model(const sources::Source& source) {
  if (compiler::is_table_name(source.name()) ||
      sources::content_extension(source.name()) == ".json")
    throw compiler::UnplacedError("this is data, and not a model", "write `let name = read(…)`");
}

}  // namespace tsat
