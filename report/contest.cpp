#include "compiler/puzzles/laser_board.hpp"
#include "report/formats.hpp"
#include "report/illustration.hpp"
#include "report/text/conflict_text.hpp"
#include "report/text/folding.hpp"
#include "report/text/laser_text.hpp"
#include "report/text/solution_text.hpp"

namespace tsat::report {
namespace {

void write_turned_grid(Output& out, const compiler::LaserBoard& board, const Assignment& solution) {
  auto shooter = board.shooters().begin();
  std::string cells;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    cells = board.row(row);
    for (const std::size_t first = row * board.columns();
         shooter != board.shooters().end() && *shooter < first + board.columns(); ++shooter) {
      const auto number = static_cast<std::size_t>(shooter - board.shooters().begin());
      cells[*shooter - first] =
          solution.holds(board.literal(compiler::beam_of(number, compiler::Axis::vertical))) ? '|'
                                                                                             : '-';
    }
    out << cells << '\n';
  }
}

}  // namespace

void write_contest(Output& out, const Program& program, const Answer& answer,
                   std::size_t case_number, bool explain) {
  const auto* const solved = std::get_if<Solved>(&answer);
  const auto* const failed = std::get_if<Unsatisfiable>(&answer);
  const auto* const board =
      std::get_if<std::shared_ptr<const compiler::LaserBoard>>(&program.inputs.front().figure);
  if (board != nullptr) {
    out << "Case #" << case_number << (solved != nullptr ? ": POSSIBLE\n" : ": IMPOSSIBLE\n");
    if (solved != nullptr) write_turned_grid(out, **board, solved->solution.values);
  } else {
    out << (solved != nullptr ? "YES\n" : "NO\n");
  }
  if (!explain) return;

  if (solved != nullptr && board != nullptr) {
    write_laser_view(out << '\n', LaserView(**board, solved->solution.values,
                                            out.fitting(SIZE_MAX, cells_in_text)));
  } else if (solved != nullptr) {
    write_solution(out, program, solved->solution.values);
  } else if (failed != nullptr && failed->conflict) {
    const Explanation explanation(program, *failed->conflict, out.control());
    with_folded_lines(out, [&](Output& text) {
      (text << '\n').show("Conflict", Ink::bad) << ": " << explanation.summary() << '\n';
      write_explanation(text, explanation, true);
    });
  }
  out << '\n';
}

}  // namespace tsat::report
