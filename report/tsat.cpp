#include "report/exhibits.hpp"
#include "report/explanation.hpp"
#include "report/formats.hpp"
#include "report/text/goal_text.hpp"

namespace tsat::report {
namespace {

void end_declaration(Output& out, const compiler::Domain* domain) {
  if (domain != nullptr) out << " in " << compiler::source_text(domain->values());
  out << '\n';
}

using Wanted = std::function<bool(Variable)>;

// Each dimension keeps the keys that a wanted member has.
void declare_array(Output& out, const compiler::Array& array, const Wanted& is_wanted) {
  out << "var " << compiler::spell_name(array.name);
  for (const char* separator = "["; const compiler::Dimension& dimension : array.dimensions) {
    out << std::exchange(separator, ", ");
    std::vector<bool> is_used(dimension.keys->size());
    for (std::size_t offset = 0; offset < array.size(); ++offset) {
      if (is_wanted(array.member(offset).first)) is_used[position_along(dimension, offset)] = true;
    }
    if (std::find(is_used.begin(), is_used.end(), false) == is_used.end()) {
      out << compiler::source_text(dimension.keys);
      continue;
    }
    const char* before = "[";
    for (std::size_t k = 0; k < is_used.size(); ++k) {
      if (is_used[k])
        out << std::exchange(before, ", ") << compiler::source_text(dimension.keys->at(k));
    }
    out << ']';
  }
  end_declaration(out << ']', array.domain);
}

// Declares the variables for which `is_wanted` holds.
// Returns whether there were any.
bool declare(Output& out, const Names& names, const Wanted& is_wanted) {
  bool any = false;
  std::size_t line_length = 0;
  const compiler::Domain* domain = nullptr;  // of that line
  const auto end_line = [&] {
    if (std::exchange(line_length, 0) > 0) end_declaration(out, domain);
  };
  for (const Names::Run& run : names.runs()) {
    for (std::size_t i = 0; i < run.count; ++i) {
      if (!is_wanted(run.member(i).first)) continue;
      any = true;
      if (run.kind == Names::Run::Kind::array) {
        end_line();
        declare_array(out, names.array(run), is_wanted);
        break;
      }
      const std::string name = names.spell(run.member(i));
      if (line_length + name.size() > 94 || run.domain != domain) end_line();
      domain = run.domain;
      out << (line_length == 0 ? "var " : ", ") << name;
      line_length += name.size() + 2;
    }
  }
  end_line();
  return any;
}

void write_conflict(Output& out, const Explanation& conflict) {
  const Program& program = conflict.program();
  out << "# Unsatisfiable: " << conflict.summary() << ".\n";
  if (!conflict.reason().is_minimal) out << "# " << conflict.caveats().front() << '\n';

  // A constraint's text may name variables that its clauses have no need of, so those are found
  // first.
  runtime::IdSet<Variable> used(program.formula.user_variables());
  conflict.describe(conflict.constraints(), Detail::flat,
                    [&](ConstraintId id, const Origin& origin) {
                      for (const Declared variable : conflict.variables_of(id))
                        used.insert(variable.first);
                      for (const Variable variable : origin.flat_variables)
                        used.insert(program.names.declared(variable).first);
                    });
  declare(out, program.names, [&](Variable variable) { return used.contains(variable); });
  conflict.describe(
      conflict.constraints(), Detail::flat, [&](ConstraintId /*id*/, const Origin& origin) {
        out << '\n';
        if (origin.citation <= Origin::Citation::file)
          out << "# " << printable(place_text(origin)) << (origin.bindings.empty() ? "" : " with ")
              << printable(loop_values_text(origin)) << '\n';
        out << origin.flat;
      });
}

void for_each_flat(Output& out, const Program& program, Role role,
                   const std::function<void(ConstraintId, const std::string&)>& visit) {
  program.describe(role, runtime::first_constraints(program.count(role)), Detail::flat,
                   out.control(),
                   [&](ConstraintId id, const Origin& origin) { visit(id, origin.flat); });
}

// Their order is their rank.
void write_goals(Output& out, const Program& program) {
  std::vector<std::string> objectives;
  for_each_flat(out, program, Role::objective,
                [&](ConstraintId /*id*/, const std::string& text) { objectives.push_back(text); });
  auto aim = program.aims.begin();
  const auto write_objectives_before = [&](std::size_t wish) {
    for (; aim != program.aims.end() && aim->wishes_before <= wish; ++aim) {
      if (aim->role == Role::objective) out << objectives[index(aim->id)];
    }
  };
  for_each_flat(out, program, Role::wish, [&](ConstraintId id, const std::string& text) {
    write_objectives_before(index(id));
    out << text;
  });
  write_objectives_before(SIZE_MAX);
}

}  // namespace

void write_tsat(Output& out, const Program& program, const Answer& answer) {
  if (const auto* const solved = std::get_if<Solved>(&answer)) {
    write_scores(out << "# A solution, as facts to give beside the model.\n", program, *solved,
                 "# ");
    for (const Names::Run& run : program.names.runs()) {
      for (std::size_t i = 0; i < run.count; ++i) {
        const Declared variable = run.member(i);
        out << program.names.spell({variable, compiler::Relation::equal,
                                    variable.position_in(solved->solution.values)})
            << '\n';
      }
    }
    if (program.names.count() == 0) out << "true\n";
  } else if (const auto* const failed = std::get_if<Unsatisfiable>(&answer); failed == nullptr) {
    out << "# Unknown: the run was stopped before it had an answer.\n";
  } else if (failed->conflict) {
    write_conflict(out, Explanation(program, *failed->conflict, out.control()));
  } else {
    out << "# Unsatisfiable.\nfalse\n";
  }
}

void write_tsat(Output& out, const Program& program) {
  bool has_statement = declare(out, program.names, [](Variable /*variable*/) { return true; });
  if (program.count(Role::constraint) > 0) {
    if (std::exchange(has_statement, true)) out << '\n';
    for_each_flat(out, program, Role::constraint,
                  [&](ConstraintId /*id*/, const std::string& text) { out << text; });
  }
  if (program.has_goals())
    write_goals(out << (std::exchange(has_statement, true) ? "\n" : ""), program);
  if (!has_statement) out << "true\n";
}

}  // namespace tsat::report
