#include "grammar/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "sources/unicode.hpp"

namespace tsat::grammar {
namespace {

using Record = std::vector<Span>;

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::size_t most_titles = 5;

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = SIZE_MAX; std::exchange(before, text.size()) != text.size();) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    text.remove_suffix(text.size() - (text.find_last_not_of(" \t\r\n") + 1));
    if (text.starts_with(no_break_space)) text.remove_prefix(no_break_space.size());
    if (text.ends_with(no_break_space)) text.remove_suffix(no_break_space.size());
  }
  return text;
}

[[noreturn]] void reject(const Source& source, Span span, std::string message, std::string hint) {
  throw InputError(
      error_at(source, span, std::move(message), std::move(hint)).as(ErrorKind::syntax));
}

Span extent_of(const Record& record) { return {record.front().begin, record.back().end}; }

class RecordReader {
 public:
  RecordReader(const Source& source, Offset offset, char separator)
      : source_(source), text_(source.text()), at_(offset), separator_(separator) {}

  /// Skips empty rows. False at the end of the file.
  bool next(Record& record) {
    while (at_ < text_.size()) {
      record.clear();
      do {
        record.push_back(cell());
      } while (passes_separator());
      if (filled(record) > 0) return true;
    }
    return false;
  }

  static bool is_filled(Span cell) { return cell.begin < cell.end; }
  static std::size_t filled(const Record& record) {
    return static_cast<std::size_t>(std::ranges::count_if(record, is_filled));
  }
  /// Up to the last cell that is filled.
  static std::size_t width(const Record& record) {
    return static_cast<std::size_t>(record.rend() -
                                    std::find_if(record.rbegin(), record.rend(), is_filled));
  }

 private:
  bool is_at_end_of_cell() const {
    return at_ == text_.size() || text_[at_] == separator_ || text_[at_] == '\n' ||
           text_[at_] == '\r';
  }
  // It passes a line end too, but that ends the row.
  bool passes_separator() {
    if (at_ == text_.size()) return false;
    return text_[at_++] == separator_;
  }
  void skip_blanks() {
    while (!is_at_end_of_cell() && (text_[at_] == ' ' || text_[at_] == '\t')) ++at_;
  }

  Span cell() {
    skip_blanks();
    if (at_ < text_.size() && text_[at_] == '"') return quoted_cell();
    const Offset begin = at_;
    while (!is_at_end_of_cell()) ++at_;
    const std::string_view inner = trimmed(source_.text({begin, at_}));
    const auto start = static_cast<Offset>(inner.begin() - text_.begin());
    return {start, static_cast<Offset>(start + inner.size())};
  }

  Span quoted_cell() {
    const Offset begin = at_;
    do {  // a quote inside is written twice
      const std::size_t quote = text_.find('"', at_ + 1);
      if (quote == std::string_view::npos)
        reject(source_, {begin, begin + 1}, "this quote is never closed",
               R"(a quote inside quotes is written twice: "")");
      at_ = static_cast<Offset>(quote + 1);
    } while (at_ < text_.size() && text_[at_] == '"');
    const Span span{begin, at_};
    skip_blanks();
    if (!is_at_end_of_cell())
      reject(source_, {begin, at_ + 1}, "this cell goes on after its closing quote",
             R"(a quote inside quotes is written twice: "")");
    return trimmed(source_.text({span.begin + 1, span.end - 1})).empty() ? Span{begin, begin}
                                                                         : span;
  }

  const Source& source_;
  std::string_view text_;
  Offset at_;
  char separator_;
};

/// How the top of a file reads with one separator.
struct Reading {
  char separator;
  std::size_t titles = 0;   ///< rows of one cell above the header
  std::size_t fitting = 0;  ///< rows from there on that are as long as the header; 0 for one column
};

Reading try_separator(const Source& source, Offset start, char separator) {
  constexpr std::size_t sample = 200;
  std::vector<Record> records;
  try {
    RecordReader reader(source, start, separator);
    for (Record record; records.size() < sample && reader.next(record);) records.push_back(record);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // It is the wrong separator, or the real reading will say so.
  }
  const auto header = std::ranges::find_if(
      records, [](const Record& record) { return RecordReader::filled(record) > 1; });
  const auto titles = static_cast<std::size_t>(header - records.begin());
  if (header == records.end() || titles > most_titles) return {separator};
  const auto fitting =
      static_cast<std::size_t>(std::count_if(header, records.end(), [&](const Record& record) {
        return record.size() >= RecordReader::width(*header) &&
               RecordReader::width(record) <= RecordReader::width(*header);
      }));
  // In a file of one column, a stray separator is no header.
  const bool is_stray = titles > 0 && records.front().size() == 1 &&
                        (2 * fitting <= records.size() - titles || (fitting == 1 && titles > 1));
  return is_stray ? Reading{separator} : Reading{separator, titles, fitting};
}

