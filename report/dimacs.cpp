#include <array>
#include <charconv>

#include "report/formats.hpp"
#include "report/text/goal_text.hpp"

namespace tsat::report {
namespace {

// Counts in decimal text, which is several times faster than converting each number.
class Odometer {
 public:
  /// Writes the number and returns its end, though it may scribble on 16 bytes.
  char* write(char* place) const {
    std::memcpy(place, tens_.data(), tens_.size());
    place += length_;
    *place++ = static_cast<char>('0' + value_ % 10);
    return place;
  }
  void advance() {
    if (++value_ % 10 == 0)
      length_ = static_cast<std::size_t>(
          std::to_chars(tens_.begin(), tens_.end(), value_ / 10).ptr - tens_.begin());
  }

 private:
  std::uint32_t value_ = 1;
  std::array<char, 16> tens_{};
  std::size_t length_ = 0;
};

void write_as_comments(Output& out, const Program& program, const Answer& answer) {
  bool starts_line = true;
  Output comments(
      [&](std::string_view text) {
        while (!text.empty()) {
          if (starts_line) out << (text.front() == '\n' ? "c" : "c ");
          const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
          out << text.substr(0, length);
          starts_line = text[length - 1] == '\n';
          text.remove_prefix(length);
        }
      },
      {.color = false, .full = out.style().full}, out.control());
  write_text(comments, program, answer);
  comments.flush();
}

void write_names(Output& out, const Program& program) {
  if (program.names.are_all_numbers()) return;
  const Names& names = program.names;
  for (std::size_t v = 0; v < program.formula.user_variables(); ++v) {
    const Declared owner = names.declared(id_at<Variable>(v));
    const Names::Run& run = names.run_of(owner.first);
    const bool is_plain = run.kind != Names::Run::Kind::array && owner.domain == nullptr;
    (out << "c " << v + 1 << ' ')
            .show(is_plain ? names.plain_name(run, owner.first)
                           : names.spell(Literal(id_at<Variable>(v))))
        << '\n';
  }
}

// Says which variables are the model's, so that a reader can tell them from the helpers.
void write_shown(Output& out, const Program& program) {
  constexpr std::size_t per_line = 300;
  const Buffer<Variable> shown = program.shown_variables();
  std::size_t done = 0;
  do {
    out << "c p show";
    for (const std::size_t end = std::min(shown.size(), done + per_line); done < end; ++done)
      out << ' ' << std::size_t{index(shown[done])} + 1;
    out << " 0\n";
  } while (done < shown.size());
}

}  // namespace

void write_dimacs_values(Output& out, std::size_t variables, const Assignment& solution) {
  constexpr std::size_t per_line = 300;  // of up to twelve characters each, so within 4,096
  Odometer number;
  std::size_t v = 0;
  do {
    char* next = out.room(4096);
    *next++ = 'v';
    for (const std::size_t end = std::min(variables, v + per_line); v < end; ++v) {
      next[0] = ' ';
      next[1] = '-';
      next = number.write(next + 2 - static_cast<int>(solution.value(id_at<Variable>(v))));
      number.advance();
    }
    out.commit(next);
    out << (v == variables ? " 0\n" : "\n");
  } while (v < variables);
}

void write_dimacs(Output& out, const Program& program, const Answer& answer) {
  if (const auto* const solved = std::get_if<Solved>(&answer)) {
    write_scores(out << "s SATISFIABLE\n", program, *solved, "c ");
    write_dimacs_values(out, program.formula.user_variables(), solved->solution.values);
  } else if (const auto* const failed = std::get_if<Unsatisfiable>(&answer)) {
    out << "s UNSATISFIABLE\n";
    if (failed->conflict) write_as_comments(out, program, answer);
  } else {
    out << "s UNKNOWN\n";
  }
}

void write_dimacs(Output& out, const Program& program) {
  const runtime::Formula& formula = program.formula;
  write_names(out, program);
  out << "p cnf " << formula.variables() << ' ' << formula.clauses() << '\n';
  if (formula.variables() > formula.user_variables() || !program.names.hidden().empty())
    write_shown(out, program);
  const auto write_clause = [&](std::span<const Literal> clause) {
    for (const Literal literal : clause) {
      constexpr std::size_t longest = 12;
      char* next = out.room(longest);
      *next = '-';
      next += static_cast<int>(literal.negative());
      next = std::to_chars(next, next + longest - 2, index(literal.variable()) + 1).ptr;
      *next++ = ' ';
      out.commit(next);
    }
    out << "0\n";
  };
  formula.for_each_defining_clause(write_clause);
  for (std::size_t c = 0; c < formula.constraints(); ++c)
    formula.for_each_clause(id_at<ConstraintId>(c), write_clause);
}

}  // namespace tsat::report
