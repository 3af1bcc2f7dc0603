#include "compiler/data/data_file.hpp"

#include "compiler/data/csv_data.hpp"
#include "compiler/data/json_data.hpp"
#include "sources/load.hpp"

namespace tsat::compiler {
namespace {

bool ends_in(const std::string& name, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, sources::content_extension(name)) > 0;
}

}  // namespace

void check_data_name(const std::string& name) {
  if (ends_in(name, {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}))
    throw InputError(file_error(name, "this is a spreadsheet's own format, and data is CSV or JSON",
                                "save the sheet as \"CSV UTF-8\""));
  if (ends_in(name, {".yaml", ".yml"}))
    throw InputError(
        file_error(name, "this is YAML, and data is CSV or JSON", "convert it to JSON"));
}

bool is_table_name(const std::string& name) { return ends_in(name, {".csv", ".tsv"}); }

Value read_data(const SourcePtr& source, const SizeLimit& limit, Control& control) {
  const std::string_view text = source->text();
  const std::string_view first =
      text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()), 1);
  const bool is_json = !is_table_name(source->name()) &&
                       (ends_in(source->name(), {".json"}) || first == "{" || first == "[");
  return is_json ? read_json(*source, limit, control) : read_csv_rows(source, limit, control);
}

}  // namespace tsat::compiler
