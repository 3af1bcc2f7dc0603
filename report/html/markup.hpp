#pragma once

#include <string>

#include "report/phrase.hpp"

namespace tsat::report {

/// Users' text for an element or a quoted attribute.
inline std::string html_text(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += c;
    }
  }
  return safe;
}

inline std::string html_text(const Phrase& phrase) {
  constexpr std::array<std::string_view, 7> classes{"",    "strong",  "faint",    "good",
                                                    "bad", "warning", "reference"};
  std::string markup;
  for (const auto& [text, ink] : phrase.parts()) {
    if (ink != Ink::plain)
      markup.append("<span class=\"")
          .append(classes.at(static_cast<std::size_t>(ink)))
          .append("\">");
    markup.append(html_text(text)).append(ink == Ink::plain ? "" : "</span>");
  }
  return markup;
}

}  // namespace tsat::report
