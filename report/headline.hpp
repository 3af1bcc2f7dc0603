#pragma once

#include "report/explanation.hpp"

namespace tsat::report {

/// The first line of an answer, in text and on the page.
struct Headline {
  std::string_view verdict;  ///< in capitals
  Ink ink;
  std::string detail{};
};

/// The conflict or the reason of an answer, if it has one.
std::optional<Explanation> explanation_of(const Program& program, const Answer& answer,
                                          Control& control);

/// For any answer but those of `forced` and `check`.
Headline headline_of(const Program& program, const Answer& answer,
                     const std::optional<Explanation>& explanation);

/// Calls `visit(explanation, title)` for the first `room` conflicts of a repair, and returns how
/// many are left.
std::size_t for_each_conflict(const Program& program, std::span<const runtime::Drop> drops,
                              std::size_t room, Control& control,
                              const std::function<void(const Explanation&, const Phrase&)>& visit);

}  // namespace tsat::report
