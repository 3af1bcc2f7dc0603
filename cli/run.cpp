#include "cli/run.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "cli/destination.hpp"
#include "cli/exit_codes.hpp"
#include "cli/monitor.hpp"

namespace tsat::cli {
namespace {

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code unknown;
  if (std::filesystem::exists(a, unknown))
    return std::filesystem::is_regular_file(a, unknown) &&
           std::filesystem::equivalent(a, b, unknown);
  return a != "-" && std::filesystem::absolute(a, unknown).lexically_normal() ==
                         std::filesystem::absolute(b, unknown).lexically_normal();
}

void check_paths(const Options& options) {
  for (const std::string& path : options.files) {
    if (path.ends_with(".json") && options.input.kind == InputKind::automatic)
      throw Error(path, "JSON is data, not a model",
                  "if its keys are parameters, give it with `--data " + path +
                      "`; if they are variables, test it with `tsat check --solution " + path +
                      "`");
  }
  std::vector<std::string> taken = options.files;
  taken.insert(taken.end(), options.data_files.begin(), options.data_files.end());
  if (options.solution) taken.push_back(*options.solution);
  if (std::ranges::count(taken, "-") > 1)
    throw Error("tsat", "standard input can be read only once");
  for (const auto& path : {options.output, options.proof}) {
    if (!path) continue;
    if (std::ranges::any_of(taken,
                            [&](const std::string& other) { return is_same_file(*path, other); })) {
      throw Error(*path, "writing there would overwrite another file of this run",
                  "choose another name");
    }
    taken.push_back(*path);
  }
}

class Run {
 public:
  explicit Run(const Options& options)
      : options_(options),
        output_(options.output),
        style_{options.format, wants_color(options.color, output_.is_terminal()), options.full},
        sink_([this](std::string_view text) { write(text); }) {
    control_.stop = &catch_signals();
    control_.threads = options.threads;
    if (options.time_limit) {
      control_.deadline =
          monitor_.start() + std::chrono::duration_cast<Monitor::Clock::duration>(
                                 std::chrono::duration<double>(*options.time_limit));
    }
    if (options.stats || monitor_.shows_progress()) {
      control_.progress = [this](Phase phase, std::size_t done, std::size_t total) {
        monitor_.observe(phase, done, total);
      };
    }
    if (options.proof) proof_.emplace(options.proof);
  }

  int finish() {
    const int code = carry_out();
    if (was_interrupted()) throw Stopped();
    if (proof_ && has_proof_) proof_->commit();
    output_.commit();
    if (options_.stats) monitor_.print_stats(size_);
    return code;
  }

 private:
  void write(std::string_view text) {
    if (was_interrupted() && (output_.is_file() || is_writing_whole_answer_)) throw Stopped();
    if (!std::exchange(is_writing_, true) || monitor_.shows_progress())
      monitor_.begin_writing(output_.is_terminal());
    output_.write(text);
  }

  int carry_out() {
    if (options_.command == Command::katu || options_.command == Command::laser) {
      judge(options_.files.front(),
            {options_.input, options_.explain, style_, control_, options_.max_size}, sink_);
      return 0;
    }
    std::optional<Model> model = load();
    if (!model) return report(Answer::unknown());
    if (options_.command == Command::compile) {
      model->write(sink_, options_.format);
      return 0;
    }
    if (options_.all || options_.limit)
      return exit_code(model->write_solutions(sink_, style_, options_.limit, options_.explain),
                       options_.format);
    return report(ask(*model));
  }

  // Nothing if time ran out.
  std::optional<Model> load() {
    try {
      Builder builder(control_, options_.max_size);
      for (const std::string& path : options_.data_files) builder.add_data_file(path);
      for (const std::string& definition : options_.definitions) {
        const std::size_t equals = definition.find('=');
        if (equals == std::string::npos)
          throw Error("-D", "expected NAME=EXPR, found `" + definition + "`");
        builder.define(definition.substr(0, equals), definition.substr(equals + 1));
      }
      for (const std::string& path : options_.files) builder.add_file(path, options_.input);
      for (const std::string& formula : options_.assumptions) builder.assume(formula);
      Model model = builder.build();
      print_diagnostics(model.warnings(), options_.color);
      size_ = model.size();
      return model;
    } catch (const Stopped&) {
      if (options_.command == Command::compile) throw;
      return std::nullopt;
    }
  }

  Answer ask(Model& model) {
    switch (options_.command) {
      case Command::why: return model.why(model.literal(options_.literal), options_.explain);
      case Command::forced: return model.forced(options_.explain);
      case Command::repair: return model.repair(options_.keep);
      case Command::check:
        return options_.solution ? model.check_file(*options_.solution) : model.check();
      default: break;
    }
    SolveOptions solve{.explain = options_.explain, .tidy = options_.format != Format::dimacs};
    if (proof_) {
      solve.proof = [this, &proof = *proof_](std::string_view text) {
        proof.write(text);
        has_proof_ = true;
      };
    }
    return model.solve(solve);
  }

  int report(const Answer& answer) {
    monitor_.begin_writing(true);
    is_writing_whole_answer_ = !was_interrupted();
    answer.write(sink_, style_, control_);
    return exit_code(answer.status(), options_.format);
  }

  const Options& options_;
  Monitor monitor_;
  Destination output_;
  std::optional<Destination> proof_;
  Style style_;
  Sink sink_;
  Control control_;
  std::optional<Size> size_;
  bool is_writing_ = false;
  bool is_writing_whole_answer_ = false;  // and not what was left of one after Ctrl-C
  bool has_proof_ = false;
};

}  // namespace

bool wants_color(ColorChoice choice, bool is_terminal) {
  if (choice != ColorChoice::automatic) return choice == ColorChoice::always;
  const auto setting = [](const char* name) {
    const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
    return std::string_view(value != nullptr ? value : "");
  };
  return is_terminal && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics, ColorChoice choice) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (&diagnostic != diagnostics.data()) tell("\n");
    tell(wants_color(choice, isatty(STDERR_FILENO) != 0) ? diagnostic.colored_text
                                                         : diagnostic.text);
  }
}

int run(const Options& options) {
  check_paths(options);
  return Run(options).finish();
}

}  // namespace tsat::cli
