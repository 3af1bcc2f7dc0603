#include "sources/source.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "sources/count_places.hpp"
#include "sources/diagnostic.hpp"
#include "sources/open_file.hpp"
#include "sources/unicode.hpp"

namespace tsat::sources {

Source::Source(std::string name, std::string bytes)
    : name_(std::move(name)), owned_(std::move(bytes)) {
  accept(owned_);
}

Source::Source(std::string name, Memory memory, std::shared_ptr<const OpenFile> mapped_file)
    : name_(std::move(name)), memory_(std::move(memory)), mapped_file_(std::move(mapped_file)) {
  accept(memory_.bytes());
}

void Source::accept(std::string_view bytes) {
  if (bytes.size() > most_bytes) throw InputError(too_much_text(name_));
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError(file_error(name_, "this file is UTF-16", "save it as UTF-8"));
  }
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6")) {
    throw InputError(file_error(name_, "this is a zip archive",
                                "unpack it first, or pipe in one member with `unzip -p`"));
  }
  if (bytes.substr(0, 4096).find('\0') != std::string_view::npos) {
    throw InputError(file_error(name_, "this file holds NUL bytes, so it is binary data or UTF-16",
                                "tsat reads UTF-8 text"));
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  text_ = bytes.starts_with(byte_order_mark) ? bytes.substr(byte_order_mark.size()) : bytes;
}

void Source::release(Span span) const {
  if (!mapped_file_) return;
  static const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t begin = span.begin / page * page;
  madvise(memory_.start.get() + begin, span.end / page * page - begin, MADV_DONTNEED);
}

void Source::read_checked(const std::function<void()>& work) const {
  const auto check = [&] {
    if (mapped_file_) mapped_file_->check_unchanged();
  };
  check();
  try {
    work();
  } catch (...) {
    check();
    throw;
  }
  check();
}

Position Locator::locate(Offset offset) {
  if (offset < offset_) {
    offset_ = 0;
    position_ = {};
  }
  const std::string_view passed = text_.substr(offset_, offset - offset_);
  const std::size_t last_break = passed.find_last_of("\r\n");
  if (last_break == std::string_view::npos) {
    position_.column += static_cast<std::uint32_t>(count_characters(passed));
  } else {
    const auto ends_line = [passed](std::size_t place) {
      const auto is = [&](std::size_t at, char c) {
        return static_cast<std::uint8_t>(passed[at] == c);
      };
      return (is(place, '\n') | (is(place, '\r') & ~is(place + 1, '\n'))) != 0;
    };
    position_.line += 1 + static_cast<std::uint32_t>(count_places(last_break, ends_line));
    position_.column =
        1 + static_cast<std::uint32_t>(count_characters(passed.substr(last_break + 1)));
  }
  offset_ = offset;
  return position_;
}

}  // namespace tsat::sources
