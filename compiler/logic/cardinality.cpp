#include "compiler/logic/cardinality.hpp"

namespace tsat::compiler {
namespace {

using Literals = std::vector<Literal>;

// A tree in the manner of Klieber and Kwon's commanders: at most one of each three holds, and a
// helper that each of them implies stands for them further up. Any two members are O(log n) steps
// apart.
void encode_at_most_one(ClauseWriter& writer, std::span<const Literal> unless,
                        std::span<const Literal> members) {
  const auto exclude_in_pairs = [&](std::span<const Literal> group) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (const Literal later : group.subspan(i + 1)) writer.add(unless, {~group[i], ~later});
    }
  };
  constexpr std::size_t most_for_pairs = 5;
  Literals queue(members.begin(), members.end());
  std::size_t done = 0;
  for (; queue.size() - done > most_for_pairs; done += 3) {
    const Literal commander = writer.add_helper();
    exclude_in_pairs(std::span(queue).subspan(done, 3));
    for (const Literal member : std::span(queue).subspan(done, 3)) writer.add({~member, commander});
    queue.push_back(commander);
  }
  exclude_in_pairs(std::span(queue).subspan(done));
}

// A cardinality network after Abío, Nieuwenhuis, Oliveras and Rodríguez-Carbonell: merge sort that
// keeps only the first k outputs, in O(n log² k) clauses. Output i stands for "more than i hold".
class Network {
 public:
  /// Only one half of each definition is ever needed.
  enum class Half : std::uint8_t { inputs_force_outputs, outputs_need_inputs };

  Network(ClauseWriter& writer, Half half) : writer_(writer), half_(half) {}

  // NOLINTNEXTLINE(misc-no-recursion): each level halves the input
  Literals sort(std::span<const Literal> inputs, std::size_t kept) {
    if (inputs.size() == 1) return {inputs.front()};
    const Literals left = sort(inputs.first(inputs.size() / 2), kept);
    return merge(left, sort(inputs.subspan(inputs.size() / 2), kept), kept);
  }

 private:
  static Literals every_other(const Literals& all, std::size_t first, std::size_t most) {
    Literals some;
    for (std::size_t i = first; i < all.size() && some.size() < most; i += 2)
      some.push_back(all[i]);
    return some;
  }

  // Batcher's odd-even merge.
  // NOLINTNEXTLINE(misc-no-recursion): each level halves the input
  Literals merge(const Literals& a, const Literals& b, std::size_t kept) {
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

  // The totalizer's merge: a clause for each way of taking i from one side and j from the other.
  Literals merge_directly(const Literals& a, const Literals& b, std::size_t kept) {
    Literals outputs(std::min(kept, a.size() + b.size()));
    for (Literal& output : outputs) output = writer_.add_helper();
    for (std::size_t i = 0; i <= a.size(); ++i) {
      for (std::size_t j = 0; j <= b.size(); ++j) relate(a, i, b, j, outputs);
    }
    return outputs;
  }

  void relate(const Literals& a, std::size_t i, const Literals& b, std::size_t j,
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

  ClauseWriter& writer_;
  Half half_;
  Literals clause_;
};

}  // namespace

void encode_at_most(ClauseWriter& writer, std::span<const Literal> unless,
                    std::span<const Literal> members, std::size_t bound) {
  const std::size_t least_false = members.size() - bound;
  if (bound == 1) {
    encode_at_most_one(writer, unless, members);
  } else if (bound < least_false) {
    writer.add(
        unless,
        {~Network(writer, Network::Half::inputs_force_outputs).sort(members, bound + 1).back()});
  } else {  // it is cheaper to count those that are false
    Literals negations;
    for (const Literal member : members) negations.push_back(~member);
    writer.add(
        unless,
        {Network(writer, Network::Half::outputs_need_inputs).sort(negations, least_false).back()});
  }
}

}  // namespace tsat::compiler
