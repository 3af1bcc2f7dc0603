#include "tests/support/reason_check.hpp"

#include <doctest/doctest.h>

#include <map>
#include <set>

namespace tsat::test {
namespace {

class ReasonChecker {
 public:
  ReasonChecker(const ValuedProgram& program, const json& reason, const Expression* goal)
      : world_(program.world), goal_(goal) {
    for (const json& cited : reason.at("constraints"))
      cited_.push_back(program.constraint_at(cited.at("line")));
  }

  void check_minimal() const {
    for (std::size_t left_out = 0; left_out <= cited_.size(); ++left_out) {
      Column rest = goal_ == nullptr ? world_.constant(1) : Column(1 - goal_->column);
      for (std::size_t c = 0; c < cited_.size(); ++c) {
        if (c != left_out) rest &= cited_[c];
      }
      REQUIRE(any(rest) == (left_out < cited_.size()));
    }
  }

  void replay(const json& steps) {
    for (const json& step : steps) {
      CAPTURE(step.dump());
      REQUIRE_FALSE(has_ended_);
      if (step.at("kind") == "suppose") {
        cases_.push_back(known_.size());
        known_.push_back(read(step.at("literal")));
      } else {
        deduce(step);
      }
    }
    REQUIRE(cases_.empty());
    REQUIRE(has_ended_ == (goal_ == nullptr));
    if (goal_ != nullptr) REQUIRE_FALSE(any(known_.back() ^ goal_->column));
  }

  void add_up(const json& sum) const {
    std::map<std::string, std::int64_t> totals;
    std::int64_t needed = 0;
    std::set<std::size_t> used;
    for (const json& part : sum.at("parts")) {
      CAPTURE(part.dump());
      const std::int64_t times = part.at("times");
      const std::int64_t at_least = part.at("at_least");
      Column left = world_.constant(0);
      for (const auto& [term, coefficient] : part.at("terms").items()) {
        left += coefficient.get<std::int64_t>() * world_.read(term);
        totals[term] += times * coefficient.get<std::int64_t>();
      }
      const Column rows = part.contains("supposed") ? Column(1 - goal_->column) : by(part.at("by"));
      REQUIRE(times > 0);
      REQUIRE_FALSE(any(rows & truth(left < at_least)));
      needed += times * at_least;
      if (!part.at("by").is_null()) used.insert(part.at("by").get<std::size_t>());
    }
    for (const auto& [term, total] : totals) REQUIRE(total == 0);
    REQUIRE(needed > 0);
    REQUIRE(sum.at("short_by") == needed);
    REQUIRE(used.size() == cited_.size());
  }

 private:
  Column read(const std::string& text) const {
    if (goal_ != nullptr && text == goal_->text) return goal_->column;
    if (goal_ != nullptr && text == "!(" + goal_->text + ")") return 1 - goal_->column;
    return world_.read(text);
  }

  Column by(const json& place) const {
    return place.is_null() ? world_.constant(1) : cited_.at(place);
  }

  void deduce(const json& step) {
    Column rows = by(step.at("by"));
    for (const json& premise : step.at("from")) {
      const Column holds = read(premise);
      REQUIRE(
          std::ranges::any_of(known_, [&](const Column& known) { return !any(known ^ holds); }));
      rows &= holds;
    }
    if (step.at("kind") == "derive") {
      known_.push_back(read(step.at("literal")));
      REQUIRE_FALSE(any(rows & (1 - known_.back())));
      return;
    }
    REQUIRE_FALSE(any(rows));
    has_ended_ = cases_.empty();
    if (has_ended_) return;
    known_.resize(cases_.back() + 1);
    known_.back() = 1 - known_.back();
    cases_.pop_back();
  }

  const World& world_;
  const Expression* goal_;
  std::vector<Column> cited_;
  std::vector<Column> known_;
  std::vector<std::size_t> cases_;  // where each starts in `known_`
  bool has_ended_ = false;
};

}  // namespace

void check_reason(const ValuedProgram& program, const json& reason, const Expression* goal) {
  CAPTURE(reason.dump());
  ReasonChecker checker(program, reason, goal);
  REQUIRE(reason.at("minimal") == true);
  checker.check_minimal();
  REQUIRE(reason.at("steps").is_null() != reason.at("sum").is_null());
  if (reason.at("sum").is_null()) {
    checker.replay(reason.at("steps"));
  } else {
    checker.add_up(reason.at("sum"));
  }
}

}  // namespace tsat::test
