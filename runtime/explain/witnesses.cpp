#include "runtime/explain/witnesses.hpp"

namespace tsat::runtime {
namespace {

// Each would bring a broken row nearer to holding. There are none for a row with an integer.
std::vector<Literal> literals_to_mend(const Relaxation& relaxation, RowId row,
                                      const Assignment& values) {
  Int128 total = 0;
  std::vector<Literal> helpful;
  for (const auto& [coefficient, id, reading] : relaxation.entries_of(row)) {
    const Column& column = relaxation.column(id);
    if (column.kind == Column::Kind::integer) return {};
    const std::array bit{Literal(column.variable)};
    const auto members = column.kind == Column::Kind::any ? std::span(column.members)
                                                          : std::span<const Literal>(bit);
    const bool holds = values.holds_any(members);
    total += holds ? coefficient : 0;
    if (holds != (coefficient < 0)) continue;
    for (const Literal member : members) {
      if (values.holds(member) == holds) helpful.push_back(holds ? ~member : member);
    }
  }
  if (total >= relaxation.row(row).at_least) helpful.clear();
  return helpful;
}

}  // namespace

Witnesses::Witnesses(const Formula& formula, const LinearEngine& engine, Buffer<CoreStatus>& status,
                     Control& control)
    : engine_(engine),
      status_(status),
      watcher_(formula, control),
      users_(formula.user_variables(), [&](auto add) {
        const Relaxation& relaxation = engine.relaxation();
        for (std::size_t r = 0; r < relaxation.rows.size(); ++r) {
          if (relaxation.rows[r].by == background) continue;
          for (const Entry& entry : relaxation.entries_of(id_at<RowId>(r))) {
            const Column& column = relaxation.column(entry.column);
            if (column.kind == Column::Kind::bit)
              add(index(column.variable), relaxation.rows[r].by);
            for (const Literal member : column.members)
              add(index(member.variable()), relaxation.rows[r].by);
          }
        }
      }) {}

bool Witnesses::offer(Assignment values) {
  std::vector<std::pair<ConstraintId, Assignment>> found;
  const auto take = [&](Assignment proposed) {
    const ConstraintId broken = lone_broken_candidate(proposed);
    if (broken == none<ConstraintId>) return false;
    status_[index(broken)] = CoreStatus::necessary;
    found.emplace_back(broken, std::move(proposed));
    return true;
  };
  if (!take(std::move(values))) return false;
  while (!found.empty()) {
    const auto [broken, witness] = std::move(found.back());
    found.pop_back();
    int patience = 4;
    for (const Literal move : moves_to_mend(broken, witness)) {
      if (is_near_candidate(move.variable()) && !take(moved(witness, move)) && --patience == 0)
        break;
    }
  }
  return true;
}

ConstraintId Witnesses::lone_broken_candidate(const Assignment& values) {
  ConstraintId broken = none<ConstraintId>;
  for (std::size_t c = 0; c < status_.size(); ++c) {
    if (status_[c] == CoreStatus::removed || watcher_.holds(id_at<ConstraintId>(c), values))
      continue;
    if (status_[c] == CoreStatus::necessary || broken != none<ConstraintId>)
      return none<ConstraintId>;
    broken = id_at<ConstraintId>(c);
  }
  return broken;
}

std::vector<Literal> Witnesses::moves_to_mend(ConstraintId broken, const Assignment& values) const {
  std::vector<Literal> moves;
  for (const RowId row : engine_.rows_of(broken)) {
    for (const Literal wanted : literals_to_mend(engine_.relaxation(), row, values))
      add_moves(wanted, moves);
  }
  return moves;
}

// A variable leaves one value by taking another.
void Witnesses::add_moves(Literal wanted, std::vector<Literal>& moves) const {
  const Domains& domains = engine_.relaxation().domains;
  const DefinitionId owner = domains.owner(wanted.variable());
  if (owner == none<DefinitionId> || domains.is_value(wanted)) {
    moves.push_back(wanted);
    return;
  }
  for (const auto& [value, position] : domains.values(owner)) {
    if (value != ~wanted) moves.push_back(value);
  }
}

bool Witnesses::is_near_candidate(Variable variable) const {
  return std::ranges::any_of(users_[index(variable)], [&](ConstraintId id) {
    return status_[index(id)] == CoreStatus::candidate;
  });
}

Assignment Witnesses::moved(Assignment values, Literal move) const {
  const Domains& domains = engine_.relaxation().domains;
  values.make_true(move);
  if (const DefinitionId owner = domains.owner(move.variable()); owner != none<DefinitionId>) {
    for (const auto& [value, position] : domains.values(owner)) {
      if (value == move) domains.assign(owner, position, values);
    }
  }
  return values;
}

}  // namespace tsat::runtime
