#include "report/text/folding.hpp"

#include <utf8proc.h>

namespace tsat::report {
namespace {

// The first character or colour code of some sound text, and the columns that it takes.
std::pair<std::size_t, std::size_t> first_unit(std::string_view text) {
  if (text.front() == '\x1b') return {std::min(text.find('m'), text.size() - 1) + 1, 0};
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
  return {std::max<utf8proc_ssize_t>(length, 1), utf8proc_charwidth(code)};
}

// How many bytes of `line` go on a line with `room` columns. A word is cut only if it is very long.
std::size_t fitting_start(std::string_view line, std::size_t room) {
  std::size_t end = 0;
  std::size_t space = 0;
  for (std::size_t used = 0; end < line.size();) {
    const auto [bytes, columns] = first_unit(line.substr(end));
    if (line[end] == ' ' && used >= room / 4) space = end;
    used += columns;
    if (used > room && end > 0) return space > 0 ? space : end;
    end += bytes;
  }
  return end;
}

std::string_view take_line(std::string_view& text, std::size_t room) {
  const std::string_view start = text.substr(0, fitting_start(text, room));
  text.remove_prefix(std::min(text.find_first_not_of(' ', start.size()), text.size()));
  return start.substr(0, start.find_last_not_of(' ') + 1);
}

void write_folded(Output& out, std::string_view line, std::size_t width) {
  const std::size_t indent = std::min(line.find_first_not_of(' '), width / 4);
  const std::size_t hanging = indent == 0 ? 2 : indent + 4;
  out << take_line(line, width) << '\n';
  while (!line.empty()) out.spaces(hanging) << take_line(line, width - hanging) << '\n';
}

}  // namespace

std::vector<std::string> folded(std::string_view text, std::size_t room) {
  const std::string sound = printable(text);
  std::vector<std::string> pieces;
  for (std::string_view rest = sound; !rest.empty();) pieces.emplace_back(take_line(rest, room));
  return pieces;
}

void with_folded_lines(Output& out, const std::function<void(Output&)>& write) {
  constexpr std::size_t narrowest = 20;
  Style style = out.style();
  style.width = std::max(style.width, narrowest);
  std::string pending;
  Output unfolded(
      [&](std::string_view piece) {
        pending += piece;
        const std::string_view text = pending;
        std::size_t written = 0;
        std::size_t begin = 0;
        for (std::size_t end = text.find('\n', text.size() - piece.size());
             end != std::string_view::npos; end = text.find('\n', begin)) {
          if (end - begin > style.width) {
            write_folded(out << text.substr(written, begin - written),
                         text.substr(begin, end - begin), style.width);
            written = end + 1;
          }
          begin = end + 1;
        }
        out << text.substr(written, begin - written);
        pending.erase(0, begin);
      },
      style, out.control());
  write(unfolded);
  unfolded.flush();
  out << pending;
}

}  // namespace tsat::report
