#include "compiler/direct_input.hpp"

#include "compiler/clause_text.hpp"

namespace tsat::compiler {

class DirectClauses::Table final : public Origins {
 public:
  static constexpr const char* name = "<clauses>";

  explicit Table(std::size_t earlier) : earlier_(earlier) {}

  void set_label(ConstraintId id, std::string_view label) {
    labels_.emplace_hint(labels_.end(), id, label);
  }

  void describe(const OriginQuery& query) const override {
    for (const ConstraintId id : query.ids) {
      Origin origin;
      origin.file = name;
      const std::size_t number = earlier_ + index(id) - index(query.first) + 1;
      origin.clause = number;
      origin.position.line = static_cast<std::uint32_t>(number);
      if (const auto label = labels_.find(id); label != labels_.end()) origin.label = label->second;
      describe_clause(query, id, origin);
      query.visit(id, origin);
    }
  }

 private:
  std::size_t earlier_;
  std::map<ConstraintId, std::string> labels_;
};

void DirectClauses::prepare(ProgramBuilder& builder, std::string_view label) {
  if (table_ == nullptr || inputs_seen_ != builder.program().inputs.size()) {
    table_ = &builder.begin_input<Table>(Table::name, count_);
    inputs_seen_ = builder.program().inputs.size();
  }
  if (!label.empty())
    table_->set_label(id_at<ConstraintId>(builder.formula().constraints()), label);
}

}  // namespace tsat::compiler
