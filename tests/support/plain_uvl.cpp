#include "tests/support/plain_uvl.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <sstream>

#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using Mask = PlainUvl::Mask;
using Value = std::function<double(Mask)>;

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r");
  return first == std::string::npos
             ? ""
             : text.substr(first, text.find_last_not_of(" \t\r") - first + 1);
}

// Cuts at each separator that is outside brackets and quotes.
std::vector<std::string> split_outside_brackets(const std::string& text,
                                                const std::string& separator) {
  std::vector<std::string> parts{""};
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && depth == 0 && text.compare(i, separator.size(), separator) == 0) {
      parts.emplace_back();
      i += separator.size() - 1;
      continue;
    }
    if (quote == 0) depth += int{has("([{", {&c, 1})} - int{has(")]}", {&c, 1})};
    if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    }
    parts.back() += c;
  }
  for (std::string& part : parts) part = trimmed(part);
  return parts;
}

std::string inside(const std::string& text) { return text.substr(1, text.size() - 2); }

double apply(const std::string& op, double a, double b) {
  const bool same = std::abs(a - b) < 1e-9;
  if (op == "+" || op == " - ") return op == "+" ? a + b : a - b;
  if (op == "*" || op == "/") return op == "*" ? a * b : a / b;
  const std::map<std::string, bool> truths{
      {"<=>", same},         {"=>", a <= b},       {"|", a + b > 0},      {"&", a * b > 0},
      {"==", same},          {"!=", !same},        {"<=", a < b || same}, {">=", a > b || same},
      {"<", a < b && !same}, {">", a > b && !same}};
  return truths.at(op) ? 1 : 0;
}

Value operand(const PlainUvl& model, const std::string& prefix, const std::string& text) {
  if (text.find_first_not_of("-.0123456789") == std::string::npos)
    return [number = std::stod(text)](Mask) { return number; };
  const std::string name = prefix + replaced(text, "\"", "");
  std::map<std::size_t, double> weights;
  for (std::size_t f = 0; f < model.features.size(); ++f) {
    if (model.features[f].name == name) weights[f] = 1;
    for (const auto& [key, number] : model.features[f].numbers) {
      if (text == "sum(" + key + ")" || name == model.features[f].name + "." + key)
        weights[f] = number;
    }
  }
  REQUIRE_MESSAGE(!weights.empty(), text);
  return [weights](Mask mask) {
    double total = 0;
    for (const auto& [f, weight] : weights) total += (mask >> f & 1U) != 0 ? weight : 0;
    return total;
  };
}

// NOLINTBEGIN(misc-no-recursion): the tests' own files
Value formula(const PlainUvl& model, const std::string& prefix, const std::string& text) {
  for (const std::string op :
       {"<=>", "=>", "|", "&", "!", "==", "!=", "<=", ">=", "<", ">", "+", " - ", "*", "/"}) {
    if (op == "!") {
      if (!text.starts_with('!')) continue;
      return [inner = formula(model, prefix, trimmed(text.substr(1)))](Mask mask) {
        return 1 - inner(mask);
      };
    }
    const std::vector<std::string> parts = split_outside_brackets(text, op);
    if (parts.size() == 1) continue;
    Value left = formula(model, prefix, parts[0]);
    for (std::size_t i = 1; i < parts.size(); ++i)
      left = [op, left, right = formula(model, prefix, parts[i])](Mask mask) {
        return apply(op, left(mask), right(mask));
      };
    return left;
  }
  return text.starts_with('(') ? formula(model, prefix, trimmed(inside(text)))
                               : operand(model, prefix, text);
}

}  // namespace

PlainUvl::PlainUvl(const std::string& text, const std::filesystem::path& folder) {
  read(text, folder, "");
  for (const Text& each : texts_)
    constraints.push_back({each.line, formula(*this, each.prefix, each.formula)});
}

