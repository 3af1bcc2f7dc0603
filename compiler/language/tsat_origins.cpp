#include "compiler/language/tsat_origins.hpp"

#include "compiler/language/filled_text.hpp"
#include "compiler/language/interpreter.hpp"
#include "compiler/language/lists.hpp"
#include "compiler/logic/flat_text.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {
namespace {

class Replay {
 public:
  Replay(const TsatOrigins& origins, const OriginQuery& query)
      : origins_(origins),
        query_(query),
        wanted_(query.ids),
        circuit_(query.circuit != nullptr ? *query.circuit
                                          : scratch_.emplace(query.program.circuit)),
        resolver_(query.program.names, nullptr),
        evaluator_(query.program, circuit_, SizeLimit(SizeLimit::highest), query.control),
        interpreter_(
            evaluator_, [this](const Node& statement) { state(statement); },
            [this](const Node& loop, std::size_t pass) { return steer(loop, pass); }),
        locator_(*origins.source) {
    evaluator_.skip_surveys();
  }

  void run() {
    try {
      while (!wanted_.empty()) {
        checkpoints().skip_towards(wanted_.front(), cursor_);
        query_.control.tick();
        run_next_statement();
      }
    } catch (const Finished&) {  // NOLINT(bugprone-empty-catch)
      // The way out of a loop that has more passes.
    }
  }

 private:
  struct Finished : std::exception {};

  const Checkpoints& checkpoints() const { return origins_.checkpoints.at(index(query_.role)); }

  // Skips the passes that make nothing that is wanted.
  std::size_t steer(const Node& loop, std::size_t pass) {
    const Checkpoints::Checkpoint nearest = checkpoints().last_before(wanted_.front());
    if (nearest.offset > loop.span.begin) {
      cursor_ = nearest;
      return SIZE_MAX;
    }
    if (nearest.offset < loop.span.begin || nearest.pass <= pass) return pass;
    cursor_.next = nearest.next;
    return nearest.pass;
  }

  void run_next_statement() {
    if (origins_.is_assumption) {
      tree_ = grammar::parse_expression(*origins_.source);
    } else {
      std::vector<Diagnostic> none_expected;
      cursor_.offset =
          grammar::parse_statements(*origins_.source, cursor_.offset, 1, tree_, none_expected);
    }
    if (tree_.roots().empty())
      throw InputError(
          file_error(origins_.source->name(), "this file changed while it was in use"));
    const Node& root = tree_.roots().front();
    if (is_declaration(root)) return;
    places_.clear();
    resolver_.begin(tree_);
    resolver_.resolve(root);
    evaluator_.begin(tree_, resolver_);
    interpreter_.run(root);
  }

  void state(const Node& statement) {
    if (role_of(statement) != query_.role) return;
    const ConstraintId id =
        std::exchange(cursor_.next, id_at<ConstraintId>(index(cursor_.next) + 1));
    if (id != wanted_.front()) return;
    query_.visit(id, origin_of(statement, id));
    wanted_ = wanted_.subspan(1);
    if (wanted_.empty()) throw Finished();
  }

  Origin origin_of(const Node& statement, ConstraintId id) {
    Origin origin;
    origin.file = origins_.source->name();
    origin.position = place_of(statement);
    if (origins_.is_assumption) origin.citation = Origin::Citation::file;
    if (evaluator_.is_in_loop()) origin.loop = places_.begin()->second;
    const Node& formula = subject_of(tree_, statement);
    const Node* const condition = condition_of(formula);
    if (query_.circuit != nullptr) {
      origin.formula = evaluator_.formula(formula);
      if (condition != nullptr) origin.condition = evaluator_.formula(*condition);
      circuit_.keep_all();
    }
    if (query_.detail == Detail::place) return origin;

    if (condition != nullptr) origin.condition_text = tree_.spelling(condition->span);
    origin.text = tree_.spelling(formula.span);
    const auto& remarks = origins_.remarks.at(index(query_.role));
    if (const auto remark = remarks.find(id); remark != remarks.end()) origin.note = remark->second;
    origin.bindings = evaluator_.loop_values();
    if (&formula != &tree_.child(statement)) add_label(tree_.child(statement), origin);
    if (query_.detail == Detail::filled && !query_.control.is_overdue()) {
      evaluator_.reset_limit(SizeLimit(small_job));
      fill_in(evaluator_, query_.program, formula, origin);
      evaluator_.reset_limit(SizeLimit(SizeLimit::highest));
    }
    if (query_.detail == Detail::flat) add_flat_text(statement, id, origin);
    return origin;
  }

