#include "compiler/language/tsat_input.hpp"

#include <mutex>

#include "compiler/language/clause_loops.hpp"
#include "compiler/language/declarations.hpp"
#include "compiler/language/interpreter.hpp"
#include "compiler/language/lone_expression.hpp"
#include "compiler/language/tsat_origins.hpp"
#include "compiler/logic/lowering.hpp"
#include "grammar/tsat/parser.hpp"
#include "runtime/parallel.hpp"

namespace tsat::compiler {
namespace {

// Statements are lowered as they are parsed, a batch at a time, so no tree of a whole file is kept.
class Compilation {
 public:
  Compilation(ProgramBuilder& builder, Parameters& parameters, const SourcePtr& source,
              const Includer& include, bool is_assumption)
      : builder_(builder),
        source_(*source),
        include_(include),
        origins_(&builder.begin_input<TsatOrigins>(source->name(), source, is_assumption)),
        resolver_(builder.names(), &errors_),
        evaluator_(builder.program(), builder.program().circuit, builder.limit(),
                   builder.control()),
        clause_loops_(evaluator_, builder),
        interpreter_(
            evaluator_, [this](const Node& statement) { state(statement); },
            [this](const Node& loop, std::size_t pass) {
              offer_checkpoint(loop.span.begin, pass);
              return pass;
            },
            [this](const Stretch& stretch, const Node& block) {
              return failed_.empty() && clause_loops_.run(stretch, block);
            }),
        declarations_(builder, parameters, resolver_, evaluator_),
        // A wish makes no bits, since their definitions would make the constraints wide.
        lowerings_{Lowering(evaluator_.circuit(), builder.names(), builder.writer(),
                            [&builder](Literal bound) { return builder.add_equality(bound); }),
                   Lowering(evaluator_.circuit(), builder.names(), builder.writer(Role::wish))} {
    builder.program().inputs.back().is_assumption = is_assumption;
    builder.program().inputs.back().has_statements = !is_assumption;
  }

  void run_file() {
    // Parsing needs no names, so in a large file one thread parses a batch while another runs the
    // last. Each runs what it parsed, since handing a tree to another core costs as much as making
    // it.
    const std::size_t threads =
        std::min<std::size_t>(2, runtime::threads_for(source_.size() / 16, builder_.control()));
    const std::size_t batch = threads == 1 ? 512 : 2048;  // a tree should fit the cache
    std::mutex parsing;                                   // guards `offset`
    std::mutex running;  // and `goes_on`; it is taken before the other is let go, to keep the order
    Offset offset = 0;
    bool goes_on = true;
    runtime::run_in_parallel(threads, threads, [&](std::size_t /*task*/) {
      for (Tree tree;;) {
        std::unique_lock parser(parsing);
        if (offset == source_.size()) return;
        offset = grammar::parse_statements(source_, offset, batch, tree, syntax_errors_);
        const std::scoped_lock runner(running);
        parser.unlock();
        if (!std::exchange(goes_on, false) || !run_tree(tree)) return;
        goes_on = true;
      }
    });
    throw_errors();
    if (!has_statements_) {
      throw InputError(file_error(source_.name(), "there is no statement in this file",
                                  "a model starts with its variables: `var a, b`"));
    }
  }

  void run_assumption() {
    run_tree(grammar::parse_expression(source_));
    throw_errors();
  }

 private:
  // False if there is no sense in going on.
  bool run_tree(const Tree& tree) {
    resolver_.begin(tree);
    has_statements_ = has_statements_ || !tree.roots().empty();
    bool needs_checkpoint = true;
    for (const Node& root : tree.roots()) {
      builder_.control().tick();
      if (errors_.size() >= grammar::most_errors) break;
      if (needs_checkpoint || tree.position_of(root) % 128 == 0) add_checkpoint(root.span.begin);
      needs_checkpoint =
          root.kind == Kind::loop || root.kind == Kind::branch || root.kind == Kind::include;
      origins_->contains_loops = origins_->contains_loops || needs_checkpoint;
      try {
        run_root(tree, root);
      } catch (const LimitError& error) {
        note(error);
        has_hit_limit_ = true;
        return false;
      } catch (const std::bad_alloc&) {
        errors_.push_back(error_at(source_, root.span, "out of memory").as(ErrorKind::limit));
        return false;
      } catch (const InputError& error) {
        note(error);
        if (is_declaration(root)) resolver_.excuse_names_in(root.span);
        if (root.kind == Kind::include) resolver_.excuses_all = true;
      }
    }
    return errors_.size() < grammar::most_errors;
  }

