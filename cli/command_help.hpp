// What `--help` says of each command.
#pragma once

#include <array>

namespace tsat::cli {

struct CommandHelp {
  const char* name;
  const char* summary;
  const char* examples;
};

/// In the order of `Command`.
inline constexpr std::array<CommandHelp, 10> commands{{
    {"solve", "Find the best solution, or explain why there is none",
     "  tsat solve party.tsat\n"
     "  tsat solve base.dimacs choices.tsat --assume Wifi\n"
     "  tsat solve talks.tsat --data talks.json\n"
     "  tsat solve rota.tsat -D most_shifts=4\n"
     "  tsat solve ward.tsat --data staff=may.csv --format csv -o rota.csv\n"
     "  tsat solve rota.tsat --near last_week.json --time-limit 20\n"
     "  tsat solve release.tsat --format html -o conflict.html\n\n"
     "Exits with 0 if there is a solution and 1 if not; with --format dimacs, 10 and 20."},
    {"why", "Explain why a formula must hold, or show that it need not",
     "  tsat why dan party.tsat\n"
     "  tsat why 'shift[eve, wed] != night' rota.tsat\n"
     "  tsat why 'start[\"roof\"] >= 12' plan.tsat\n\n"
     "Exits with 0 if the formula is forced, and 1 if not."},
    {"forced", "List the values that all solutions share",
     "  tsat forced linux.dimacs\n"
     "  tsat forced bike.tsat --assume motor\n\n"
     "Exits with 0 if there is a solution, and 1 if not."},
    {"repair", "Say which constraints to drop so that the rest can hold",
     "  tsat repair release.tsat\n"
     "  tsat repair rota.tsat -D most_shifts=4 --fewest --keep 'is covered'\n"
     "  tsat repair base.dimacs choices.tsat --keep base.dimacs\n\n"
     "Exits with 0 if there is nothing to drop, and 1 otherwise."},
    {"lint", "Find dead features, redundant constraints and unused names",
     "  tsat lint phone.uvl\n"
     "  tsat lint model.xml --ignore redundant\n"
     "  tsat lint rota.tsat --format json\n\n"
     "Exits with 0 if there is nothing to report, and 1 otherwise."},
    {"check", "Show a model's sizes, or test a configuration against it",
     "  tsat check sudoku.tsat\n"
     "  tsat check flags.tsat --solution deployed.json\n\n"
     "Exits with 1 if the configuration breaks a constraint, and 0 otherwise."},
    {"compile", "Print the clauses, the flat constraints or the implication graph",
     "  tsat compile sudoku.tsat -o sudoku.cnf\n"
     "  tsat compile grid.laser --format tsat\n"
     "  tsat compile party.tsat --format dot | dot -Tsvg > party.svg"},
    {"katu", "Answer Katu puzzles (POJ 3678)",
     "  tsat katu cases.katu\n  tsat katu --explain < cases.katu"},
    {"laser", "Answer laser grids (Code Jam's Beaming With Joy)",
     "  tsat laser grids.laser\n  tsat laser --explain < grids.laser"},
    {"lsp", "Serve an editor, in the Language Server Protocol", "  tsat lsp"},
}};

}  // namespace tsat::cli
