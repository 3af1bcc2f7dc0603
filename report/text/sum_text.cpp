#include "report/text/sum_text.hpp"

#include <fmt/format.h>

#include "report/sum_outline.hpp"
#include "report/sum_parts.hpp"
#include "report/text/columns.hpp"
#include "report/text/folding.hpp"

namespace tsat::report {
namespace {

// Keeps the first rules of each side, and makes one line of the rest.
bool abridge(std::vector<SumLine>& lines) {
  constexpr std::ptrdiff_t most_on_a_side = 6;
  const std::size_t before = lines.size();
  for (auto first = lines.begin(); first != lines.end();) {
    const auto end = std::ranges::upper_bound(lines, first->side, {}, &SumLine::side);
    if (end - first <= most_on_a_side) {
      first = end;
      continue;
    }
    const auto last = first + most_on_a_side - 1;
    for (auto line = last + 1; line != end; ++line) last->amount += line->amount;
    *last = {last->side, last->amount, fmt::format("… {} more rules", end - last), "", ""};
    first = lines.erase(last + 1, end);
  }
  return lines.size() < before;
}

// "a + 2 * (b | c) <= 2"
std::string inequality_text(const SpelledPart& part) {
  const bool is_upper =
      std::ranges::all_of(part.terms, [](const auto& term) { return term.second < 0; });
  std::string text;
  for (const auto& [term, coefficient] : part.terms) {
    const bool is_minus = coefficient < 0 && !is_upper;
    text += text.empty() ? (is_minus ? "-" : "") : (is_minus ? " - " : " + ");
    if (std::abs(coefficient) != 1) text += fmt::format("{} * ", std::abs(coefficient));
    text += term.find_first_of("=|&") == std::string::npos ? term : '(' + term + ')';
  }
  return fmt::format("{} {} {}", text,
                     is_upper ? "<=" : ">=", is_upper ? -part.at_least : part.at_least);
}

}  // namespace

bool write_sum(Output& out, const Explanation& explanation) {
  std::vector<SumLine> lines = outline_sum(explanation, out.style().full);
  const bool is_abridged = !out.style().full && abridge(lines);
  const auto widest = [&](auto text_of) {
    std::size_t width = 0;
    for (const SumLine& line : lines)
      width = std::max(width, display_width(std::invoke(text_of, line)));
    return width;
  };
  const std::size_t digits = widest([](const SumLine& line) { return grouped(line.amount); });
  const std::size_t lead =
      widest([](const SumLine& line) { return name_of(line.side); }) + digits + 6;
  const std::size_t room = std::max(out.style().width, lead + 10) - lead;
  // Either every rule has its shares and its place beside it, or every rule has them below it.
  const bool fits =
      widest(&SumLine::who) + widest(&SumLine::shares) + widest(&SumLine::place) + 4 <= room;
  Columns columns(out, 2, SIZE_MAX);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const SumLine& line = lines[i];
    const bool is_first = i == 0 || lines[i - 1].side != line.side;
    const bool has_amount = line.side <= SumLine::Side::possible;
    Phrase side(std::string(is_first     ? name_of(line.side)
                            : has_amount ? "     and"
                                         : ""),
                has_amount ? Ink::strong : Ink::faint);
    Phrase amount(has_amount ? fmt::format("{:>{}}", grouped(line.amount), digits) : "",
                  Ink::strong);
    if (fits) {
      columns.add({side, amount, Phrase(line.who), Phrase(line.shares, Ink::faint),
                   Phrase(line.place, Ink::faint)});
      continue;
    }
    for (std::string& piece : folded(line.who, room))
      columns.add({std::exchange(side, {}), std::exchange(amount, {}), Phrase(std::move(piece))});
    const std::string source =
        line.shares + (line.shares.empty() || line.place.empty() ? "" : ", at ") + line.place;
    if (!source.empty()) columns.add({side, amount, Phrase(source, Ink::faint)});
  }
  columns.flush();
  out << '\n' << sum_advice(explanation) << '\n';
  return is_abridged;
}

void write_sum_parts(Output& out, const Explanation& explanation) {
  const auto& sum = explanation.reason().sum;
  if (!sum) return;
  (out << '\n').show("The sum", Ink::strong)
      << ", in which a formula counts 0 or 1, and every term cancels\n";
  Columns columns(out, 2);
  for_each_part(explanation.program(), *sum, Quoting::where_needed, [&](const SpelledPart& part) {
    columns.add(
        {Phrase(part.by == runtime::supposition ? "supposed" : explanation.reference(part.by),
                Ink::reference),
         Phrase(part.times == 1 ? "" : fmt::format("{} times", part.times), Ink::faint),
         Phrase(inequality_text(part))});
  });
  columns.flush();
}

}  // namespace tsat::report
