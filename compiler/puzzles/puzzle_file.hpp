#pragma once

#include <variant>

#include "compiler/program_builder.hpp"
#include "grammar/katu.hpp"
#include "grammar/laser.hpp"

namespace tsat::compiler {

enum class PuzzleKind : std::uint8_t { katu, laser };

/// The cases of a Katu or laser file, one after another.
class PuzzleFile {
 public:
  PuzzleFile(SourcePtr source, PuzzleKind kind);

  /// Adds the next case, read whole, to `builder`, or just reads it if that is null. False at the
  /// end.
  bool next_case(ProgramBuilder* builder);

 private:
  SourcePtr source_;
  std::variant<grammar::KatuReader, grammar::LaserReader> reader_;
  sources::Locator locator_;  // so that no case has to count lines from the top
  bool is_first_ = true;
};

/// Adds case `number`, counted from 1. It may be left out if the file has just one.
void add_puzzle(ProgramBuilder& builder, const SourcePtr& source, PuzzleKind kind,
                std::optional<std::size_t> number);

}  // namespace tsat::compiler
