// The indentation of UVL, which makes a tree of its lines.

#include <fmt/format.h>

#include <utility>

#include "grammar/features/uvl_lines.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::grammar {
namespace {

using uvl::LineKind;

class UvlReader {
 public:
  explicit UvlReader(const Source& source) : source_(source), text_(source.text()) {}

  FeatureFile run(const Pulse& pulse) && {
    for (std::size_t lines = 1; offset_ < source_.size() && errors_.size() < most_errors; ++lines) {
      if (lines % 1024 == 0) pulse();
      try {
        next_line();
      } catch (const InputError& error) {
        recover_from(error.diagnostics.front());
      }
    }
    while (!open_.empty()) close_line();
    if (errors_.empty() && file_.features.empty())
      errors_.push_back(file_error(source_.name(), "there is no feature in this file",
                                   "UVL has a line `features`, and the root indented under it"));
    if (!errors_.empty()) throw InputError(std::move(errors_));
    return std::move(file_);
  }

 private:
  /// A line that later ones may be indented under.
  struct OpenLine {
    std::string_view indent;
    LineKind inner;
    std::optional<FeatureGroup> group{};  // until its first member takes it
    bool is_broken = false;
  };

  void next_line() {
    const std::size_t blanks = std::min(text_.find_first_not_of(" \t", offset_), text_.size());
    indent_ = text_.substr(offset_, blanks - offset_);
    const Offset start = uvl::skip_gap(source_, static_cast<Offset>(blanks));
    if (start == source_.size() || text_[start] == '\n' || text_[start] == '\r') {
      offset_ = start + 1;
      return;
    }
    close_up_to(start);
    if (!open_.empty() && open_.back().is_broken) {
      skip_line_at(start);
      return;
    }
    const LineKind kind = open_.empty() ? LineKind::section : open_.back().inner;
    const uvl::ReadLine line = uvl::read_line(source_, start, kind, file_);
    if (kind == LineKind::feature) place_feature();
    offset_ = line.next;
    open_.push_back({indent_, line.inner});
    if (kind == LineKind::group) open_.back().group = line.group;
  }

  // Indents are compared as text, so that no width of a tab has to be guessed.
  void close_up_to(Offset start) {
    std::optional<std::string_view> sibling;
    for (; !open_.empty() && open_.back().indent.starts_with(indent_); close_line())
      sibling = open_.back().indent;
    if (!open_.empty() && !indent_.starts_with(open_.back().indent))
      fail(word_at(source_, start), "this line and one above it mix tabs and spaces differently",
           "indent with one or the other");
    if (sibling && *sibling != indent_ && (open_.empty() || !open_.back().is_broken))
      fail(word_at(source_, start), "this line's indentation matches no line above it",
           "line it up with the others of its level");
  }

  void close_line() {
    if (const auto& group = open_.back().group; group && errors_.empty())
      errors_.push_back(
          error_at(source_, group->span, "this group has no features", "indent them under it")
              .as(ErrorKind::syntax));
    open_.pop_back();
  }

  void place_feature() {
    FeatureFile::Feature& feature = file_.features.back();
    feature.depth = open_.size() / 2;  // a feature and a group for each level
    feature.group = std::exchange(open_.back().group, std::nullopt);
    if (feature.depth == 0 && file_.features.size() > 1)
      fail(feature.span, "this is a second root",
           fmt::format("put it in a group under `{}`", abridged(file_.features.front().name)));
  }

  // The lines under a broken one have no place, so they are passed over.
  void recover_from(const Diagnostic& error) {
    errors_.push_back(error);
    open_.push_back({.indent = indent_, .inner = LineKind::nothing, .is_broken = true});
    skip_line_at(std::max(offset_, error.span.begin));
  }

  void skip_line_at(Offset offset) {
    offset_ = static_cast<Offset>(std::min(text_.find_first_of("\r\n", offset), text_.size()) + 1);
  }

  [[noreturn]] void fail(Span span, std::string message, std::string hint) const {
    throw InputError(
        error_at(source_, span, std::move(message), std::move(hint)).as(ErrorKind::syntax));
  }

  const Source& source_;
  std::string_view text_;
  Offset offset_ = 0;
  std::string_view indent_;  // of the current line
  std::vector<OpenLine> open_;
  FeatureFile file_;
  std::vector<Diagnostic> errors_;
};

}  // namespace

FeatureFile read_uvl(const Source& source, const Pulse& pulse) {
  return UvlReader(source).run(pulse);
}

bool has_uvl_features(const Source& source) {
  const std::string_view text = source.text();
  const std::size_t at = text.starts_with("features") ? 0 : text.find("\nfeatures");
  return at != std::string_view::npos &&
         source.text(word_at(source, static_cast<Offset>(at == 0 ? 0 : at + 1))) == "features";
}

}  // namespace tsat::grammar
