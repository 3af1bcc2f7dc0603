#include "compiler/puzzles/puzzle_file.hpp"

#include <fmt/format.h>

#include "compiler/puzzles/katu_input.hpp"
#include "compiler/puzzles/laser_input.hpp"

namespace tsat::compiler {

PuzzleFile::PuzzleFile(SourcePtr source, PuzzleKind kind)
    : source_(std::move(source)), reader_(grammar::KatuReader(*source_, 0)), locator_(*source_) {
  if (kind == PuzzleKind::laser) reader_.emplace<grammar::LaserReader>(*source_);
}

bool PuzzleFile::next_case(ProgramBuilder* builder) {
  if (auto* const laser = std::get_if<grammar::LaserReader>(&reader_)) {
    auto grid = laser->read_case();
    if (!grid) return false;
    const Position start = locator_.locate(grid->rows.front());
    if (builder != nullptr) add_laser_case(*builder, source_, std::move(*grid), start);
    return true;
  }
  auto& katu = std::get<grammar::KatuReader>(reader_);
  const auto header = katu.read_header();
  if (!header && is_first_)
    throw InputError(file_error(source_->name(), "there is no case in this file"));
  if (!header) return false;
  is_first_ = false;
  if (builder != nullptr) {
    add_katu_case(*builder, source_, katu, *header, locator_.locate(header->span.begin));
  } else {
    for (std::uint64_t done = 0; done < header->equations; ++done)
      katu.read_equation(*header, done);
  }
  return true;
}

void add_puzzle(ProgramBuilder& builder, const SourcePtr& source, PuzzleKind kind,
                std::optional<std::size_t> number) {
  PuzzleFile file(source, kind);
  const std::size_t wanted = number.value_or(1);
  std::size_t cases = 0;
  while (file.next_case(cases + 1 == wanted ? &builder : nullptr)) ++cases;
  if (wanted >= 1 && wanted <= cases && (number || cases == 1)) return;
  const std::string contents = "this file has " + counted(cases, "case");
  throw InputError(file_error(
      source->name(), number ? fmt::format("there is no case {}: {}", wanted, contents) : contents,
      cases == 0 ? ""
                 : fmt::format("choose one with {}, from 1 to {}",
                               option("InputOptions::puzzle_case"), cases)));
}

}  // namespace tsat::compiler
