#include "runtime/questions/enumerator.hpp"

namespace tsat::runtime {

const Assignment* Enumerator::next() {
  if (count_ > 0 && !take_next_branch()) return nullptr;
  for (std::size_t place = branches_.empty() ? 0 : branches_.back().place + 1;
       place < shown_.size(); ++place) {
    if (walker_.is_settled(shown_[place])) continue;
    branches_.push_back({place, walker_.solution().literal(shown_[place]), false});
    walker_.push(branches_.back().literal);
  }
  control_.advance_to(++count_);
  return &walker_.solution();
}

bool Enumerator::take_next_branch() {
  while (!branches_.empty()) {
    const Branch done = branches_.back();
    branches_.pop_back();
    walker_.pop();
    if (done.is_second || !walker_.push(~done.literal)) continue;
    branches_.push_back({done.place, ~done.literal, true});
    return true;
  }
  return false;
}

}  // namespace tsat::runtime
