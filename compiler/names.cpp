#include "compiler/names.hpp"

#include <charconv>

#include "grammar/tsat/syntax.hpp"

namespace tsat::compiler {

NameId Names::enter(std::string_view name, Symbol symbol, Declaration where) {
  const NameId id = table_.add(NameTable::Key(name), symbol, where.offset);
  if (sources_.empty() || sources_.rbegin()->second != where.source)
    sources_.emplace(id, where.source);
  return id;
}

void Names::add_plain(std::string_view name, Declared variable, Declaration where) {
  if (runs_.empty() || runs_.back().kind != Run::Kind::plain ||
      runs_.back().domain != variable.domain ||
      runs_.back().member(runs_.back().count).first != variable.first) {
    runs_.push_back({Run::Kind::plain, variable.first, 0, static_cast<std::uint32_t>(plain_.size()),
                     variable.domain});
  }
  ++runs_.back().count;
  const auto kind = variable.domain == nullptr ? Symbol::Kind::variable : Symbol::Kind::valued;
  plain_.push_back(enter(name, {kind, index(variable.first)}, where));
}

void Names::add_numbered(std::uint32_t first_number, Variable first, std::uint32_t count) {
  if (count == 0) return;
  if (runs_.empty() || runs_.back().kind != Run::Kind::numbered ||
      runs_.back().start + runs_.back().count != first_number ||
      runs_.back().member(runs_.back().count).first != first) {
    runs_.push_back({Run::Kind::numbered, first, 0, first_number});
  } else {
    numbered_.erase(first_number - 1);
  }
  runs_.back().count += count;
  numbered_.emplace(first_number + count - 1, runs_.back());
}

void Names::add_array(Array array, Declaration where) {
  const auto id = static_cast<std::uint32_t>(arrays_.size());
  enter(array.name, {Symbol::Kind::array, id}, where);
  runs_.push_back(
      {Run::Kind::array, array.first, static_cast<std::uint32_t>(array.size()), id, array.domain});
  arrays_.push_back(std::make_shared<const Array>(std::move(array)));
}

const Domain* Names::add_domain(Domain domain) {
  has_choices_ = has_choices_ || !domain.is_integer();
  return &domains_.emplace_back(std::move(domain));
}

void Names::add_equality(Variable bit, Variable bound) {
  equality_above_.emplace(bound, bit);
  bound_below_.emplace(bit, bound);
}

void Names::rename(Variable variable, std::string_view name) {
  renamed_.emplace(variable, enter(name, {Symbol::Kind::variable, index(variable)}, {}));
}

std::optional<Variable> Names::find_by_number(std::uint32_t number, Among among) const {
  for (const Numbering& file : numberings_) {
    if (number == 0 || number > file.count) continue;
    const Variable variable =
        file.variables.empty() ? Variable{number - 1} : file.variables[number - 1];
    const bool is_unnamed = !file.has_names && run_of(variable).kind == Run::Kind::numbered &&
                            !renamed_.contains(variable);
    if (!is_hidden(variable) && (among == Among::all_files || is_unnamed)) return variable;
  }
  return std::nullopt;
}

bool Names::are_all_numbers() const {
  return renamed_.empty() && std::ranges::all_of(runs_, [](const Run& run) {
           return run.kind == Run::Kind::numbered && run.start == index(run.first) + 1;
         });
}

std::optional<std::uint32_t> number_in_name(std::string_view name) {
  if (name.size() < 2 || name[0] != 'x' || (name[1] == '0' && name.size() > 2)) return std::nullopt;
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(name.data() + 1, name.data() + name.size(), number);
  if (error != std::errc() || end != name.data() + name.size()) return std::nullopt;
  return number;
}

std::optional<Symbol> Names::find_numbered(std::string_view name) const {
  const auto number = numbered_.empty() ? std::nullopt : number_in_name(name);
  if (!number) return std::nullopt;
  const auto found = numbered_.lower_bound(*number);
  if (found == numbered_.end() || found->second.start > *number) return std::nullopt;
  return Symbol{Symbol::Kind::variable, index(found->second.first) + *number - found->second.start};
}

Declaration Names::declaration(std::string_view name) const {
  const NameId id = table_.find(NameTable::Key(name));
  if (id == none<NameId>) return {};
  return {std::prev(sources_.upper_bound(id))->second, table_.entry(id).declared_at};
}

void Names::offer_to(Suggestion& suggestion, std::optional<Symbol::Kind> only) const {
  table_.for_each([&](std::string_view name) {
    if (!only || find(name).value_or(Symbol()).kind == only) suggestion.consider(name);
  });
}

const Names::Run& Names::run_of(Variable variable) const {
  return *std::prev(std::ranges::upper_bound(runs_, variable, {}, &Run::first));
}

std::string Names::plain_name(const Run& run, Variable variable) const {
  const std::uint32_t position = run.start + static_cast<std::uint32_t>(run.offset_of(variable));
  if (run.kind == Run::Kind::plain) return std::string(table_.text(plain_[position]));
  if (const auto better = renamed_.find(variable); better != renamed_.end())
    return std::string(table_.text(better->second));
  std::array<char, 12> name{'x'};
  return {name.data(), std::to_chars(name.data() + 1, name.data() + name.size(), position).ptr};
}

}  // namespace tsat::compiler
