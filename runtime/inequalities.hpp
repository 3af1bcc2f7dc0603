#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "runtime/buffer.hpp"
#include "runtime/literal.hpp"

namespace tsat::runtime {

/// What inequalities add up: a formula over the user's literals, which counts 0 or 1, or an
/// integer.
struct Quantity {
  enum class Kind : std::uint8_t { any, all, integer };

  Kind kind;
  std::span<const Literal> literals;  ///< of an integer, its first bit
};

/// The linear inequalities that constraints imply, which their clauses no longer show.
class Inequalities {
 public:
  /// The summands add up to at most `bound`, or to at least that.
  struct Header {
    std::int64_t bound = 0;
    std::int64_t unit = 1;  ///< what its numbers were divided by
    std::int64_t room = 1;  ///< how far the sum can be on the wrong side
    ConstraintId owner{};
    bool is_lower = false;
    bool is_clause = false;
    bool counts_negations = false;  ///< as it was written: `count(shift[d] != off for …)`
  };

  // Add the summands, and then call `end`. Owners must not fall.
  void add(Literal literal) { literals_.push_back(literal); }
  void add(std::int64_t weight, Quantity quantity);
  void end(const Header& header) { list_.push_back({header, literals_.size(), special_.size()}); }
  /// Forgets the summands since the last `end`.
  void abandon();
  /// A summand that gives the sum all the room that it could need.
  void add_excuse(Literal literal, const Header& header) {
    add(header.is_lower ? header.room : -header.room, {Quantity::Kind::any, {&literal, 1}});
  }
  /// Adds those of a constraint of `other`, under a new owner.
  void copy(const Inequalities& other, ConstraintId id, ConstraintId owner,
            std::optional<Literal> excuse = {});

  template <typename Rename>
  void rename_from(ConstraintId first, Rename rename) {
    for (Literal& literal : std::span(literals_).subspan(start(first_of(first)).literals))
      literal = rename(literal);
  }

  bool empty() const { return list_.empty(); }
  std::size_t size() const { return list_.size(); }
  const Header& header(std::size_t place) const { return list_[place].header; }

  /// Calls `visit(weight, quantity)` for each summand of one inequality.
  template <typename Visit>
  void for_each_summand(std::size_t place, Visit visit) const {
    std::size_t next = start(place).special;
    for (std::size_t at = start(place).literals; at < list_[place].literals;) {
      const Summand summand = next < list_[place].special && special_[next].first == at
                                  ? special_[next++]
                                  : Summand{1, at, 1, Quantity::Kind::any};
      visit(summand.weight,
            Quantity{summand.kind, std::span(literals_).subspan(at, summand.count)});
      at += summand.count;
    }
  }

 private:
  struct Summand {
    std::int64_t weight;
    std::size_t first;
    std::uint32_t count;
    Quantity::Kind kind;
  };
  struct Entry {
    Header header;
    std::size_t literals = 0;  // where its own end
    std::size_t special = 0;
  };

  Entry start(std::size_t place) const { return place == 0 ? Entry() : list_[place - 1]; }
  std::size_t first_of(ConstraintId id) const {
    const auto owner = [](const Entry& entry) { return entry.header.owner; };
    return static_cast<std::size_t>(std::ranges::lower_bound(list_, id, {}, owner) - list_.begin());
  }

  Buffer<Entry> list_;
  Buffer<Literal> literals_;
  Buffer<Summand> special_;  // any other literal is a summand of weight 1
};

}  // namespace tsat::runtime
