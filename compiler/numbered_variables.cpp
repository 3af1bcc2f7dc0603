#include "compiler/numbered_variables.hpp"

#include <fmt/format.h>
#include <tsl/robin_set.h>

#include <filesystem>

namespace tsat::compiler {
namespace {

class Binder {
 public:
  Binder(ProgramBuilder& builder, const NumberedVariables& variables)
      : builder_(builder),
        names_(builder.names()),
        given_(variables),
        numbering_{.count = variables.count, .has_names = !variables.names.empty()} {}

  void run() {
    if (names_.empty()) {
      add_all();
    } else {
      bind_each();
    }
    if (given_.shares_numbers) names_.add_numbering(std::move(numbering_));
  }

 private:
  std::uint32_t end() const {
    return static_cast<std::uint32_t>(given_.first_number + given_.count);
  }
  bool is_hidden(std::uint32_t number) const {
    return std::ranges::binary_search(given_.hidden, number);
  }

  // The first input's numbers are right as they are, and unnamed variables cost nothing.
  void add_all() {
    std::uint32_t next = given_.first_number;
    for (const auto& [number, name] : given_.names) {
      builder_.add_numbered_variables(next, number - next);
      builder_.add_plain_variable(name);
      next = number + 1;
    }
    builder_.add_numbered_variables(next, end() - next);
    for (const std::uint32_t number : given_.hidden)
      names_.hide(id_at<Variable>(number - given_.first_number));
  }

  void bind_each() {
    for (const auto& [number, name] : given_.names) {
      if (const auto earlier = shared_by_name(name); earlier && !is_hidden(number))
        claimed_.insert(*earlier);
    }
    for (std::uint32_t number = given_.first_number; number < end(); ++number) {
      builder_.control().tick();
      numbering_.variables.push_back(bind(number));
    }
    builder_.formula().rename_from(
        builder_.program().inputs.back().first(Role::constraint), [&](Literal literal) {
          return literal.on(numbering_.variables[index(literal.variable())]);
        });
  }

  Variable bind(std::uint32_t number) {
    const auto comment = given_.names.find(number);
    const bool is_named = comment != given_.names.end();
    const std::string name = is_named ? comment->second : fmt::format("x{}", number);
    if (is_hidden(number)) {
      const Variable own = add(number, name, is_named);
      names_.hide(own);
      return own;
    }
    const auto earlier = is_named ? named_match(number, name) : unnamed_match(number, name);
    return earlier ? *earlier : add(number, name, is_named);
  }

  // A file with no names at all learns them from a later one, so that their order does not matter.
  std::optional<Variable> named_match(std::uint32_t number, const std::string& name) {
    if (names_.find(name)) return shared_by_name(name);
    const auto earlier = names_.find_by_number(number, Names::Among::unnamed_files);
    if (!earlier || !claimed_.insert(*earlier).second) return std::nullopt;
    names_.rename(*earlier, name);
    return earlier;
  }

  // Two variables of one file are never the same.
  std::optional<Variable> unnamed_match(std::uint32_t number, const std::string& name) const {
    auto earlier = given_.shares_numbers ? names_.find_by_number(number) : std::nullopt;
    if (!earlier) earlier = shared_by_name(name);
    return earlier && claimed_.contains(*earlier) ? std::nullopt : earlier;
  }

  std::optional<Variable> shared_by_name(const std::string& name) const {
    const auto symbol = names_.find(name);
    if (!symbol) return std::nullopt;
    if (symbol->kind != Symbol::Kind::variable) {
      throw UnplacedError(
          fmt::format("variable {} is called `{}`, which is already an array or a constant",
                      name.substr(1), name));
    }
    const Variable variable{symbol->number};
    return names_.is_hidden(variable) ? std::nullopt : std::optional(variable);
  }

  Variable add(std::uint32_t number, std::string name, bool is_named) {
    if (!is_named && !names_.find(name)) return builder_.add_numbered_variables(number, 1);
    // "x12 of b.cnf" stands beside the `x12` of another file.
    if (names_.find(name)) name += " of " + file_name();
    while (names_.find(name)) name += '\'';
    return builder_.add_plain_variable(name);
  }

  std::string file_name() const {
    std::string name = std::filesystem::path(builder_.program().inputs.back().name).filename();
    std::erase_if(name, [](char c) { return c < ' ' || c > '~' || c == '`'; });
    return name;
  }

  ProgramBuilder& builder_;
  Names& names_;
  const NumberedVariables& given_;
  Numbering numbering_;
  tsl::robin_set<Variable> claimed_;  // by a name of this input
};

}  // namespace

void bind_variables(ProgramBuilder& builder, const NumberedVariables& variables) {
  Binder(builder, variables).run();
}

}  // namespace tsat::compiler
