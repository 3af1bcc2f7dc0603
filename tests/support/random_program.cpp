#include "tests/support/random_program.hpp"

#include <fmt/format.h>

namespace tsat::test {
namespace {

/// An expression's text, and its table for each value of the loop name `i`, 0 to 2.
struct Tabled {
  std::string text;
  std::array<Table, 3> tables;
};

template <typename Combine>
Tabled combined(std::string text, const std::vector<Tabled>& members, Combine holds) {
  Tabled result{std::move(text), {}};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t row = 0; row < result.tables[i].size(); ++row) {
      int count = 0;
      for (const Tabled& member : members) count += member.tables[i][row] ? 1 : 0;
      result.tables[i][row] = holds(count);
    }
  }
  return result;
}

Tabled negation(Tabled operand) {
  for (Table& table : operand.tables) table.flip();
  return {"!" + operand.text, operand.tables};
}

std::string joined(const std::vector<Tabled>& members, std::string_view separator) {
  std::string text;
  for (const Tabled& member : members)
    text.append(text.empty() ? "" : separator).append(member.text);
  return text;
}

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it
class Generator {
 public:
  Generator(Random& random, bool binary) : random_(random), binary_(binary) {}

  RandomProgram run() {
    program_.truth.variables = 9;
    line("enum Side { left, right }");
    line("var a, `b c`, x[0..2]");
    line("var y[Side, [4, 7]]");
    for (int statements = random_.between(1, binary_ ? 9 : 6); statements > 0; --statements) {
      if (random_.chance(15)) define();
      if (random_.chance(25)) {
        loop();
      } else {
        state({0}, "");
      }
    }
    return program_;
  }

 private:
  void line(const std::string& text) {
    program_.text += text + "\n";
    ++lines_;
  }

  void define() {
    const Tabled value = formula();
    named_.push_back({fmt::format("f{}", lines_), value.tables});
    line(fmt::format("let {} = {}", named_.back().text, value.text));
  }

  void loop() {
    const int skipped = random_.between(0, 4);
    line(random_.chance(50)
             ? fmt::format("for i in 0..2 if i != {} {{", skipped)
             : fmt::format("for i in [k - 1 for k in 1..3 if k - 1 != {}] {{", skipped));
    std::vector<int> passes{0, 1, 2};
    std::erase(passes, skipped);
    in_loop_ = true;
    const std::size_t names = named_.size();
    if (random_.chance(30)) define();
    state(passes, " i=");
    named_.resize(names);
    in_loop_ = false;
    line("}");
  }

  void state(const std::vector<int>& passes, const std::string& binding) {
    const bool is_wish = random_.chance(15);
    const Tabled body = formula();
    line(fmt::format("{}{}{}", random_.chance(20) ? "\"a {{label}}\": " : "",
                     is_wish ? "prefer " : "", body.text));
    for (const int i : passes) {
      const std::string key =
          fmt::format("{}:1{}{}", lines_, binding, binding.empty() ? "" : std::to_string(i));
      (is_wish ? program_.truth.wishes : program_.truth.constraints)
          .push_back({key, body.tables.at(static_cast<std::size_t>(i))});
    }
  }

  Tabled formula() { return binary_ ? binary_form(2) : any_form(random_.between(1, 3)); }

  Tabled variable() {
    if (in_loop_ && random_.chance(40)) {
      const int shift = random_.between(0, 2);
      const auto at = [&](int i) { return table_of(3 + (i - shift + 3) % 3); };
      return {fmt::format("x[(i - {}) % 3]", shift), {at(0), at(1), at(2)}};
    }
    static const std::array names{"a",
                                  "`b c`",
                                  "x[0]",
                                  "x[1]",
                                  "x[len(Side)]",
                                  "y[left, 4]",
                                  "y[\"left\"][7]",
                                  "y[right, 2 * 2]",
                                  "y[Side[1], 7]"};
    const int number = random_.between(1, 9);
    return {names.at(static_cast<std::size_t>(number - 1)),
            {table_of(number), table_of(number), table_of(number)}};
  }

  Tabled literal() {
    if (!two_.empty())
      return random_.chance(50) ? random_.pick(two_) : negation(random_.pick(two_));
    return random_.chance(50) ? variable() : negation(variable());
  }

