#include "runtime/graph/chains.hpp"

namespace tsat::runtime {

Buffer<Pair> Chains::contract(std::span<const Pair> pairs) {
  Buffer<Pair> rest;
  rest.reserve(pairs.size());
  // Partners are stored for every literal, links or not: that is cheaper than a branch.
  const auto add = [&, partner = partner_.data()](Literal a, Literal b) {
    prefetch(partner + a.code());
    prefetch(partner + b.code());
    partner[a.code()] = b;
    partner[b.code()] = a;
    if (!links_.contains(a.variable()) && !links_.contains(b.variable())) rest.push_back({a, b});
  };
  for (const Pair pair : pairs) add(pair.first, pair.second);
  links_.for_each([&](Variable link) {
    const Literal literal(link);
    add(partner_[literal.code()], partner_[(~literal).code()]);
  });
  return rest;
}

}  // namespace tsat::runtime
