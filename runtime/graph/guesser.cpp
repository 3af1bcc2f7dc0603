#include "runtime/graph/guesser.hpp"

#include <cassert>

namespace tsat::runtime {

bool Guesser::guess(std::span<const Literal> literals, std::size_t most) {
  constexpr std::size_t lookahead = 8;
  std::size_t end = 0;
  std::size_t edges = 0;
  for (std::size_t head = 0; edges <= most; ++head) {
    bool clashes = false;
    for (const Literal next : literals) {
      if (is_true(next)) continue;
      clashes = is_true(~next);
      if (clashes) break;
      assert(end < queue_.size());  // a variable is queued at most once
      queue_[end++] = next;
      true_.insert(id(next));
    }
    if (clashes) break;
    if (head == end) return true;
    if (head + 2 * lookahead < end) graph_.prefetch_bounds(queue_[head + 2 * lookahead].code());
    if (head + lookahead < end) graph_.prefetch_items(queue_[head + lookahead].code());
    literals = graph_[queue_[head].code()];
    edges += literals.size();
  }
  for (const Literal undone : std::span(queue_).first(end)) true_.erase(id(undone));
  if (most == SIZE_MAX) wasted_ += edges;
  return false;
}

void Guesser::prefetch(std::span<const Literal> guesses) const {
  for (const Literal guess : guesses) graph_.prefetch_bounds(guess.code());
  for (const Literal guess : guesses) graph_.prefetch_items(guess.code());
  for (const Literal guess : guesses) {
    const auto implied = graph_[guess.code()];
    if (!implied.empty()) graph_.prefetch_bounds(implied.front().code());
  }
}

Assignment Guesser::laid_over(Assignment values) const {
  true_.for_each([&](Code code) { values.make_true(Literal::from_code(index(code))); });
  return values;
}

}  // namespace tsat::runtime
