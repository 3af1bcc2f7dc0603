#include "report/solution_stream.hpp"

#include "report/explanation.hpp"
#include "report/formats.hpp"
#include "report/text/solution_text.hpp"

namespace tsat::report {

void SolutionStream::add(const Assignment& solution) {
  ++count_;
  switch (layout_) {
    case Layout::tables:
      out_.show("Solution " + grouped(count_), Ink::strong) << '\n';
      write_solution(out_, program_, solution);
      out_ << '\n';
      break;
    case Layout::lines: write_line(solution); break;
    case Layout::json:
      json_.write(out_ << R"({"status": "satisfiable", "solution": )", solution);
      out_ << ", \"refused\": []}\n";
      break;
    case Layout::dimacs:
      write_dimacs_values(out_ << (count_ == 1 ? "s SATISFIABLE\n" : ""),
                          program_.formula.user_variables(), solution);
      break;
  }
  // The next may be long in coming, and a reader should not wait for it to see this one.
  if (count_ <= 1000 || (!program_.formula.is_binary() && count_ % 64 == 0)) out_.flush();
}

void SolutionStream::write_line(const Assignment& solution) {
  if (count_ == 1) {
    out_.show("Each line is a solution, and lists the variables that are true.", Ink::faint)
        << '\n';
    for (std::size_t v = 0; v < program_.formula.user_variables(); ++v) {
      spellings_.push_back(' ' + printable(short_spelling(program_, Literal(id_at<Variable>(v)))));
    }
  }
  out_ << count_ << ':';
  solution.true_variables().for_each([&](Variable variable) {
    if (index(variable) < spellings_.size()) out_ << spellings_[index(variable)];
  });
  out_ << '\n';
}

void SolutionStream::end(Ending ending) {
  if (layout_ == Layout::json || layout_ == Layout::dimacs) {
    if (ending == Ending::stopped)
      out_ << (layout_ == Layout::json ? "{\"status\": \"unknown\"}\n"
                                       : "c stopped: there may be more\n");
    return;
  }
  constexpr std::array<std::string_view, 3> endings{
      " in all", ", and --limit leaves out more", " before the run was stopped; there may be more"};
  out_.show("SATISFIABLE", Ink::good)
      << ": " << counted(count_, "solution") << endings.at(index(ending)) << '\n';
}

}  // namespace tsat::report
