#include <fmt/format.h>

#include "api/inputs.hpp"
#include "api/state.hpp"
#include "compiler/data/data_file.hpp"
#include "compiler/direct_input.hpp"
#include "compiler/given_input.hpp"
#include "compiler/language/tsat_input.hpp"
#include "grammar/dimacs.hpp"
#include "grammar/features/feature_file.hpp"
#include "sources/load.hpp"
#include "sources/unicode.hpp"

namespace tsat {
namespace {

[[noreturn, gnu::cold]] void reject_spent_builder() {
  throw Error("tsat", "this builder has failed or has built its model", "start a new one");
}

}  // namespace

struct Builder::State {
  State(const Control& given, std::size_t max_size)
      : control(to_inner(given)), builder(compiler::SizeLimit(max_size), control) {
    control.enter(runtime::Phase::reading);
  }

  void add_data(const sources::SourcePtr& source, const std::string& parameter) {
    parameters.add_data(source, parameter, builder.limit(), control);
  }

  compiler::Files& files() { return *builder.program().files; }

  // NOLINTBEGIN(misc-no-recursion): `include` keeps count
  void include(const sources::SourcePtr& source) {
    check_is_model(*source);
    if (includes == compiler::deepest_include)
      throw compiler::UnplacedError(
          fmt::format("files include each other past the limit of {} deep", includes));
    ++includes;
    add(source, {.may_open_files = true});
    --includes;
  }

  void add(const sources::SourcePtr& source, const InputOptions& options) {
    const InputKind kind = kind_of(*source, options);
    asks_for_case = asks_for_case || options.puzzle_case;
    has_puzzle = has_puzzle || kind == InputKind::katu || kind == InputKind::laser;
    if (options.may_open_files && (kind == InputKind::tsat || kind == InputKind::uvl))
      files().allow(*source);
    if (kind == InputKind::tsat) {
      add_language(source, options);
    } else {
      add_foreign(builder, source, kind, options);
    }
    source->release({0, source->size()});
  }

  void add_language(const sources::SourcePtr& source, const InputOptions& options) {
    try {
      compiler::add_tsat(builder, parameters, source,
                         [this](const sources::SourcePtr& other) { include(other); });
    } catch (compiler::InputError& error) {
      // A file of numbers would get twenty errors, none of them the cause.
      const bool was_guess = options.kind == InputKind::automatic &&
                             sources::content_extension(source->name()) != ".tsat";
      if (was_guess && grammar::has_uvl_features(*source))
        throw compiler::InputError(compiler::file_error(
            source->name(), "this looks like UVL, and its name does not tell its kind",
            "use " + option("InputKind::uvl")));
      if (!was_guess || !grammar::starts_with_dimacs_clause(*source)) throw;
      throw compiler::InputError(compiler::file_error(
          source->name(), "this file starts with a number, and its name does not tell its kind",
          fmt::format("use {} or {}, or {} for DIMACS with no header", option("InputKind::katu"),
                      option("InputKind::laser"), option("InputOptions::relaxed"))));
    }
  }

  // NOLINTEND(misc-no-recursion)

  /// Runs one call. If it fails, part of an input may have been added, so the builder is spent.
  template <typename Subject, typename Work>
  void attempt(const Subject& subject, Work work) {
    is_spent = true;
    guarded(subject, work);
    is_spent = false;
  }

