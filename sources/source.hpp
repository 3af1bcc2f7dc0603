#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace tsat::sources {

/// A place in a source, in bytes. Lines and columns are worked out only to report one.
using Offset = std::uint32_t;

struct Span {
  Offset begin = 0;
  Offset end = 0;
};

/// Bytes that last as long as `start` does.
struct Memory {
  std::shared_ptr<char> start;
  std::size_t size = 0;

  std::string_view bytes() const { return {start.get(), size}; }
};

class OpenFile;

/// A named text, without its byte order mark.
class Source {
 public:
  static constexpr std::size_t most_bytes = UINT32_MAX - 1;

  /// Throws `InputError` if the bytes are too many or plainly not UTF-8 text.
  Source(std::string name, std::string bytes);
  /// The same for a large file's copy, or for the mapping of `mapped_file`.
  Source(std::string name, Memory memory, std::shared_ptr<const OpenFile> mapped_file);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  std::string_view text(Span span) const {
    return {text_.data() + span.begin, span.end - span.begin};
  }
  Offset size() const { return static_cast<Offset>(text_.size()); }

  /// Says that a stretch will hardly be read again, so that a mapped file need not stay resident.
  void release(Span span) const;

  /// Runs `work`, which reads the text. If that is a mapped file's and the file has changed, what
  /// `work` found or threw means nothing, and an `InputError` says so.
  void read_checked(const std::function<void()>& work) const;

 private:
  void accept(std::string_view bytes);

  std::string name_;
  std::string owned_;
  Memory memory_;
  std::shared_ptr<const OpenFile> mapped_file_;
  std::string_view text_;
};

using SourcePtr = std::shared_ptr<const Source>;

/// Called now and then during long reading. It stops the work by throwing.
using Pulse = std::function<void()>;

struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;  ///< in characters
};

struct Range {
  Span span;
  Position begin, end;
};

/// Turns offsets into positions. Rising offsets cost one pass over the text in all.
class Locator {
 public:
  /// It may start from any offset whose position is known.
  explicit Locator(const Source& source, Offset offset = 0, Position position = {})
      : text_(source.text()), offset_(offset), position_(position) {}
  Position locate(Offset offset);
  Range locate(Span span) { return {span, locate(span.begin), locate(span.end)}; }

 private:
  std::string_view text_;
  Offset offset_;
  Position position_;
};

}  // namespace tsat::sources
