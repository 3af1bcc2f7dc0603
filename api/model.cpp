#include "api/asking.hpp"
#include "compiler/language/lone_expression.hpp"
#include "report/formats.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/questions/checker.hpp"
#include "runtime/questions/forced.hpp"
#include "runtime/questions/tidy.hpp"

namespace tsat {
namespace {

using runtime::Assignment;

Answer ask_why(Model::State& model, const compiler::Goal& goal, bool explain) {
  return ask_if_satisfiable(model, explain, {}, [&](Assignment solution) -> report::Answer {
    const report::Proposition asked{goal.literal, goal.text};
    runtime::Formula denied = model.program->formula;
    denied.append(goal.denial);
    const bool is_denied = goal.literal && !solution.holds(*goal.literal);
    if (auto other = is_denied ? solution : runtime::decide(denied, model.control))
      return report::NotForced{asked, {runtime::tidy(denied, std::move(*other), model.control)}};
    report::Forced answer{asked, std::nullopt};
    if (explain) answer.reason = runtime::explain_reason(denied, goal.literal, model.control);
    return answer;
  });
}

report::Checked checked(Model::State& model, Assignment values,
                        std::optional<compiler::Configuration> file = {}) {
  runtime::Constraints broken =
      runtime::Checker(model.program->formula).broken_by(values, model.control);
  return {std::move(values), std::move(broken), std::move(file)};
}

}  // namespace

Model::Model(std::unique_ptr<State> state) : state_(std::move(state)) {}
Model::Model(Model&& other) noexcept = default;
Model& Model::operator=(Model&& other) noexcept = default;
Model::~Model() = default;

Size Model::size() const {
  const runtime::Formula& formula = state_->program->formula;
  return {state_->program->names.count(), formula.constraints(), formula.clauses(),
          formula.is_binary()};
}

bool Model::has_goals() const { return state_->program->has_goals(); }

const std::vector<Diagnostic>& Model::warnings() const { return state_->warnings; }

const std::vector<std::string>& Model::files() const { return state_->program->files->opened(); }

Literal Model::literal(const std::string& text) const {
  return guarded("literal", [&] {
    return compiler::parse_literal(*state_->program, "<literal>", text).number();
  });
}

std::string Model::name(Literal literal) const {
  return state_->program->names.spell(to_inner(literal, state_->program->formula.user_variables()));
}

std::vector<ArrayShape> Model::arrays() const {
  const compiler::Program& program = *state_->program;
  std::vector<ArrayShape> shapes;
  const auto add = [&](const std::string& name, std::span<const compiler::Dimension> dimensions) {
    ArrayShape& shape = shapes.emplace_back(ArrayShape{name, {}});
    for (const compiler::Dimension& dimension : dimensions)
      shape.has_integer_indices.push_back(
          dimension.keys->size() > 0 && type_of(dimension.keys->at(0)) == compiler::Type::integer);
  };
  for (const compiler::Names::Run& run : program.names.runs()) {
    if (run.kind == compiler::Names::Run::Kind::array)
      add(program.names.array(run).name, program.names.array(run).dimensions);
  }
  for (const compiler::Show& show : program.shows) {
    if (show.is_derived && !show.dimensions.empty()) add(show.name, show.dimensions);
  }
  return shapes;
}

Model Model::assuming(std::span<const Literal> literals,
                      std::span<const std::string> formulas) const {
  return guarded("tsat", [&] {
    return Model(with_assumptions(*state_, lower_assumptions(*state_, literals, formulas)));
  });
}

void Model::set_control(const Control& control) { state_->control = to_inner(control); }

Answer Model::why(Literal literal, bool explain) {
  const compiler::Program& program = *state_->program;
  return ask_why(*state_,
                 compiler::goal_of(program, to_inner(literal, program.formula.user_variables())),
                 explain);
}

Answer Model::why(const std::string& formula, bool explain) {
  try {
    return ask_why(*state_,
                   guarded("why",
                           [&] {
                             return compiler::parse_goal(*state_->program, "<formula>", formula,
                                                         state_->control);
                           }),
                   explain);
  } catch (const Stopped&) {
    return answer_of(*state_, report::Unknown{runtime::Phase::reading});
  }
}

Answer Model::forced(bool explain) {
  const compiler::Program& program = *state_->program;
  return ask_if_satisfiable(*state_, explain, {}, [&](Assignment solution) {
    return report::shared_values(
        program.names,
        runtime::forced_literals(program.formula, std::move(solution), state_->control));
  });
}

Answer Model::check() { return answer_of(*state_, report::Checked()); }

Answer Model::check_solution(const SolutionFile& solution) {
  return ask(*state_, [&] {
    compiler::Configuration file = read_configuration(*state_, solution, compiler::Fit::exact);
    Assignment values = file.values(*state_->program);
    return checked(*state_, std::move(values), std::move(file));
  });
}

Answer Model::check(std::span<const Literal> true_variables) {
  const compiler::Program& program = *state_->program;
  Assignment values = program.names.first_values(program.formula.variables());
  for (const Literal literal : true_variables) {
    const auto [variable, relation, position] =
        program.names.meaning(to_inner(literal, program.formula.user_variables()));
    if (relation == compiler::Relation::equal ||
        (relation == compiler::Relation::at_least && position > variable.position_in(values)))
      variable.assign(position, values);
  }
  program.names.derive_equalities(values);
  return ask(*state_, [&] { return checked(*state_, std::move(values)); });
}

void Model::write(const Sink& sink, Format format) const {
  report::Output out(
      [&](std::string_view piece) {
        state_->control.check();
        sink(piece);
      },
      {}, state_->control);
  guarded("tsat", [&] {
    switch (format) {
      case Format::dimacs: report::write_dimacs(out, *state_->program); break;
      case Format::tsat: report::write_tsat(out, *state_->program); break;
      case Format::dot: report::write_dot(out, *state_->program); break;
      case Format::text:
      case Format::json:
      case Format::html:
      case Format::csv:
        throw Error(option("Format"), "a model can be written only as dimacs, tsat or dot");
    }
    out.flush();
  });
}

}  // namespace tsat
