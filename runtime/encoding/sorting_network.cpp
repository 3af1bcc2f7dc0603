#include "runtime/encoding/sorting_network.hpp"

namespace tsat::runtime {

Literals every_other(const Literals& all, std::size_t first, std::size_t most) {
  Literals some;
  for (std::size_t i = first; i < all.size() && some.size() < most; i += 2) some.push_back(all[i]);
  return some;
}

// NOLINTBEGIN(misc-no-recursion): each level halves the input

Literals SortingNetwork::sort(std::span<const Literal> inputs, std::size_t kept) {
  if (inputs.size() == 1) return {inputs.front()};
  const Literals left = sort(inputs.first(inputs.size() / 2), kept);
  return merge(left, sort(inputs.subspan(inputs.size() / 2), kept), kept);
}

Literals SortingNetwork::merge_all(std::span<const Literals> runs, std::size_t kept) {
  if (runs.empty()) return {};
  if (runs.size() == 1)
    return {runs[0].begin(),
            runs[0].begin() + static_cast<std::ptrdiff_t>(std::min(kept, runs[0].size()))};
  const Literals left = merge_all(runs.first(runs.size() / 2), kept);
  return merge(left, merge_all(runs.subspan(runs.size() / 2), kept), kept);
}

// Batcher's odd-even merge.
Literals SortingNetwork::merge(const Literals& a, const Literals& b, std::size_t kept) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  constexpr std::size_t most_for_direct = 100;
  if (a.size() * b.size() <= most_for_direct) return merge_directly(a, b, kept);
  const std::size_t half = kept / 2;
  const Literals odd = merge(every_other(a, 0, half + 1), every_other(b, 0, half + 1), half + 1);
  const Literals even = merge(every_other(a, 1, half), every_other(b, 1, half), half);
  Literals merged{odd.front()};
  for (std::size_t i = 0; merged.size() < std::min(kept, a.size() + b.size()); ++i) {
    if (i + 1 < odd.size() && i < even.size()) {
      for (const Literal output : merge_directly({odd[i + 1]}, {even[i]}, kept - merged.size()))
        merged.push_back(output);
    } else {
      merged.push_back(i < even.size() ? even[i] : odd[i + 1]);
    }
  }
  return merged;
}

// NOLINTEND(misc-no-recursion)

// The totalizer's merge: a clause for each way of taking i from one side and j from the other.
Literals SortingNetwork::merge_directly(const Literals& a, const Literals& b, std::size_t kept) {
  Literals outputs(std::min(kept, a.size() + b.size()));
  for (Literal& output : outputs) output = writer_.add_helper();
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) relate(a, i, b, j, outputs);
  }
  return outputs;
}

void SortingNetwork::relate(const Literals& a, std::size_t i, const Literals& b, std::size_t j,
                            const Literals& outputs) {
  clause_.clear();
  if (half_ == Half::inputs_force_outputs) {
    if (i + j == 0 || i + j > outputs.size()) return;
    if (i > 0) clause_.push_back(~a[i - 1]);
    if (j > 0) clause_.push_back(~b[j - 1]);
    writer_.add(clause_, {outputs[i + j - 1]});
  } else if (i + j < outputs.size()) {
    if (i < a.size()) clause_.push_back(a[i]);
    if (j < b.size()) clause_.push_back(b[j]);
    writer_.add(clause_, {~outputs[i + j]});
  }
}

}  // namespace tsat::runtime
