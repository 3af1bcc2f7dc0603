#include "compiler/puzzles/laser_input.hpp"

#include <fmt/format.h>

#include "compiler/clause_text.hpp"
#include "compiler/puzzles/laser_board.hpp"

namespace tsat::compiler {
namespace {

using BoardPtr = std::shared_ptr<const LaserBoard>;

/// One constraint: a beam must not be fired, or one of some beams must light a cell.
struct Demand {
  std::size_t cell = 0;
  BeamId forbidden = none<BeamId>;
  std::array<BeamId, 4> lighters{};
  std::size_t lighter_count = 0;
  bool omits_facing = false;
};

// Beams that face each other can never be fired. They are kept while the clause stays binary, so
// that an explanation can show what they would hit.
Demand demand_for_light(const LaserBoard& board, std::size_t cell) {
  Demand demand{.cell = cell};
  const std::array paths{board.beams_through(cell, Axis::horizontal),
                         board.beams_through(cell, Axis::vertical)};
  const bool is_crossing = paths[0][0] != none<BeamId> && paths[1][0] != none<BeamId>;
  for (const auto& [beam, facing] : paths) {
    if (facing != none<BeamId> && is_crossing) {
      demand.omits_facing = true;
      continue;
    }
    for (const BeamId lighter : {beam, facing}) {
      const bool is_repeat = demand.lighter_count > 0 && demand.lighters[0] == lighter;
      if (lighter != none<BeamId> && !is_repeat) demand.lighters[demand.lighter_count++] = lighter;
    }
  }
  return demand;
}

template <typename Visit>
void for_each_demand(const LaserBoard& board, std::size_t row, Visit visit) {
  const std::string_view cells = board.row(row);
  const std::size_t first = row * board.columns();
  auto shooter = static_cast<std::size_t>(std::ranges::lower_bound(board.shooters(), first) -
                                          board.shooters().begin());
  for (std::size_t c = 0; c < cells.size(); ++c) {
    if (cells[c] == '.') visit(demand_for_light(board, first + c));
    if (!LaserBoard::is_shooter(cells[c])) continue;
    for (const Axis axis : {Axis::horizontal, Axis::vertical}) {
      const BeamId beam = beam_of(shooter, axis);
      if (board.victim(beam) != none<BeamId>) visit(Demand{.cell = first + c, .forbidden = beam});
    }
    ++shooter;
  }
}

std::string spell_beam(const LaserBoard& board, BeamId beam) {
  return fmt::format("the {} beam of {}",
                     axis_of(beam) == Axis::vertical ? "vertical" : "horizontal",
                     board.name(board.shooters()[shooter_of(beam)]));
}

std::string spell_demand(const LaserBoard& board, const Demand& demand) {
  if (demand.forbidden != none<BeamId>) {
    const std::size_t victim = board.shooters()[shooter_of(board.victim(demand.forbidden))];
    return spell_beam(board, demand.forbidden) +
           (victim == demand.cell ? " would come back and hit its own shooter"
                                  : " would hit the shooter at " + board.name(victim));
  }
  const std::string cell = board.name(demand.cell);
  if (demand.lighter_count == 0) {
    return fmt::format("no beam can reach cell {}{}", cell,
                       demand.omits_facing ? " without hitting a shooter" : "");
  }
  std::string text =
      fmt::format("cell {} can be lit only by {}", cell, spell_beam(board, demand.lighters[0]));
  if (demand.lighter_count == 2) text += " or " + spell_beam(board, demand.lighters[1]);
  return demand.omits_facing ? text + " (any other would hit a shooter)" : text;
}

struct LaserOrigins final : Origins {
  LaserOrigins(BoardPtr traced, Position place) : board(std::move(traced)), start(place) {}

  void describe(const OriginQuery& query) const override {
    sources::Locator locator(board->source(), board->offset(0), start);
    for (auto wanted = query.ids.begin(); wanted != query.ids.end();) {
      const auto row = static_cast<std::size_t>(std::ranges::upper_bound(row_starts, *wanted) -
                                                row_starts.begin()) -
                       1;
      query.control.tick();
      std::size_t next = index(row_starts[row]);
      for_each_demand(*board, row, [&](const Demand& demand) {
        if (wanted == query.ids.end() || next++ != index(*wanted)) return;
        Origin origin;
        origin.file = board->source().name();
        origin.position = locator.locate(board->offset(demand.cell));
        origin.cell = demand.cell;
        origin.is_prose = true;
        if (query.program.inputs.size() == 1)
          origin.citation = Origin::Citation::nothing;  // its text names the cell
        if (query.detail >= Detail::words) origin.text = spell_demand(*board, demand);
        if (query.detail == Detail::flat)
          origin.flat = spell_statement(origin.text, spell_clauses(query.program, *wanted));
        query.visit(*wanted++, origin);
      });
    }
  }

  std::optional<Claim> claim(const Program& /*program*/, Literal literal) const override {
    const std::size_t shooter = index(literal.variable()) - index(board->first_variable);
    if (shooter >= board->shooters().size()) return std::nullopt;
    return Claim{"shooter", board->name(board->shooters()[shooter]),
                 literal.negative() ? "horizontal" : "vertical"};
  }

  BoardPtr board;
  Position start;
  std::vector<ConstraintId> row_starts;
};

// The shooters' names as an array's dimension, spelled only when asked for.
class ShooterNames final : public List {
 public:
  explicit ShooterNames(BoardPtr board)
      : List({.size = board->shooters().size(), .types = type_bit(Type::string)}),
        board_(std::move(board)) {}

  Value at(std::size_t position) const override {
    return make_string(board_->name(board_->shooters()[position]));
  }

 private:
  BoardPtr board_;
};

}  // namespace

void add_laser_case(ProgramBuilder& builder, const SourcePtr& source, grammar::LaserGrid grid,
                    Position start) {
  const Span first_row{grid.rows.front(), grid.rows.front() + grid.columns};
  located(*source, first_row, [&] {
    builder.limit().check(0, grid.rows.size() * grid.columns, "cells");
    if (builder.names().find("vertical"))
      throw UnplacedError("a grid's variables are called `vertical`, which is already declared");
    const auto board = std::make_shared<LaserBoard>(source, std::move(grid), builder.control());
    board->first_variable = builder.add_array(
        {.name = "vertical", .dimensions = {{std::make_shared<ShooterNames>(board)}}});

    auto& origins = builder.begin_input<LaserOrigins>(source->name(), board, start);
    builder.program().inputs.back().figure = board;
    builder.program().inputs.back().has_statements = false;
    Formula& formula = builder.formula();
    formula.reserve_pairs(board->rows() * board->columns());
    for (std::size_t row = 0; row < board->rows(); ++row) {
      builder.control().tick();
      origins.row_starts.push_back(id_at<ConstraintId>(formula.constraints()));
      for_each_demand(*board, row, [&](const Demand& demand) {
        if (demand.forbidden != none<BeamId>) {
          formula.add_pair(~board->literal(demand.forbidden), ~board->literal(demand.forbidden));
        } else if (demand.lighter_count > 0) {
          formula.add_pair(board->literal(demand.lighters[0]),
                           board->literal(demand.lighters[demand.lighter_count - 1]));
        } else {
          formula.add_clause({});
        }
        formula.end_constraint();
      });
      builder.check_room();
    }
  });
}

}  // namespace tsat::compiler
