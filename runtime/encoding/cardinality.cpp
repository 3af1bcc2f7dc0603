#include "runtime/encoding/cardinality.hpp"

#include "runtime/encoding/sorting_network.hpp"

namespace tsat::runtime {
namespace {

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

}  // namespace

void encode_at_most(ClauseWriter& writer, std::span<const Literal> unless,
                    std::span<const Literal> members, std::size_t bound) {
  const std::size_t least_false = members.size() - bound;
  if (bound == 1) {
    encode_at_most_one(writer, unless, members);
  } else if (bound < least_false) {
    writer.add(unless, {~SortingNetwork(writer, SortingNetwork::Half::inputs_force_outputs)
                             .sort(members, bound + 1)
                             .back()});
  } else {  // it is cheaper to count those that are false
    Literals negations;
    for (const Literal member : members) negations.push_back(~member);
    writer.add(unless, {SortingNetwork(writer, SortingNetwork::Half::outputs_need_inputs)
                            .sort(negations, least_false)
                            .back()});
  }
}

}  // namespace tsat::runtime
