#include "tests/support/reason_check.hpp"

#include <doctest/doctest.h>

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
  checker.replay(reason.at("steps"));
}

}  // namespace tsat::test
