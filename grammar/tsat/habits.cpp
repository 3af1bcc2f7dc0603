#include "grammar/tsat/habits.hpp"

#include <algorithm>
#include <span>

namespace tsat::grammar {
namespace {

constexpr Habit symbol_habits[] = {
    {"<==> <=> <--> ↔ ⇔ ⟷ ⟺ ≡", "write `<->` for \"if and only if\"", "<->"},
    {"==> => --> → ⇒ ⟶ ⟹ ⊃", "write `->` for \"implies\"", "->"},
    {"<== <- :- ← ⇐", "implications point right: write `condition -> consequence`"},
    {"~= !== /= <> ≠", "write `!=`", "!="},
    {"~ ¬", "write `!` or `not`", "!"},
    {"/\\ ∧", "write `&` or `and`", "&"},
    {"\\/ ∨", "write `|` or `or`", "|"},
    {"^ ⊕ ⊻", "write `xor`", "xor"},
    {"// /*", "a comment starts with `#`"},
    {"** ", "there is no power operator"},
    {"... …", "a range is `1..n`", ".."},
    {"===", "write `==`", "=="},
    {":=", "write `let name = …`"},
    {"=", "write `==` or `<->` to compare, or `let name = …` to define"},
    {"≤", "write `<=`", "<="},
    {"≥", "write `>=`", ">="},
    {"∈", "write `in`", "in"},
    {"∉", "write `not in`", "not in"},
    {"− – —", "write a plain `-`", "-"},
    {"“ ” „ ‘ ’ « » '", "a string goes in straight double quotes: \"…\""},
    {"?", "write `(c -> a) & (!c -> b)`, or for a constant c, `if c { a } else { b }`"},
    {"\u00A0 \u202F \u3000 \u200B \uFEFF",
     "this is an invisible character: delete it, or type a plain space", " "},
};

constexpr Habit word_habits[] = {
    {"AND And", "write `and` or `&`", "and"},
    {"OR Or", "write `or` or `|`", "or"},
    {"NOT Not", "write `not` or `!`", "not"},
    {"XOR Xor", "write `xor`", "xor"},
    {"implies IMPLIES requires", "write `->`", "->"},
    {"iff IFF", "write `<->`", "<->"},
    {"excludes", "write `a -> !b`"},
    {"then THEN", "write `condition -> consequence`"},
    {"mod", "write `%`", "%"},
    {"div", "write `/`", "/"},
    {"where", "write `if`", "if"},
    {"elif elsif elseif", "write `else if`", "else if"},
    {"True TRUE", "write `true`", "true"},
    {"False FALSE", "write `false`", "false"},
    {"None nil NULL", "write `null`", "null"},
    {"bool boolean Var VAR vars variable", "declare variables with `var a, b`"},
    {"int integer", "declare an integer with its range: `var n in 0..9`"},
    {"const", "write `let name = …`"},
    {"def fn func function predicate", "write `let name(a, b) = …`"},
    {"constraint assert require", "a formula on its own line is a constraint"},
    {"forall foreach", "write `for i in list { … }` or `all(… for i in list)`"},
    {"exists", "write `any(… for i in list)`"},
    {"distinct alldiff", "write `all_different(…)`"},
    {"minimise Minimize MINIMIZE", "write `minimize`", "minimize"},
    {"maximise Maximize MAXIMIZE", "write `maximize`", "maximize"},
    {"minimize maximize", "give it an expression, in parentheses if that starts with `[`"},
    {"import", "write `include \"other.tsat\"`", "include"},
    {"print output", "write `show name`, or `show name = …`"},
    {"range", "a range is `1..n`, with both ends included"},
};

// The first habit with a spelling that `fits`, with that spelling alone.
template <typename Fits>
std::optional<Habit> find_habit(std::span<const Habit> habits, Fits fits) {
  for (const Habit& habit : habits) {
    for (std::string_view rest = habit.spellings; !rest.empty();) {
      const std::string_view spelling = rest.substr(0, rest.find(' '));
      if (fits(spelling)) return Habit{spelling, habit.advice, habit.fix};
      rest.remove_prefix(std::min(rest.size(), spelling.size() + 1));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Habit> symbol_habit_at(std::string_view text) {
  return find_habit(symbol_habits,
                    [&](std::string_view spelling) { return text.starts_with(spelling); });
}

std::optional<Habit> word_habit(std::string_view word) {
  return find_habit(word_habits, [&](std::string_view spelling) { return spelling == word; });
}

std::string_view advice_for_word(std::string_view word) {
  const auto habit = word_habit(word);
  return habit ? habit->advice : "";
}

}  // namespace tsat::grammar
