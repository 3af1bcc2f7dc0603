#pragma once

#include <string>
#include <vector>

#include "report/output.hpp"

namespace tsat::report {

/// Words whose parts each have an ink, for the terminal and the page alike.
class Phrase {
 public:
  struct Part {
    std::string text;
    Ink ink;
  };

  Phrase() = default;
  explicit Phrase(std::string text, Ink ink = Ink::plain) { add(std::move(text), ink); }

  Phrase& add(std::string text, Ink ink = Ink::plain) {
    if (!text.empty()) parts_.push_back({std::move(text), ink});
    return *this;
  }
  Phrase& add(const Phrase& more) {
    parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
    return *this;
  }

  const std::vector<Part>& parts() const { return parts_; }
  bool empty() const { return parts_.empty(); }
  std::size_t width() const {
    std::size_t total = 0;
    for (const Part& part : parts_) total += display_width(part.text);
    return total;
  }
  std::string text() const {
    std::string all;
    for (const Part& part : parts_) all += part.text;
    return all;
  }

 private:
  std::vector<Part> parts_;
};

inline Output& operator<<(Output& out, const Phrase& phrase) {
  for (const Phrase::Part& part : phrase.parts()) out.show(part.text, part.ink);
  return out;
}

}  // namespace tsat::report