  template <typename Make>
  std::vector<Tabled> several(int least, int most, Make make) {
    std::vector<Tabled> members(static_cast<std::size_t>(random_.between(least, most)));
    std::ranges::generate(members, make);
    return members;
  }

  Tabled all_of(const std::vector<Tabled>& members) {
    const std::string text =
        members.empty() || random_.chance(40)
            ? "all(" + joined(members, ", ")
            : "(" + joined(members, random_.pick(std::array{" & ", " and ", " && "}));
    return combined(text + ")", members, [&](int count) { return count == std::ssize(members); });
  }

  Tabled any_of(const std::vector<Tabled>& members) {
    const std::string text =
        members.empty() || random_.chance(40)
            ? "any([" + joined(members, ", ") + "]"
            : "(" + joined(members, random_.pick(std::array{" | ", " or ", " || "}));
    return combined(text + ")", members, [](int count) { return count > 0; });
  }

  static Tabled implication(const Tabled& a, const Tabled& b) {
    return combined(fmt::format("({} -> {})", a.text, b.text), {negation(a), b},
                    [](int count) { return count > 0; });
  }

  Tabled binary_form(int depth) {
    const auto literals = [&](int most) { return several(0, most, [&] { return literal(); }); };
    switch (random_.between(depth > 0 ? 0 : 1, 6)) {
      case 0: return all_of(several(2, 3, [&] { return binary_form(depth - 1); }));
      case 1: {
        const auto members = literals(7);
        const std::string list = joined(members, ", ");
        return combined(
            random_.chance(50) ? "at_most_one(" + list + ")" : "(count(" + list + ") <= 1)",
            members, [](int count) { return count <= 1; });
      }
      case 2: {
        const Tabled condition = any_of(literals(3));
        return implication(condition, all_of(literals(3)));
      }
      case 3:
        if (!named_.empty()) return random_.pick(named_);
        [[fallthrough]];
      default: {
        two_ = several(2, 2, [&] { return variable(); });
        Tabled result = any_form(random_.between(1, 2));
        two_.clear();
        return result;
      }
    }
  }

  Tabled counting(const std::vector<Tabled>& members) {
    const int bound = random_.between(-1, static_cast<int>(members.size()) + 1);
    const auto relation = static_cast<std::size_t>(random_.between(0, 5));
    const std::string count = "count(" + joined(members, ", ") + ")";
    const std::string text =
        random_.chance(70)
            ? fmt::format("({} {} {})", count,
                          std::array{"==", "!=", "<", "<=", ">", ">="}[relation], bound)
            : fmt::format("({} {} {})", bound,
                          std::array{"==", "!=", ">", ">=", "<", "<="}[relation], count);
    return combined(text, members, [&](int n) {
      return std::array{
          n == bound, n != bound, (n < bound), n <= bound, (n > bound), n >= bound}[relation];
    });
  }

  Tabled any_form(int depth) {
    if (depth == 0)
      return two_.empty() && !named_.empty() && random_.chance(25) ? random_.pick(named_)
                                                                   : literal();
    const auto operands = [&](int least, int most) {
      return several(least, most, [&] { return any_form(random_.between(0, depth - 1)); });
    };
    const int form = random_.between(0, 9);
    if (form == 0) return all_of(operands(0, 3));
    if (form <= 2) return any_of(operands(1, 4));
    if (form == 3) return negation(any_form(depth));
    if (form <= 5) return counting(operands(1, 7));
    const auto members = operands(2, form <= 7 ? 2 : 6);
    if (form == 6) return implication(members[0], members[1]);
    if (form == 7)
      return combined("(" + joined(members, random_.chance(50) ? " <-> " : " == ") + ")", members,
                      [](int count) { return count != 1; });
    if (form == 8)
      return combined("(" + joined(members, " xor ") + ")", members,
                      [](int count) { return count % 2 == 1; });
    return combined("exactly_one(" + joined(members, ", ") + ")", members,
                    [](int count) { return count == 1; });
  }

  Random& random_;
  bool binary_;
  RandomProgram program_;
  int lines_ = 0;
  bool in_loop_ = false;
  std::vector<Tabled> named_;
  std::vector<Tabled> two_;  // while set, the only variables to use
};
// NOLINTEND(misc-no-recursion)

}  // namespace

RandomProgram random_program(Random& random, bool binary) {
  return Generator(random, binary).run();
}

}  // namespace tsat::test