  const Node* condition_of(const Node& formula) const {
    const Node* node = &formula;
    while (node->kind == Kind::group) node = &tree_.child(*node);
    // `a -> false` is a way to say `!a`.
    const bool is_arrow = node->kind == Kind::implication &&
                          tree_.child(*node, 1).joiner == grammar::Operator::implies &&
                          tree_.child(*node, 1).kind != Kind::falsehood;
    return is_arrow ? &tree_.child(*node) : nullptr;
  }

  void add_flat_text(const Node& rule, ConstraintId id, Origin& origin) {
    const Node& subject = subject_of(tree_, rule);
    const Names& names = query_.program.names;
    if (query_.role == Role::objective) {
      spell_flat(circuit_, names, evaluator_.linear(subject),
                 {rule.kind == Kind::maximum ? "maximize " : "minimize "}, origin);
      return;
    }
    Framing framing{query_.role == Role::wish ? "prefer " : ""};
    if (rule.kind == Kind::weighted_wish)
      framing.after = " weight " + std::to_string(query_.program.weight_of(id));
    spell_flat(circuit_, names, evaluator_.formula(subject), framing, origin);
  }

  // A loop goes back to its first statement, which must not mean counting lines from the top.
  Position place_of(const Node& statement) {
    if (places_.empty()) {
      places_[tree_.roots().front().span.begin];
      for (const Node& node : tree_.nodes) {
        if (is_rule(node)) places_[node.span.begin];
      }
      for (auto& [offset, position] : places_) position = locator_.locate(offset);
    }
    return places_.at(statement.span.begin);
  }

  // A part that cannot be evaluated stays as it was written: a label must not cost the user the
  // answer.
  void add_label(const Node& string, Origin& origin) {
    std::string& text = origin.label.emplace();
    for (const Node& part : tree_.children(string)) {
      constexpr std::size_t when_overdue = 50;
      evaluator_.reset_limit(SizeLimit(
          part.kind != Kind::text && query_.control.is_overdue() ? when_overdue : small_job));
      const auto begin = static_cast<Offset>(text.size());
      text += shown(part).value_or("{" + tree_.spelling(part.span) + "}");
      if (part.kind != Kind::text)
        origin.label_values.push_back({begin, static_cast<Offset>(text.size())});
    }
    evaluator_.reset_limit(SizeLimit(SizeLimit::highest));
  }

  std::optional<std::string> shown(const Node& part) {
    try {
      const Value value = evaluator_.value(part);
      const auto* const term = std::get_if<Term>(&value);
      if (term != nullptr && term->is_literal())
        return query_.program.names.spell(term->literal(), Quoting::where_needed);
      if (const auto* const variable = std::get_if<Declared>(&value))
        return query_.program.names.spell(*variable, Quoting::where_needed);
      if (has_variables(value)) return std::nullopt;
      return type_of(value) == Type::object ? brief_text(value) : plain_text(value, 10'000);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  const TsatOrigins& origins_;
  const OriginQuery& query_;
  std::span<const ConstraintId> wanted_;
  std::optional<Circuit> scratch_;
  Circuit& circuit_;
  Resolver resolver_;
  Evaluator evaluator_;
  Interpreter interpreter_;
  sources::Locator locator_;
  Tree tree_;
  std::map<Offset, Position> places_;
  Checkpoints::Checkpoint cursor_{};
};

}  // namespace

std::optional<std::uint32_t> TsatOrigins::end_of_block_at(std::uint32_t line) const {
  sources::Locator locator(*source);
  std::vector<Diagnostic> none_expected;
  Tree tree;
  for (Offset offset = 0; offset < source->size() && locator.locate(offset).line <= line;) {
    offset = grammar::parse_statements(*source, offset, 1, tree, none_expected);
    std::map<Offset, Offset> blocks;
    for (const Node& node : tree.nodes) {
      if (node.kind == Kind::loop || node.kind == Kind::branch)
        blocks[node.span.begin] = node.span.end;
    }
    for (const auto& [begin, end] : blocks) {
      if (locator.locate(begin).line == line) return locator.locate(end).line;
    }
  }
  return std::nullopt;
}

void TsatOrigins::describe(const OriginQuery& query) const { Replay(*this, query).run(); }

}  // namespace tsat::compiler