  runtime::Control control;
  Reader reader;
  compiler::ProgramBuilder builder;
  compiler::Parameters parameters;
  compiler::DirectClauses direct;
  std::vector<runtime::Literal> clause;
  std::size_t includes = 0;  // that are open
  bool asks_for_case = false;
  bool has_puzzle = false;
  bool is_spent = false;
};

Builder::Builder(const Control& control, std::size_t max_size)
    : state_(std::make_unique<State>(control, max_size)) {}
Builder::Builder(Builder&& other) noexcept = default;
Builder& Builder::operator=(Builder&& other) noexcept = default;
Builder::~Builder() = default;

Builder::State& Builder::state() {
  if (!state_ || state_->is_spent) reject_spent_builder();
  return *state_;
}

Builder& Builder::set_reader(Reader reader) {
  state().files().reader = reader;
  state_->reader = std::move(reader);
  return *this;
}

Builder& Builder::define(const std::string& name, const std::string& expression) {
  state().attempt(option("Builder::define"), [&] { state_->parameters.define(name, expression); });
  return *this;
}

Builder& Builder::add_data_file(const std::string& path, const std::string& parameter) {
  state().attempt(path, [&] {
    compiler::check_data_name(path);
    state_->add_data(sources::load_file(path, state_->reader, pulse_of(state_->control)),
                     parameter);
  });
  return *this;
}

Builder& Builder::add_data_text(std::string name, std::string text, const std::string& parameter) {
  state().attempt(name, [&] {
    state_->add_data(sources::load_bytes(name, std::move(text), pulse_of(state_->control)),
                     parameter);
  });
  return *this;
}

Builder& Builder::add_file(const std::string& path, const InputOptions& options) {
  const auto may_stay_mapped = [&](const sources::Source& source) {
    return kind_of(source, options) == InputKind::dimacs;
  };
  state().attempt(path, [&] {
    if (!state_->files().admit(path)) return;
    const sources::Pulse pulse = pulse_of(state_->control);
    InputOptions of_a_file = options;
    of_a_file.may_open_files = true;
    state_->add(options.map_large_dimacs
                    ? sources::load_file(path, state_->reader, pulse, may_stay_mapped)
                    : sources::load_file(path, state_->reader, pulse),
                of_a_file);
  });
  return *this;
}

Builder& Builder::add_text(std::string name, std::string text, const InputOptions& options) {
  state().attempt(name, [&] {
    if (options.may_open_files && !state_->files().admit(name)) return;
    state_->add(sources::load_bytes(name, std::move(text), pulse_of(state_->control)), options);
  });
  return *this;
}

Builder& Builder::add_given(const SolutionFile& file) {
  state().attempt(file.path, [&] {
    compiler::add_given(state_->builder, *load(file, state_->reader, state_->control));
  });
  return *this;
}

Builder& Builder::assume(std::string formula) {
  state().attempt(option("Builder::assume"), [&] {
    compiler::add_assumption(state_->builder, compiler::assumption_source(std::move(formula)));
  });
  return *this;
}

Literal Builder::add_variable(const std::string& name) {
  compiler::ProgramBuilder& builder = state().builder;
  return guarded("add_variable", [&] {
    if (name.empty() || !sources::is_utf8(name) ||
        name.find_first_of("`\r\n") != std::string::npos) {
      throw compiler::UnplacedError("a name is UTF-8 text on one line, with no backtick");
    }
    const std::string normal = sources::to_nfc(name);
    if (builder.names().find(normal))
      throw compiler::UnplacedError(fmt::format("`{}` is already declared", name));
    return runtime::Literal(builder.add_plain_variable(normal)).number();
  });
}

Literal Builder::add_variables(std::size_t count) {
  compiler::ProgramBuilder& builder = state().builder;
  return guarded("add_variables",
                 [&] { return runtime::Literal(builder.add_numbered_variables(count)).number(); });
}

void Builder::add_clause(std::span<const Literal> literals, std::string_view label) {
  State& self = state();
  const std::size_t variables = self.builder.formula().user_variables();
  if (self.clause.size() < literals.size()) self.clause.resize(literals.size());
  const auto clause = std::span(self.clause).first(literals.size());
  std::ranges::transform(literals, clause.begin(),
                         [&](Literal literal) { return to_inner(literal, variables); });
  self.attempt("add_clause", [&] { self.direct.add(self.builder, clause, label); });
}

void Builder::add_clauses(std::span<const Literal> literals) {
  if (!literals.empty() && literals.back() != 0)
    throw Error("add_clauses", "the last clause has no closing 0");
  State& self = state();
  self.attempt("add_clauses", [&] {
    const std::size_t variables = self.builder.formula().user_variables();
    self.clause.clear();
    for (const Literal literal : literals) {
      if (literal != 0) {
        self.clause.push_back(to_inner(literal, variables));
        continue;
      }
      self.control.tick();
      self.direct.add(self.builder, self.clause, {});
      self.clause.clear();
    }
  });
}

Model Builder::build() {
  auto model = std::make_unique<Model::State>();
  state().attempt("tsat", [&] {
    if (state_->asks_for_case && !state_->has_puzzle)
      throw Error(option("InputOptions::puzzle_case"), "no input is a Katu or laser file");
    compiler::Program& program = state_->builder.program();
    std::ranges::move(state_->parameters.check_all_claimed(program.names),
                      std::back_inserter(program.warnings));
    for (const auto& warning : program.warnings) model->warnings.push_back(to_public(warning));
    model->program = std::move(state_->builder).finish();
  });
  model->control = state_->control;
  model->reader = std::move(state_->reader);
  state_.reset();
  return Model(std::move(model));
}

}  // namespace tsat