// Excel takes a first line such as `sep=;` as its word.
std::optional<char> declared_separator(const Source& source, Offset& start) {
  const std::string_view text = source.text();
  const std::size_t lead = text.starts_with('"') ? 5 : 4;
  if (text.size() <= lead || sources::lower_case(text.substr(lead - 4, 4)) != "sep=")
    return std::nullopt;
  start = static_cast<Offset>(std::min(text.find_first_of("\r\n"), text.size()));
  return start > lead && text[lead] != '"' && static_cast<unsigned char>(text[lead]) < 0x80U
             ? std::optional(text[lead])
             : std::nullopt;
}

Reading choose_reading(const Source& source, Offset& start) {
  if (const auto declared = declared_separator(source, start))
    return try_separator(source, start, *declared);
  std::array readings{try_separator(source, start, ','), try_separator(source, start, ';'),
                      try_separator(source, start, '\t')};
  const auto merit = [](const Reading& reading) {
    return std::pair(reading.fitting, most_titles - reading.titles);
  };
  std::ranges::stable_sort(readings, std::greater(), merit);
  if (readings[0].fitting > 0 && merit(readings[0]) == merit(readings[1])) {
    const auto name = [](char separator) {
      return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "tabs";
    };
    throw InputError(
        file_error(source.name(),
                   fmt::format("its cells could be separated by {} or by {}",
                               name(readings[0].separator), name(readings[1].separator)),
                   "say which in a first line: `sep=;`")
            .as(ErrorKind::syntax));
  }
  return readings[0];
}

void require_utf8(const Source& source) {
  if (sources::is_ascii(source.text())) return;
  for (Offset at = 0; at < source.size();) {
    const std::string_view character = sources::first_character(source.text().substr(at));
    if (!sources::is_utf8(character))
      reject(source, {at, at + 1}, "this text is not UTF-8", "save the file as \"CSV UTF-8\"");
    at += static_cast<Offset>(character.size());
  }
}

void check_row(const Source& source, const Record& header, const Record& row) {
  const auto place = [&] { return sources::Locator(source).locate(header.front().begin).line; };
  const std::size_t width = RecordReader::width(row);
  if (row.size() < header.size()) {
    reject(source, extent_of(row),
           fmt::format("this row has {}, but the header on line {} has {}",
                       counted(row.size(), "cell"), place(), header.size()),
           "give an empty cell its separator too");
  }
  for (std::size_t c = 0; c < width; ++c) {
    if (!RecordReader::is_filled(row[c]) ||
        (c < header.size() && RecordReader::is_filled(header[c])))
      continue;
    reject(
        source, row[c],
        fmt::format("this is column {}, which the header on line {} does not name", c + 1, place()),
        c < header.size() ? "give the column a name"
                          : "name the column, or put quotes round a cell that holds a separator; a "
                            "title is one cell");
  }
  const auto says_the_same = [&](Span a, Span b) { return source.text(a) == source.text(b); };
  if (header.size() > 1 && std::equal(header.begin(), header.end(), row.begin(), says_the_same))
    reject(source, extent_of(row), fmt::format("this row repeats the header on line {}", place()),
           "remove it");
}

}  // namespace

CsvTable read_csv(const Source& source, std::size_t most_cells, const sources::Pulse& pulse) {
  require_utf8(source);
  Offset start = 0;
  const Reading reading = choose_reading(source, start);
  RecordReader reader(source, start, reading.separator);
  Record header;
  for (std::size_t row = 0; row <= reading.titles; ++row) {
    if (!reader.next(header))
      throw InputError(
          file_error(source.name(), "this table has no header", "its first row names the columns"));
  }
  header.resize(RecordReader::width(header));

  CsvTable table;
  std::ranges::copy_if(header, std::back_inserter(table.header), RecordReader::is_filled);
  std::size_t rows = 0;
  for (Record row; table.cells.size() <= most_cells && reader.next(row);) {
    if (++rows % 4096 == 0) pulse();
    check_row(source, header, row);
    for (std::size_t c = 0; c < header.size(); ++c) {
      if (RecordReader::is_filled(header[c])) table.cells.push_back(row[c]);
    }
  }
  // Otherwise a list with a remark beside its last row would be all titles, and read as empty.
  if (rows == 0 && reading.titles > 0) {
    reject(source, extent_of(header),
           "this could be a header with no rows, or a row that is longer than those above it",
           "give every column a name in the first row, and remove any title");
  }
  return table;
}

std::string_view csv_text(const Source& source, Span cell, std::string& storage) {
  const std::string_view text = source.text(cell);
  if (!text.starts_with('"') || text.size() < 2 || !text.ends_with('"')) return text;
  const std::string_view inner = trimmed(text.substr(1, text.size() - 2));
  storage.clear();
  for (std::size_t i = 0; i < inner.size(); ++i) {
    storage += inner[i] == '\r' ? '\n' : inner[i];
    if (inner.substr(i, 2) == "\"\"" || inner.substr(i, 2) == "\r\n") ++i;
  }
  return storage;
}

}  // namespace tsat::grammar
