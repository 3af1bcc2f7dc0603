#include "cli/run.hpp"

#include <unistd.h>

#include <utility>

#include "cli/destination.hpp"
#include "cli/exit_codes.hpp"
#include "cli/flag_names.hpp"
#include "cli/last_resort.hpp"
#include "cli/monitor.hpp"
#include "cli/paths.hpp"

namespace tsat::cli {
namespace {

bool wants_color(ColorChoice choice, bool is_terminal) {
  if (choice != ColorChoice::automatic) return choice == ColorChoice::always;
  return is_terminal && setting("NO_COLOR").empty() && terminal_is_capable();
}

const std::atomic<bool>& watch_for_stops(const Options& options) {
  last_resort::prepare(std::optional<std::chrono::duration<double>>(options.time_limit));
  return catch_signals(last_resort::begin_countdown);
}

// Empty for a command that has no such answer.
std::string unknown_answer(const Options& options, const Style& style) {
  return options.command <= Command::check ? Answer::unknown().to_string(style) : "";
}

LintOptions::Reasons reasons_for_findings(const Options& options) {
  if (!options.explain) return LintOptions::Reasons::none;
  return options.format == Format::text && !options.full ? LintOptions::Reasons::as_in_text
                                                         : LintOptions::Reasons::all;
}

class Run {
 public:
  explicit Run(const Options& options)
      : options_(options),
        control_{.stop = &watch_for_stops(options), .threads = options.threads},
        output_(options.output),
        style_{options.format, wants_color(options.color, output_.is_terminal()), options.full,
               output_.columns().value_or(Style().width), options.show_order},
        unknown_(unknown_answer(options, style_)),
        sink_([this](std::string_view text) { write(text); }) {
    if (!output_.is_file() && !unknown_.empty())
      last_resort::offer_answer(output_.descriptor(), unknown_);
    if (options.time_limit) {
      control_.deadline =
          monitor_.start() + std::chrono::duration_cast<Monitor::Clock::duration>(
                                 std::chrono::duration<double>(*options.time_limit));
    }
    if (options.stats || monitor_.shows_progress()) {
      control_.progress = [this](Phase phase, std::size_t done, std::size_t total) {
        monitor_.observe(phase, done, total);
      };
      control_.standing = [this](std::int64_t best, std::int64_t bound) {
        monitor_.note_standing(best, bound);
      };
    }
    if (options.proof) proof_.emplace(options.proof);
    if (proof_ && proof_->is_file()) last_resort::remove_at_time_limit(proof_->target());
  }

  int finish() {
    int code = exit_unfinished;
    try {
      code = carry_out();
    } catch (const Stopped&) {
      wind_up();
      throw;
    }
    wind_up();
    if (code != exit_unfinished || has_results_) {
      output_.commit();
    } else if (output_.is_file()) {
      tell(unfinished_message);
    }
    if (options_.stats) monitor_.print_stats(size_);
    return code;
  }

 private:
  void wind_up() {
    if (was_interrupted() && !has_best_so_far_) throw Stopped();
    last_resort::cancel();
    monitor_.begin_writing(true);
    // An old proof would pass for this run's, so it goes even if there is no new one.
    if (proof_ && has_proof_) proof_->commit();
    if (proof_ && !has_proof_ && !was_interrupted()) proof_->remove_old_file();
  }

  void write(std::string_view text) {
    if (was_interrupted() && ((output_.is_file() && !has_best_so_far_) || is_writing_whole_answer_))
      throw Stopped();
    if (!std::exchange(is_writing_, true) || monitor_.shows_progress())
      monitor_.begin_writing(output_.is_terminal());
    last_resort::withdraw_answer();
    has_results_ = has_results_ || (!text.empty() && !is_unknown(text));
    output_.write(text);
  }

  // Its first line is the same whatever was being tried.
  bool is_unknown(std::string_view text) const {
    return style_.format == Format::text
               ? !unknown_.empty() && text.starts_with(unknown_.substr(0, unknown_.find('\n')))
               : text == unknown_;
  }

  int carry_out() {
    if (options_.command == Command::katu || options_.command == Command::laser) {
      judge(options_.files.front(),
            {options_.input, options_.explain, style_, control_, options_.max_size}, sink_);
      return 0;
    }
    model_ = load();
    if (!model_) return report(Answer::unknown(Phase::reading));
    if (options_.command == Command::compile) {
      model_->write(sink_, options_.format);
      return 0;
    }
    if (options_.all || options_.limit)
      return exit_code(model_->write_solutions(sink_, style_, options_.limit, options_.explain),
                       options_.format);
    return report(ask(*model_));
  }

