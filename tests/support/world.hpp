// Every assignment of a few variables, and expressions as their value in each. It shares no code
// with the compiler.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <valarray>
#include <vector>

namespace tsat::test {

using nlohmann::json;

/// A value for each row of a world. A formula is 0 or 1, and a string its place among `strings`.
using Column = std::valarray<std::int64_t>;

Column truth(const std::valarray<bool>& holds);
inline bool any(const Column& formula) { return formula.max() > 0; }

class World {
 public:
  struct Variable {
    std::string name;
    std::vector<json> values;  ///< rising, if they are numbers
    Column column{};
  };

  explicit World(std::vector<Variable> variables);

  const std::vector<Variable>& variables() const { return variables_; }
  std::size_t rows() const { return rows_; }
  Column constant(std::int64_t value) const { return Column(value, rows_); }
  const Column& operator[](const std::string& name) const;

  /// What a value is in a column.
  static std::int64_t code_of(const json& value);
  /// The row of a `solution` object, and the other way round.
  std::size_t row_of(const json& solution) const;
  json solution_at(std::size_t row) const;

  /// What tsat spells in steps and sums: `x`, `!p`, `x >= 3`, `s != "red"`, `p | q`, `p & q`.
  Column read(const std::string& text) const;

 private:
  std::vector<Variable> variables_;
  std::size_t rows_ = 1;
};

}  // namespace tsat::test
