#include "compiler/goals.hpp"

#include "compiler/logic/objective_lowering.hpp"
#include "runtime/excerpt.hpp"

namespace tsat::compiler {
namespace {

class GoalLowering {
 public:
  GoalLowering(const Program& program, Control& control)
      : program_(program),
        control_(control),
        budget_(program.limit.budget(control)),
        goals_{program.wishes},
        next_gauge_(program.formula.user_variables()) {}

  runtime::Goals run(const Configuration* near) && {
    if (near != nullptr || !program_.aims.empty()) {
      circuit_ = program_.circuit;
      goals_.grids = grids_of(program_.names);
    }
    if (near != nullptr) add(lower(changes_from(*near), false));
    for (const Aim& aim : program_.aims) {
      add_plain_wishes(aim.wishes_before);
      add(aim.role == Role::wish ? weight_refused() : lower(aim));
    }
    add_plain_wishes(program_.count(Role::wish));
    return std::move(goals_);
  }

 private:
  void add(runtime::Objective objective) {
    next_gauge_ = objective.gauges.user_variables();
    goals_.stages.emplace_back(std::move(objective));
  }

  void add_plain_wishes(std::size_t end) {
    runtime::Constraints ids;
    for (; next_wish_ < end; ++next_wish_) {
      const auto id = id_at<ConstraintId>(next_wish_);
      if (program_.weight_of(id) == 0) ids.push_back(id);
    }
    if (!ids.empty()) goals_.stages.emplace_back(std::move(ids));
  }

  Linear changes_from(const Configuration& old) {
    Linear changes;
    for (const auto& [variable, position, given, place] : old.entries)
      changes.add(1, position ? ~circuit_.has_value(variable, *position) : Term::constant(true));
    return changes;
  }

  runtime::Objective lower(const Linear& expression, bool is_maximum) {
    return lower_objective(circuit_, program_.names, expression, is_maximum, next_gauge_, budget_);
  }

  runtime::Objective lower(const Aim& aim) {
    try {
      return lower(aim.expression, aim.is_maximum);
    } catch (const UnplacedError& error) {
      std::string place;
      program_.describe(Role::objective, {&aim.id, 1}, Detail::place, control_,
                        [&](ConstraintId /*id*/, const Origin& origin) {
                          place =
                              std::string(origin.file) + ':' + std::to_string(origin.position.line);
                        });
      throw InputError(file_error(place, error.message, error.hint).as(error.kind()));
    }
  }

  runtime::Objective weight_refused() const {
    runtime::Constraints ids;
    std::vector<runtime::SoftConstraint> soft;
    for (const auto& [id, weight] : program_.weights) {
      soft.push_back({id_at<ConstraintId>(ids.size()), weight});
      ids.push_back(id);
    }
    Formula wishes = runtime::subformula(program_.wishes, ids);
    wishes.widen_to(next_gauge_);
    runtime::Objective objective = runtime::weight_broken(std::move(wishes), soft);
    objective.soft = std::move(ids);
    return objective;
  }

  const Program& program_;
  Control& control_;
  SizeBudget budget_;
  Circuit circuit_;
  runtime::Goals goals_;
  std::size_t next_gauge_;
  std::size_t next_wish_ = 0;
};

}  // namespace

std::vector<runtime::Grid> grids_of(const Names& names) {
  std::vector<runtime::Grid> grids;
  std::vector<ListPtr> axes;  // null for a run
  const auto axis_of = [&](const ListPtr& keys) {
    constexpr std::size_t most_to_compare = 64;
    for (std::size_t a = 0; keys && a < std::min(axes.size(), most_to_compare); ++a) {
      if (axes[a] && identical(axes[a], keys)) return id_at<runtime::AxisId>(a);
    }
    axes.push_back(keys);
    return id_at<runtime::AxisId>(axes.size() - 1);
  };
  for (const Names::Run& run : names.runs()) {
    if (run.count == 0) continue;
    runtime::Grid& grid = grids.emplace_back(runtime::Grid{run.first, run.bits(), {}});
    if (run.kind != Names::Run::Kind::array) {
      grid.dimensions.push_back({axis_of(nullptr), run.count});
      continue;
    }
    for (const Dimension& dimension : names.array(run).dimensions)
      grid.dimensions.push_back({axis_of(dimension.keys), dimension.keys->size()});
  }
  return grids;
}

runtime::Goals lower_goals(const Program& program, const Configuration* near, Control& control) {
  return GoalLowering(program, control).run(near);
}

}  // namespace tsat::compiler
