#include "compiler/data/csv_data.hpp"

#include <fmt/format.h>

#include <charconv>

#include "compiler/language/lists.hpp"
#include "grammar/csv.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

// With a leading zero it is a code, such as a telephone number.
std::optional<std::int64_t> integer_in(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || (digits.size() > 1 && digits.front() == '0'))
    return std::nullopt;
  return number;
}

std::optional<bool> truth_in(std::string_view text) {
  const std::string word = text.size() <= 5 ? sources::lower_case(text) : "";
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

struct Table {
  struct Column {
    Type type = Type::string;
    std::shared_ptr<const std::string>
        remark{};  ///< why it is text, if it looks as if it were not meant to be
  };

  std::size_t rows() const { return layout.cells.size() / layout.header.size(); }
  Span span_at(std::size_t row, std::size_t column) const {
    return layout.cells[row * layout.header.size() + column];
  }
  std::string place_of(Span span) const {
    return fmt::format("{}:{}", source->name(), sources::Locator(*source).locate(span.begin).line);
  }

  Value cell(std::size_t row, std::size_t column) const {
    std::string storage;
    const std::string_view text = grammar::csv_text(*source, span_at(row, column), storage);
    if (text.empty()) return {};
    if (columns[column].type == Type::integer) return integer_in(text).value_or(0);
    if (columns[column].type == Type::boolean)
      return Term::constant(truth_in(text).value_or(false));
    return make_string(sources::to_nfc(text), columns[column].remark);
  }

  SourcePtr source;
  grammar::CsvTable layout;
  ListPtr keys{};
  std::vector<Column> columns{};
};

Table::Column survey(const Table& table, std::size_t column, Control& control) {
  std::optional<Span> not_an_integer;  // the first
  std::optional<Span> not_a_truth;
  std::size_t filled = 0;
  std::size_t numerals = 0;
  std::size_t truths = 0;
  std::string storage;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    control.tick();
    const Span span = table.span_at(row, column);
    const std::string_view text = grammar::csv_text(*table.source, span, storage);
    if (text.empty()) continue;
    ++filled;
    const bool is_truth = truth_in(text).has_value();
    truths += is_truth ? 1 : 0;
    numerals += sources::is_digit(text.front()) || sources::is_digit(text.back()) ? 1U : 0U;
    if (!not_an_integer && !integer_in(text)) not_an_integer = span;
    if (!not_a_truth && !is_truth) not_a_truth = span;
  }
  if (!not_an_integer || !not_a_truth) return {not_an_integer ? Type::boolean : Type::integer};
  if (2 * std::max(truths, numerals) < filled) return {};
  const Span odd = truths > numerals ? *not_a_truth : *not_an_integer;
  return {Type::string,
          std::make_shared<const std::string>(fmt::format(
              "the column `{}` is text, since `{}` at {} is {}",
              abridged(plain_text(table.keys->at(column))),
              abridged(grammar::csv_text(*table.source, odd, storage)), table.place_of(odd),
              truths > numerals ? "neither true nor false" : "not a plain whole number"))};
}

unsigned types_of(const Table& table) {
  unsigned types = type_bit(Type::null);
  for (const Table::Column& column : table.columns) types |= type_bit(column.type);
  return types;
}

class Row final : public List {
 public:
  Row(std::shared_ptr<const Table> table, std::size_t row)
      : List({.size = table->columns.size(), .types = types_of(*table), .is_row = true}),
        table_(std::move(table)),
        row_(row) {}

  Value at(std::size_t position) const override { return table_->cell(row_, position); }
  std::string place() const override { return table_->place_of(table_->span_at(row_, 0)); }

 private:
  std::shared_ptr<const Table> table_;
  std::size_t row_;
};

class Rows final : public List {
 public:
  explicit Rows(std::shared_ptr<const Table> table)
      : List({.size = table->rows(),
              .weight = table->rows() + table->layout.cells.size(),
              .depth = 2,
              .types = table->rows() > 0 ? type_bit(Type::object) : 0}),
        table_(std::move(table)) {}

  Value at(std::size_t position) const override {
    return std::make_shared<const Object>(
        Object{table_->keys, std::make_shared<Row>(table_, position)});
  }

 private:
  std::shared_ptr<const Table> table_;
};

}  // namespace

ListPtr read_csv_rows(const SourcePtr& source, const SizeLimit& limit, Control& control) {
  Table table{source, grammar::read_csv(*source, limit.most(), [&] { control.check(); })};
  std::vector<Value> names;
  names.reserve(table.layout.header.size());
  std::string storage;
  for (const Span name : table.layout.header)
    names.push_back(make_string(sources::to_nfc(grammar::csv_text(*source, name, storage))));
  located(*source, table.layout.header.front(), [&] {
    limit.check(table.rows(), table.layout.cells.size(), "list items");
    table.keys = make_list(std::move(names), limit);
  });
  if (const auto repeat = table.keys->first_repeat()) {
    throw InputError(error_at(
        *source, table.layout.header[*repeat],
        fmt::format("two columns are called `{}`", abridged(plain_text(table.keys->at(*repeat)))),
        "rename one of them"));
  }
  for (std::size_t column = 0; column < table.keys->size(); ++column)
    table.columns.push_back(survey(table, column, control));
  return std::make_shared<Rows>(std::make_shared<const Table>(std::move(table)));
}

}  // namespace tsat::compiler
