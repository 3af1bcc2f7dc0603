// What the grammars share. Only `grammar/` and its tests include this.
#pragma once

#include <charconv>
#include <tao/pegtl.hpp>

#include "grammar/core_types.hpp"

namespace tsat::grammar {

namespace peg = tao::pegtl;

/// Lazy tracking keeps matching fast. We store offsets and never ask it for a position.
using Input = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf_crlf, const char*>;

inline Input input_from(const Source& source, Offset offset) {
  return {source.text().data() + offset, source.text().data() + source.size(), ""};
}

inline Offset offset_in(const Source& source, const char* place) {
  return static_cast<Offset>(place - source.text().data());
}

struct LineBreak : peg::one<'\n', '\r'> {};
struct RestOfLine : peg::star<peg::not_one<'\n', '\r'>> {};
struct Blanks : peg::star<peg::blank> {};
struct Spaces : peg::star<peg::space> {};
struct Digits : peg::plus<peg::digit> {};
struct WordEnd : peg::at<peg::sor<peg::space, peg::eof>> {};

/// The value of a run of digits. One too large for any limit comes out as `UINT64_MAX`.
template <typename Match>
std::uint64_t number_in(const Match& digits) {
  std::uint64_t value = UINT64_MAX;
  std::from_chars(digits.begin(), digits.end(), value);
  return value;
}

}  // namespace tsat::grammar
