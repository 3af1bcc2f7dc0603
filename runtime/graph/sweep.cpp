#include "runtime/graph/sweep.hpp"

#include <cassert>
#include <cstring>

#include "runtime/graph/pair_pass.hpp"

namespace tsat::runtime {

Sweep::Sweep(std::span<const Pair> pairs, std::size_t variables, Literal guess)
    : pairs_(pairs), states_(2 * variables, open) {
  assert(index(guess.variable()) < variables);
  make_true(states_.data(), guess);
}

// Returns how many literals it made true. `keep(pair, is_open)` hears of every clause.
template <typename Keep>
std::size_t Sweep::pass(Keep keep) {
  State* const states = states_.data();
  std::size_t gained = 0;
  const auto address = [states](Literal literal) { return states + literal.code(); };
  pass_over(pairs_, states_.size(), address, [&](Pair pair) {
    const State first = *address(pair.first);
    const int either = first | *address(pair.second);
    if (either == is_false) {
      make_true(states, first == is_false ? pair.second : pair.first);
      ++gained;
    }
    keep(pair, either == open);
  });
  return gained;
}

bool Sweep::has_clash() const {
  return std::memchr(states_.data(), is_both, states_.size()) != nullptr;
}

Sweep::Outcome Sweep::run(const Control& control) {
  const std::size_t variables = states_.size() / 2;
  std::size_t reached = 1;
  for (std::size_t budget = 10 * pairs_.size(); budget >= pairs_.size();) {
    control.check();
    budget -= pairs_.size();
    const bool is_widespread = reached > variables / 16;
    std::size_t gained = 0;
    if (is_widespread) {
      open_.resize(pairs_.size());
      std::size_t kept = 0;
      gained = pass([&kept, out = open_.data()](Pair pair, bool is_open) {
        out[kept] = pair;
        kept += static_cast<std::size_t>(is_open);
      });
      open_.resize(kept);
      pairs_ = open_;
    } else {
      gained = pass([](Pair /*pair*/, bool /*is_open*/) {});
    }
    if (has_clash()) return Outcome::clash;
    if (is_widespread && gained == 0) return Outcome::spread;
    if (!is_widespread && gained < reached) break;
    reached += gained;
  }
  return Outcome::too_slow;
}

void Sweep::add_values_to(Assignment& values) const {
  assert(!has_clash());
  for (std::size_t v = 0; v < states_.size() / 2; ++v) {
    if (states_[2 * v] == is_true) values.make_true(Literal(id_at<Variable>(v)));
  }
}

}  // namespace tsat::runtime
