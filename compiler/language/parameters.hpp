#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "compiler/names.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// What `-D` and `--data` give to `param` statements.
class Parameters {
 public:
  /// `expression` is evaluated where the parameter is declared.
  void define(const std::string& name, const std::string& expression);
  /// Sets one parameter to a file's contents. With no `name`, a CSV file sets the one that it is
  /// named after, and a JSON object one for each key. Later files win.
  void add_data(const SourcePtr& source, std::string name, const SizeLimit& limit,
                Control& control);

  /// What a parameter has been given: an expression, a value, or nothing.
  std::variant<std::monostate, SourcePtr, Value> claim(std::string_view name);

  /// Throws for each `-D` that no parameter claimed, and for each such key that looks like a
  /// mistake. Returns a warning for each other key.
  std::vector<Diagnostic> check_all_claimed(const Names& names) const;

 private:
  struct Datum {
    Value value;
    std::string file;
    bool is_whole_file = false;
  };

  void check_unread(const std::string& name) const;
  std::optional<UnplacedError> mistake_in(const std::string& key, const Datum& datum,
                                          const Names& names) const;
  std::string hint_for(std::string_view name) const;

  std::map<std::string, SourcePtr, std::less<>> definitions_;
  std::map<std::string, Datum, std::less<>> data_;
  std::set<std::string, std::less<>> declared_;
};

}  // namespace tsat::compiler
