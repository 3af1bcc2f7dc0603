#pragma once

#include <array>
#include <string>
#include <string_view>

namespace tsat::test {

/// Turns bytes into a program that parses, so that the fuzzer spends its time in the evaluator.
class ProgramWriter {
 public:
  explicit ProgramWriter(std::string_view choices) : choices_(choices) {}

  std::string run() {
    text_ =
        "param d; enum E { p, q }; var a, b, x[0..3], y[E, 1..2]; let n = 2\n"
        "var u, v[1..2] in -2..5; var s in E; let g(w) = w != 1\n";
    while (!choices_.empty()) fill(pick(statements), 0);
    return text_;
  }

 private:
  // `@` is an expression and `$` a statement.
  static constexpr std::array statements{"@\n",
                                         "\"{@}\": @\n",
                                         "prefer @\n",
                                         "prefer @ weight @\n",
                                         "minimize (@)\n",
                                         "show t = @\n",
                                         "show r[i in @] = @\n",
                                         "for i in @ {\n$}\n",
                                         "for [i, j] in @ if @ {\n$$}\n",
                                         "for i in 0..3, j in E {\n$}\n",
                                         "for i in 0..2 if @ != i { x[@] -> !x[i + 1] | @ }\n",
                                         "if @ {\n$} else {\n$}\n",
                                         "let f = @\n$",
                                         "var z[@]\n",
                                         "var z in @\n",
                                         "let h(k) = @\n$"};
  static constexpr std::array leaves{"a",    "b",      "x",       "y",     "x[i]",
                                     "n",    "i",      "j",       "f",     "z",
                                     "d",    "p",      "E",       "0",     "1",
                                     "3",    "true",   "null",    "\"é\"", "9223372036854775807",
                                     "[]",   "d.list", "y[p, 1]", "u",     "v",
                                     "v[1]", "s"};
  static constexpr std::array forms{"(@ & @)",
                                    "(@ | @ | @)",
                                    "(@ xor @ xor @)",
                                    "(@ -> @)",
                                    "(@ <-> @)",
                                    "!@",
                                    "(-@)",
                                    "(@ + @)",
                                    "(@ - @)",
                                    "(@ * @)",
                                    "(@ / @)",
                                    "(@ % @)",
                                    "(@..@)",
                                    "(@ == @)",
                                    "(@ != @)",
                                    "(@ < @)",
                                    "(@ >= @)",
                                    "(@ in @)",
                                    "[@, @]",
                                    "[@ for k in @ if @]",
                                    "@[@]",
                                    "@[@, @]",
                                    "all(@)",
                                    "any(@, @)",
                                    "at_most_one(@, @)",
                                    "exactly_one(@ for k in @)",
                                    "(count(@, @) == @)",
                                    "count(@)",
                                    "len(@)",
                                    "sum(@, @)",
                                    "all_different(@, @)",
                                    "unique(@)",
                                    "(@ not in @)",
                                    "({\"p\": @, \"q\": @})",
                                    "g(@)",
                                    "h(@)",
                                    "abs(@)",
                                    "min(@, @)",
                                    "max(@)",
                                    "\"{@}{@}\"",
                                    "if @ { @ } else { @ }",
                                    "k"};

  std::size_t next_choice() {
    if (choices_.empty()) return 0;
    const auto choice = static_cast<unsigned char>(choices_.front());
    choices_.remove_prefix(1);
    return choice;
  }
  template <std::size_t Size>
  const char* pick(const std::array<const char*, Size>& options) {
    return options[next_choice() % Size];
  }

  void fill(std::string_view pattern, int depth) {  // NOLINT(misc-no-recursion): `depth` bounds it
    for (const char c : pattern) {
      if (c == '@') {
        fill(depth < 12 && next_choice() % 2 == 1 ? pick(forms) : pick(leaves), depth + 1);
      } else if (c == '$') {
        fill(depth < 12 ? pick(statements) : "a\n", depth + 1);
      } else {
        text_ += c;
      }
    }
  }

  std::string_view choices_;
  std::string text_;
};

}  // namespace tsat::test