void PlainUvl::read(const std::string& text, const std::filesystem::path& folder,
                    const std::string& prefix) {
  std::string section;
  std::map<std::string, std::filesystem::path> imports;
  std::vector<std::pair<std::size_t, std::size_t>> open;  // an indent, and a feature or a group
  std::istringstream lines(text);
  std::uint32_t number = 1;
  for (std::string whole; std::getline(lines, whole); ++number) {
    const std::string line = split_outside_brackets(whole, "//")[0];
    const std::size_t indent = whole.find_first_not_of(" \t");
    if (line.empty()) continue;
    if (indent == 0) section = line;
    if (indent > 0 && section == "constraints") texts_.push_back({number, prefix, line});
    if (const auto words = split_outside_brackets(line, " as "); indent > 0 && section == "imports")
      imports[words.back()] = folder / (replaced(replaced(words[0], "\"", ""), ".", "/") + ".uvl");
    if (indent == 0 || section != "features") continue;

    std::erase_if(open, [&](const auto& entry) { return entry.first >= indent; });
    if (open.size() % 2 == 1) {
      groups_.push_back({open.back().second, line});
      open.emplace_back(indent, groups_.size() - 1);
      continue;
    }
    const std::string name = replaced(trimmed(line.substr(0, line.find('{'))), "\"", "");
    if (!open.empty()) {
      Group& group = groups_[open.back().second];
      group.members |= Mask{1} << features.size();
      features.push_back({prefix + name, group.parent, group.head == "optional"});
    } else if (prefix.empty()) {
      features.push_back({name});
    }
    open.emplace_back(indent, features.size() - 1);
    if (has(line, "{")) read_attributes(inside(line.substr(line.find('{'))), {number, prefix, ""});
    if (const std::string alias = name.substr(0, name.rfind('.')); alias != name)
      read(read_file(imports.at(alias)), imports.at(alias).parent_path(), prefix + alias + '.');
  }
}
// NOLINTEND(misc-no-recursion)

void PlainUvl::read_attributes(const std::string& text, const Text& place) {
  for (const std::string& attribute : split_outside_brackets(text, ",")) {
    const std::string key = attribute.substr(0, attribute.find(' '));
    const std::string value = trimmed(attribute.substr(key.size()));
    if (key == "constraint" || key == "constraints") {
      for (const std::string& each :
           split_outside_brackets(key == "constraint" ? value : inside(value), ","))
        texts_.emplace_back(place).formula = each;
    } else if (!value.empty() && has("-0123456789", value.substr(0, 1))) {
      features.back().numbers[key] = std::stod(value);
    }
  }
}

bool PlainUvl::fits_tree(Mask mask) const {
  return (mask & 1U) != 0 && std::ranges::all_of(groups_, [&](const Group& group) {
           const int count = std::popcount(mask & group.members);
           const std::string& head = group.head;
           if ((mask >> group.parent & 1U) == 0) return count == 0;
           if (head == "mandatory") return count == std::popcount(group.members);
           if (head[0] != '[')
             return head == "optional" || count == 1 || (head == "or" && count > 1);
           const std::string most = head.substr(head.find_last_of("[.") + 1);
           return count >= std::stoi(head.substr(1)) &&
                  (most[0] == '*' || count <= std::stoi(most));
         });
}

std::vector<Mask> PlainUvl::configurations(const Rule* skipped) const {
  // Only a feature whose parent is on is worth trying, which makes some thirty features feasible.
  std::vector<Mask> masks{1};
  for (std::size_t f = 1; f < features.size(); ++f) {
    for (std::size_t i = masks.size(); i-- > 0;) {
      if ((masks[i] >> features[f].parent & 1U) != 0) masks.push_back(masks[i] | Mask{1} << f);
    }
  }
  std::erase_if(masks, [&](Mask mask) {
    return !fits_tree(mask) || std::ranges::any_of(constraints, [&](const Rule& rule) {
      return &rule != skipped && rule.value(mask) == 0;
    });
  });
  return masks;
}

std::set<Selection> PlainUvl::selections() const {
  std::set<Selection> all;
  for (const Mask mask : configurations()) {
    Selection names;
    for (std::size_t f = 0; f < features.size(); ++f) {
      if ((mask >> f & 1U) != 0) names.insert(features[f].name);
    }
    all.insert(names);
  }
  return all;
}

std::set<Selection> selections_of(Model& model) {
  std::set<Selection> all;
  model.for_each_solution([&](const Answer& answer) {
    Selection names;
    for (const auto& [name, value] : answer.values()) {
      if (std::get<bool>(value)) names.insert(replaced(name, "`", ""));
    }
    REQUIRE(all.insert(names).second);
    return true;
  });
  return all;
}

}  // namespace tsat::test
