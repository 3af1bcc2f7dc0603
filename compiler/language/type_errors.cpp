#include "compiler/language/type_errors.hpp"

#include <fmt/format.h>

#include "compiler/language/lists.hpp"

namespace tsat::compiler {

std::string described(const Value& value) {
  const Type type = type_of(value);
  if (type == Type::null || has_variables(value)) return std::string(type_name(type));
  const auto* const text = std::get_if<TextPtr>(&value);
  const bool has_remark = text != nullptr && (*text)->remark;
  return fmt::format("{} ({}{})", type_name(type), source_text(value, 40),
                     has_remark ? "; " + *(*text)->remark : "");
}

void reject_odd_number(const Value& value) {
  if (const auto* const odd = std::get_if<OddNumberPtr>(&value)) {
    throw UnplacedError((*odd)->complaint, "numbers are 64-bit integers: scale or round the data");
  }
}

void wrong_type(std::string_view wanted, const Value& found, std::string hint) {
  reject_odd_number(found);
  throw UnplacedError(fmt::format("expected {}, found {}", wanted, described(found)),
                      std::move(hint));
}

}  // namespace tsat::compiler