  void run_root(const Tree& tree, const Node& root) {
    if (!resolver_.resolve(root)) {
      if (is_declaration(root)) resolver_.excuse_names_in(root.span);
      return;
    }
    failed_.clear();
    clause_loops_.begin_statement();
    evaluator_.begin(tree, resolver_);
    if (root.kind == Kind::include) {
      include(tree.child(root));
    } else if (is_declaration(root)) {
      declarations_.run(root);
    } else {
      interpreter_.run(root);
    }
  }

  // The constraints of an input are consecutive, so what follows is an input of its own.
  void include(const Node& path) {
    evaluator_.at(path, [&] {
      const SourcePtr other = builder_.program().files->include(
          source_, plain_text(evaluator_.value(path)), builder_.control());
      if (other) include_(other);
    });
    origins_ = &builder_.begin_input<TsatOrigins>(source_.name(), origins_->source, false);
  }

  void add_checkpoint(Offset offset) {
    for (const Role role : roles)
      origins_->checkpoints.at(index(role)).add(builder_.program().count(role), offset);
  }

  void offer_checkpoint(Offset offset, std::size_t pass) {
    for (const Role role : roles)
      origins_->checkpoints.at(index(role)).offer(builder_.program().count(role), offset, pass);
  }

  // A statement in a loop has its error once, and the others carry on.
  void state(const Node& statement) {
    if (!failed_.empty() && std::ranges::find(failed_, &statement) != failed_.end()) return;
    try {
      if (evaluator_.has_remark()) evaluator_.take_remark();
      role_of(statement) == Role::objective ? add_objective(statement) : add_formula(statement);
    } catch (const LimitError&) {
      throw;
    } catch (const InputError& error) {
      if (errors_.size() + 1 >= grammar::most_errors) throw;
      note(error);
      failed_.push_back(&statement);
    }
  }

  void add_formula(const Node& rule) {
    const Term formula = evaluator_.formula(subject_of(evaluator_.tree(), rule));
    keep_remark(role_of(rule));
    if (rule.kind == Kind::weighted_wish) {
      const Node& weight = evaluator_.tree().last_child(rule);
      evaluator_.at(weight, [&] { builder_.weigh_wish(evaluator_.integer(weight)); });
    }
    evaluator_.at(rule, [&] { lowerings_[index(role_of(rule))].lower(formula); });
  }

  void add_objective(const Node& rule) {
    Linear expression = evaluator_.linear(subject_of(evaluator_.tree(), rule));
    keep_remark(Role::objective);
    builder_.add_objective(std::move(expression), rule.kind == Kind::maximum);
  }

  void keep_remark(Role role) {
    if (evaluator_.has_remark()) {
      origins_->remarks[index(role)].emplace(id_at<ConstraintId>(builder_.program().count(role)),
                                             evaluator_.take_remark());
    }
  }

  void note(const InputError& error) {
    errors_.insert(errors_.end(), error.diagnostics.begin(), error.diagnostics.end());
  }

  void throw_errors() {
    if (errors_.empty() && syntax_errors_.empty()) return;
    // How far the parser had run ahead of a limit must not show.
    if (has_hit_limit_) {
      std::erase_if(syntax_errors_, [&](const Diagnostic& error) {
        return error.position.line > errors_.back().position.line;
      });
    }
    // A batch's syntax errors are found before its others, so the first twenty may be of either
    // list.
    errors_.insert(errors_.end(), syntax_errors_.begin(), syntax_errors_.end());
    std::ranges::stable_sort(
        errors_, {}, [&](const Diagnostic& error) {  // those of other files first
          const bool is_own = error.file == source_.name();
          return is_own ? std::pair(error.position.line, error.position.column) : std::pair(0U, 0U);
        });
    errors_.resize(std::min(errors_.size(), grammar::most_errors));
    throw InputError(std::move(errors_));
  }

  ProgramBuilder& builder_;
  const Source& source_;
  const Includer& include_;
  TsatOrigins* origins_;  // of the stretch since the last `include`
  std::vector<Diagnostic> syntax_errors_;
  std::vector<Diagnostic> errors_;
  bool has_statements_ = false;
  bool has_hit_limit_ = false;
  std::vector<const Node*> failed_;
  Resolver resolver_;
  Evaluator evaluator_;
  ClauseLoops clause_loops_;
  Interpreter interpreter_;
  Declarations declarations_;
  std::array<Lowering, 2> lowerings_;  // for constraints and for wishes
};

}  // namespace

void add_tsat(ProgramBuilder& builder, Parameters& parameters, const SourcePtr& source,
              const Includer& include) {
  Compilation(builder, parameters, source, include, false).run_file();
}

void add_assumption(ProgramBuilder& builder, const SourcePtr& source) {
  Parameters unused;
  try {
    Compilation(builder, unused, source, {}, true).run_assumption();
  } catch (const InputError&) {
    check_for_bare_name(builder.names(), *source);
    throw;
  }
}

}  // namespace tsat::compiler
