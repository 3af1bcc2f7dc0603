#include "runtime/graph/chains.hpp"

#include <algorithm>
#include <cassert>

#include "runtime/graph/pair_pass.hpp"

namespace tsat::runtime {

Buffer<Pair> Chains::contract(std::span<const Pair> pairs) {
  Buffer<Pair> rest;
  rest.reserve(pairs.size());
  // Partners are stored for every literal, links or not: that is cheaper than a branch.
  const auto add = [&, partner = partner_.data()](Literal a, Literal b) {
    partner[a.code()] = b;
    partner[b.code()] = a;
    if (!links_.contains(a.variable()) && !links_.contains(b.variable())) rest.push_back({a, b});
  };
  const auto address = [&](Literal literal) { return partner_.data() + literal.code(); };
  pass_over(pairs, partner_.size() * sizeof(Literal), address,
            [&](Pair pair) { add(pair.first, pair.second); });
  links_.for_each([&](Variable link) {
    const Literal literal(link);
    // The partners of a later link may still change, but mostly do not.
    const Literal later(
        id_at<Variable>(std::min<std::size_t>(index(link) + 24, partner_.size() / 2 - 1)));
    if (links_.contains(later.variable())) {
      prefetch(address(*address(later)));
      prefetch(address(*address(~later)));
    }
    // An earlier link has been contracted out of every clause.
    assert(!links_.contains(address(literal)->variable()) || address(literal)->variable() >= link);
    add(partner_[literal.code()], partner_[(~literal).code()]);
  });
  return rest;
}

}  // namespace tsat::runtime
