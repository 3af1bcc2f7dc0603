#include "compiler/dimacs/dimacs_input.hpp"

#include <fmt/format.h>

#include "compiler/clause_text.hpp"
#include "compiler/dimacs/plain_lines.hpp"
#include "compiler/dimacs/variable_names.hpp"
#include "grammar/dimacs.hpp"

namespace tsat::compiler {
namespace {

using grammar::DimacsItem;

struct DimacsOrigins final : Origins {
  explicit DimacsOrigins(SourcePtr file) : source(std::move(file)) {}

  void describe(const OriginQuery& query) const override {
    Buffer<Position> positions;
    source->read_checked([&] { positions = locate(query.ids, query.control); });
    Origin origin;
    origin.file = source->name();
    for (auto position = positions.begin(); const ConstraintId id : query.ids) {
      origin.position = *position++;
      origin.clause = index(id) - index(query.first) + 1;
      describe_clause(query, id, origin);
      query.visit(id, origin);
    }
  }

  Buffer<Position> locate(std::span<const ConstraintId> ids, Control& control) const {
    sources::Locator locator(*source);
    Checkpoints::Checkpoint cursor{};
    DimacsItem item;
    grammar::DimacsComments unused;
    Buffer<Position> positions;
    positions.reserve(ids.size());
    for (const ConstraintId id : ids) {
      control.tick();
      checkpoints.skip_towards(id, cursor);
      for (; cursor.next <= id; cursor.next = id_at<ConstraintId>(index(cursor.next) + 1)) {
        grammar::read_dimacs_item(*source, cursor.offset, item, unused);
        cursor.offset = item.span.end;
      }
      positions.push_back(locator.locate(item.span.begin));
    }
    return positions;
  }

  // The export of a feature model has a comment for each feature.
  std::vector<FeatureSite> features(const Program& program) const override {
    std::vector<FeatureSite> sites;
    source->read_checked([&] {
      sources::Locator locator(*source);
      for (const auto& comment : comments) {
        const auto name = names.find(static_cast<std::uint32_t>(comment.variable));
        const auto symbol = name == names.end() ? std::nullopt : program.names.find(name->second);
        if (!symbol || program.names.is_hidden(Variable{symbol->number})) continue;
        const auto offset = static_cast<Offset>(comment.text.data() - source->text().data());
        sites.push_back(
            {Variable{symbol->number}, source.get(),
             locator.locate(Span{offset, offset + static_cast<Offset>(comment.text.size())})});
      }
    });
    return sites;
  }

  SourcePtr source;
  Checkpoints checkpoints;
  std::vector<grammar::DimacsComments::Name> comments;
  NumberedVariables::NamesByNumber names;
};

std::string or_relax(std::string_view advice) {
  return fmt::format("{}, or use {} to go by the clauses", advice, option("InputOptions::relaxed"));
}

class Translator {
 public:
  Translator(ProgramBuilder& builder, const SourcePtr& source, bool relaxed)
      : builder_(builder),
        source_(*source),
        relaxed_(relaxed),
        origins_(builder.begin_input<DimacsOrigins>(source->name(), source)),
        first_(builder.formula().constraints()) {}

  void run() {
    source_.read_checked([&] {  // before any literal is used as an index
      located(source_, item_.span, [&] {
        while (read_item()) builder_.control().tick();
      });
    });
    check_counts();
    located(source_, header_span_, [&] {
      NumberedVariables numbered{.first_number = 1, .count = variables_, .shares_numbers = true};
      numbered.hidden = hidden_variables(comments_, variables_);
      numbered.names = choose_names(comments_, numbered, builder_.names());
      bind_variables(builder_, numbered);
      origins_.names = std::move(numbered.names);
      origins_.comments = std::move(comments_.names);
    });
  }

 private:
  std::size_t clauses_read() const { return builder_.formula().constraints() - first_; }

  bool read_item() {
    grammar::read_dimacs_item(source_, offset_, item_, comments_);
    offset_ = item_.span.end;
    switch (item_.kind) {
      case DimacsItem::Kind::header: take_header(); return true;
      case DimacsItem::Kind::clause: take_clause(); return true;
      case DimacsItem::Kind::unfinished_clause: reject_unfinished();
      case DimacsItem::Kind::end: break;
    }
    return false;
  }

  void take_header() {
    if (has_header_ || clauses_read() > 0) {
      throw UnplacedError(
          has_header_ ? "this is a second header" : "this header comes after a clause",
          "to join DIMACS files, give each as an argument of its own");
    }
    has_header_ = true;
    header_span_ = item_.span;
    promised_ = item_.clauses;
    builder_.limit().check(0, item_.variables, "variables");
    if (!relaxed_) builder_.check_clauses(promised_);
    variables_ = item_.variables;
    // The text bounds the count, so that a wild header costs nothing.
    builder_.formula().reserve_pairs(std::min<std::uint64_t>(promised_, source_.size() / 4) + 1024);
  }

  void take_clause() {
    if (!has_header_ && !relaxed_) {
      throw UnplacedError("this clause comes before any `p cnf` header", or_relax("add one"));
    }
    if (item_.largest > variables_) take_larger_variable();
    origins_.checkpoints.offer(builder_.formula().constraints(), item_.span.begin);
    clause_.clear();
    for (const std::int32_t number : item_.literals)
      clause_.push_back(Literal::from_number(number));
    builder_.add_constraint(clause_);
    if (clause_.size() <= 2)
      offset_ = add_plain_lines(builder_, source_, offset_, variables_, origins_.checkpoints);
  }

  void take_larger_variable() {
    if (!relaxed_) {
      throw InputError(error_at(
          source_, item_.largest_span,
          fmt::format(
              "variable {} is past the {} of the header",
              abridged(source_.text(item_.largest_span)
                           .substr(source_.text()[item_.largest_span.begin] == '-' ? 1 : 0)),
              counted(variables_, "variable")),
          or_relax("correct the header")));
    }
    builder_.limit().check(0, item_.largest, "variables");
    variables_ = item_.largest;
  }

  [[noreturn]] void reject_unfinished() const {
    const std::string expectation =
        has_header_ ? fmt::format(", and the header promises {}", grouped(promised_)) : "";
    throw UnplacedError(fmt::format("the last clause has no closing 0: the file has {}{}",
                                    counted(clauses_read(), "whole clause"), expectation),
                        "the file may have been cut short; if it was not, add the 0");
  }

  void check_counts() const {
    if (!has_header_ && clauses_read() == 0) {
      throw InputError(
          file_error(source_.name(), "there is no `p cnf` header and no clause in this file"));
    }
    if (relaxed_ || clauses_read() == promised_) return;
    throw InputError(error_at(source_, header_span_,
                              fmt::format("the header promises {}, but the file has {}",
                                          counted(promised_, "clause"), grouped(clauses_read())),
                              clauses_read() < promised_
                                  ? "the file may have been cut short; " +
                                        option("InputOptions::relaxed") + " goes by the clauses"
                                  : or_relax("correct the header")));
  }

  ProgramBuilder& builder_;
  const Source& source_;
  bool relaxed_;
  DimacsOrigins& origins_;
  std::size_t first_;
  Offset offset_ = 0;
  DimacsItem item_;
  bool has_header_ = false;
  Span header_span_;
  std::uint64_t promised_ = 0;
  std::size_t variables_ = 0;
  grammar::DimacsComments comments_;
  std::vector<Literal> clause_;
};

}  // namespace

void add_dimacs(ProgramBuilder& builder, const SourcePtr& source, bool relaxed) {
  source->read_checked([&] { Translator(builder, source, relaxed).run(); });
}

}  // namespace tsat::compiler
