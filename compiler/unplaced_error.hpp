#pragma once

#include <exception>
#include <string>

#include "compiler/core_types.hpp"

namespace tsat::compiler {

/// An error from code that does not know its place in the source. A front end catches it and adds
/// one.
struct UnplacedError : std::exception {
  explicit UnplacedError(std::string what, std::string way_out = {}, bool past_limit = false)
      : message(std::move(what)), hint(std::move(way_out)), is_limit(past_limit) {}
  const char* what() const noexcept override { return message.c_str(); }
  ErrorKind kind() const { return is_limit ? ErrorKind::limit : ErrorKind::value; }

  std::string message;
  std::string hint;
  bool is_limit;  ///< there is no sense in reading on
};

/// The size limit for a label or a literal, which must not hold up an answer.
constexpr std::size_t small_job = 1'000'000;

/// The most variables, clauses, loop passes or list items that a model may have.
class SizeLimit {
 public:
  static constexpr std::size_t highest = 1'000'000'000;

  explicit SizeLimit(std::size_t most) : most_(std::min(most, highest)) {}

  std::size_t most() const { return most_; }
  /// Throws an `UnplacedError` if `more` do not fit beside `used`.
  void check(std::size_t used, std::uint64_t more, const char* things) const {
    if (more > most_ || used + more > most_) refuse(things);
  }
  SizeBudget budget(Control& control) const {
    return {most_, [*this](const char* things) { refuse(things); }, control};
  }

 private:
  [[noreturn]] void refuse(const char* things) const {
    throw UnplacedError("this goes past the limit of " + grouped(most_) + " " + things,
                        most_ < highest ? option("max_size") + " sets the limit" : "", true);
  }

  std::size_t most_;
};

/// Runs `work`, and turns its `UnplacedError` into an error at `span`.
template <typename Work>
auto located(const Source& source, const Span& span, Work work) {  // NOLINT(misc-no-recursion)
  try {
    return work();
  } catch (const UnplacedError& error) {
    throw InputError(error_at(source, span, error.message, error.hint).as(error.kind()));
  } catch (const std::bad_alloc&) {
    throw InputError(error_at(source, span, "out of memory").as(ErrorKind::limit));
  }
}

}  // namespace tsat::compiler
