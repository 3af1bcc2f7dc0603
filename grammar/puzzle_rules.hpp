#pragma once

#include "grammar/core_types.hpp"
#include "grammar/peg.hpp"

namespace tsat::grammar::puzzle {

struct Number : peg::seq<Digits, WordEnd> {};

struct Result : peg::seq<peg::one<'0', '1'>, WordEnd> {};
struct And : peg::seq<peg::istring<'A', 'N', 'D'>, WordEnd> {};
struct Or : peg::seq<peg::istring<'O', 'R'>, WordEnd> {};
struct Xor : peg::seq<peg::istring<'X', 'O', 'R'>, WordEnd> {};

struct Cells : peg::plus<peg::one<'.', '#', '/', '\\', '-', '|'>> {};

/// Both contests' formats are words between white space. This reads one after another.
class Words {
 public:
  Words(const Source& source, Offset offset)
      : source_(source), in_(input_from(source, offset)), begin_(offset) {}

  /// Moves on to the next word. False at the end of the file.
  bool advance() {
    peg::parse<Spaces>(in_);
    begin_ = offset();
    return !in_.empty();
  }
  template <typename Rule>
  bool read() {
    return peg::parse<Rule, peg::nothing, peg::normal, peg::apply_mode::nothing,
                      peg::rewind_mode::required>(in_);
  }
  /// The value of the `Number` that was just read.
  std::uint64_t number() const { return number_in(source_.text({begin_, offset()})); }
  Offset begin() const { return begin_; }
  Offset offset() const { return offset_in(source_, in_.current()); }

  [[noreturn]] void fail(std::string message, std::string hint) const {
    throw InputError(
        error_at(source_, word_at(source_, begin_), std::move(message), std::move(hint))
            .as(ErrorKind::syntax));
  }
  [[noreturn]] void fail_expecting(const std::string& wanted, std::string hint) const {
    fail("expected " + wanted + ", found " + describe_found(source_, word_at(source_, begin_)),
         std::move(hint));
  }

  std::uint64_t next_number(const char* wanted, const char* hint) {
    advance();
    if (!read<Number>()) fail_expecting(wanted, hint);
    return number();
  }

 private:
  const Source& source_;
  Input in_;
  Offset begin_;
};

}  // namespace tsat::grammar::puzzle
