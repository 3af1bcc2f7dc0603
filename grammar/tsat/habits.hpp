// Spellings from other notations, and how tsat writes them.
#pragma once

#include <optional>
#include <string_view>

namespace tsat::grammar {

struct Habit {
  std::string_view spellings;  // between spaces
  std::string_view advice;
  std::string_view fix{};  // what can simply take its place, if anything can
};

/// The foreign symbol that starts `text`, with that spelling alone.
std::optional<Habit> symbol_habit_at(std::string_view text);

std::optional<Habit> word_habit(std::string_view word);
/// How to write what `word` means in another notation, or nothing.
std::string_view advice_for_word(std::string_view word);

}  // namespace tsat::grammar