  // Nothing if time ran out.
  std::optional<Model> load() {
    try {
      Builder builder(control_, options_.max_size);
      for (const DataFile& data : options_.data_files)
        builder.add_data_file(data.path, data.parameter);
      for (const std::string& definition : options_.definitions) {
        const std::size_t equals = definition.find('=');
        if (equals == std::string::npos)
          throw Error("-D", "expected NAME=EXPR, found `" + definition + "`");
        builder.define(definition.substr(0, equals), definition.substr(equals + 1));
      }
      for (const std::string& path : options_.files) builder.add_file(path, options_.input);
      for (const std::string& path : options_.given) builder.add_given({path});
      for (const std::string& formula : options_.assumptions) builder.assume(formula);
      Model model = builder.build();
      if (!model.files().empty()) check_outputs(options_, model.files());
      print_diagnostics(model.warnings(), options_.color);
      size_ = model.size();
      return model;
    } catch (const Stopped&) {
      if (options_.command == Command::compile) throw;
      return std::nullopt;
    }
  }

  Answer ask(Model& model) {
    const auto near = options_.near ? std::optional(SolutionFile{*options_.near}) : std::nullopt;
    switch (options_.command) {
      case Command::why: return model.why(options_.formula, options_.explain);
      case Command::forced: return model.forced(options_.explain);
      case Command::repair:
        return model.repair(options_.keep, {options_.fewest, options_.explain, near});
      case Command::lint: return model.lint({reasons_for_findings(options_), options_.ignored});
      case Command::check:
        return options_.solution ? model.check_file(*options_.solution) : model.check();
      default: break;
    }
    SolveOptions solve{
        .explain = options_.explain, .tidy = options_.format != Format::dimacs, .near = near};
    if (proof_) {
      solve.proof = [this, &proof = *proof_](std::string_view text) {
        last_resort::withdraw_answer();
        proof.write(text);
        has_proof_ = true;
      };
    }
    return model.solve(solve);
  }

  int report(const Answer& answer) {
    monitor_.begin_writing(true);
    is_writing_whole_answer_ = !was_interrupted();
    has_best_so_far_ = was_interrupted() && options_.command != Command::why &&
                       answer.has_solution() && !answer.optimal();
    answer.write(sink_, style_, control_);
    has_results_ = answer.status() != Status::unknown || !answer.drops().empty();
    if (options_.format == Format::csv && answer.status() != Status::unknown &&
        !answer.optimal())  // it has no place to say so
      tell(answer.has_solution()
               ? "tsat: this is the best solution so far, as the run was stopped\n"
               : "tsat: there is no solution, so the table is of the rules that clash\n");
    if (proof_ && !has_proof_ && answer.status() == Status::unsatisfiable && !was_interrupted()) {
      tell("tsat: there is no solution, but the time limit came before a DRAT proof of that\n");
      return exit_unfinished;
    }
    return exit_code(answer.status(), options_.format);
  }

  const Options& options_;
  Monitor monitor_;
  Control control_;  // before the destinations, since opening one may block
  Destination output_;
  std::optional<Destination> proof_;
  Style style_;
  std::string unknown_;
  Sink sink_;
  std::optional<Model> model_;  // outlives the commits, since freeing it takes time
  std::optional<Size> size_;
  bool is_writing_ = false;
  bool is_writing_whole_answer_ = false;  // and not what was left of one after Ctrl-C
  bool has_results_ = false;              // more was written than that there is no verdict
  bool has_best_so_far_ = false;          // after Ctrl-C, which is how a long optimisation is ended
  bool has_proof_ = false;
};

}  // namespace

void print_diagnostics(const std::vector<Diagnostic>& diagnostics, ColorChoice choice) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (&diagnostic != diagnostics.data()) tell("\n");
    const Diagnostic shown = diagnostic.reworded(spell_as_flag);
    tell(wants_color(choice, isatty(STDERR_FILENO) != 0) ? shown.colored_text : shown.text);
  }
}

void print_json_errors(const std::vector<Diagnostic>& errors, ColorChoice choice) {
  std::vector<Diagnostic> shown;
  shown.reserve(errors.size());
  for (const Diagnostic& error : errors) shown.push_back(error.reworded(spell_as_flag));
  try {
    Destination(std::nullopt).write(to_json(shown));
    if (are_standard_streams_one()) return;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // The error may be that standard output cannot be written.
  }
  print_diagnostics(errors, choice);
}

int run(const Options& options) {
  check_paths(options);
  return Run(options).finish();
}

}  // namespace tsat::cli
