#include "runtime/graph/census.hpp"

#include <vector>

#include "runtime/graph/pair_pass.hpp"
#include "runtime/parallel.hpp"

namespace tsat::runtime {
namespace {

constexpr std::uint64_t once_bits = 0x5555'5555'5555'5555;
constexpr std::uint64_t variable_bits = 0x1111'1111'1111'1111;

// The lowest of each variable's four bits is set if the variable is of that kind.
std::uint64_t select(Census::Kind kind, std::uint64_t word) {
  const std::uint64_t positive = word & variable_bits;
  const std::uint64_t negative = word >> 2U & variable_bits;
  switch (kind) {
    case Census::Kind::live: return positive | negative;
    case Census::Kind::pure: return positive ^ negative;
    case Census::Kind::only_positive: return positive & ~negative;
    case Census::Kind::link: return positive & negative & ~(word >> 1U | word >> 3U);
  }
  return 0;
}

// Packs every fourth bit into the low sixteen.
std::uint64_t squeeze(std::uint64_t bits) {
  bits = (bits | bits >> 3U) & 0x0303'0303'0303'0303U;
  bits = (bits | bits >> 6U) & 0x000F'000F'000F'000FU;
  bits = (bits | bits >> 12U) & 0x0000'00FF'0000'00FFU;
  return (bits | bits >> 24U) & 0xFFFFU;
}

// Counts bits that lie four apart, with steps that every processor can do on vectors.
std::uint64_t count_selected(std::uint64_t bits) {
  for (const unsigned distance : {32U, 16U, 8U}) bits += bits >> distance;
  return (bits & 0xFU) + (bits >> 4U & 0xFU);
}

}  // namespace

Census::Census(std::span<const Pair> pairs, std::size_t variables, const Control& control) {
  const std::size_t parts = threads_for(pairs.size(), control);
  std::vector<Buffer<std::uint64_t>> tallies(parts);
  run_in_parallel(parts, parts, [&](std::size_t part) {
    tallies[part].assign((variables + 63) / 64 * 4, 0);
    const auto address = [words = tallies[part].data()](Literal literal) {
      return words + literal.code() / 32;
    };
    pass_over(share_of(pairs, part, parts), variables / 2, address, [&](Pair pair) {
      for (const Literal literal : {pair.first, pair.second}) {
        std::uint64_t& word = *address(literal);
        const std::uint64_t once = std::uint64_t{1} << shift(literal);
        word |= once + (word & once);
      }
    });
  });
  words_ = std::move(tallies.front());
  for (const auto& other : std::span(tallies).subspan(1)) {
    for (std::size_t w = 0; w < words_.size(); ++w) {
      words_[w] |= other[w] | (words_[w] & other[w] & once_bits) << 1U;
    }
  }
}

std::size_t Census::count(Kind kind) const {
  std::size_t total = 0;
  for (const std::uint64_t word : words_) total += count_selected(select(kind, word));
  return total;
}

void Census::collect(Kind kind, IdSet<Variable>& set) const {
  const auto members = set.words();
  for (std::size_t w = 0; w < words_.size(); ++w) {
    members[w / 4] |= squeeze(select(kind, words_[w])) << (w % 4 * 16);
  }
}

}  // namespace tsat::runtime
