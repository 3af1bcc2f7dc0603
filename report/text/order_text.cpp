#include "report/text/order_text.hpp"

#include <fmt/format.h>

#include "report/explanation.hpp"
#include "report/scc_order.hpp"
#include "report/text/columns.hpp"

namespace tsat::report {
namespace {

std::string members_text(const Output& out, const Program& program,
                         std::span<const Literal> literals) {
  const std::size_t room = out.fitting(SIZE_MAX, 8);
  std::string text;
  std::size_t count = 0;
  for (const Literal literal : literals) {
    if (program.formula.is_helper(literal)) continue;
    if (++count <= room)
      text.append(count == 1 ? "" : ", ").append(short_spelling(program, literal));
  }
  return count > room ? fmt::format("{} and {} more", text, grouped(count - room)) : text;
}

}  // namespace

void write_scc_order(Output& out, const Program& program, const Assignment& solution) {
  if (!program.formula.is_binary()) {
    out << no_order_in_words << '\n';
    return;
  }
  const SccOrder order(program.formula, solution);
  const std::size_t count = order.rows.size();
  out.show("The order of the SCCs", Ink::strong) << '\n';
  for (const std::string_view line : order_in_words) out << "  " << line << '\n';
  const std::size_t at_each_end = out.fitting(count / 2, 20);
  Columns columns(out << '\n', 2);
  for (std::size_t place = 0; place < count; ++place) {
    if (place == at_each_end && count > 2 * at_each_end) {
      columns.add(
          {Phrase(fmt::format("… {} more; --full shows all", grouped(count - 2 * at_each_end)),
                  Ink::faint)});
      place = count - at_each_end;
    }
    columns.add({Phrase(std::to_string(place + 1), Ink::faint),
                 place < count / 2 ? Phrase("false", Ink::faint) : Phrase("true", Ink::good),
                 Phrase(members_text(out, program, order.members[order.rows[place]]))});
  }
  columns.flush();
}

}  // namespace tsat::report
