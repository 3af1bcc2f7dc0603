#include "cli/options.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <span>

#include "cli/command_help.hpp"

namespace tsat::cli {
namespace {

template <typename Choice>
using Choices = std::vector<std::pair<std::string, Choice>>;

// The members of an enum, from `first` on.
template <typename Choice>
Choices<Choice> choices_of(std::span<const char* const> names, Choice first = {}) {
  Choices<Choice> choices;
  for (auto number = static_cast<std::size_t>(first); number < names.size(); ++number)
    choices.emplace_back(names[number], static_cast<Choice>(number));
  return choices;
}

template <typename Choice, typename Take>
CLI::Option* add_choice_by(CLI::App& app, const std::string& flag, Take take,
                           const Choices<Choice>& choices, const std::string& help) {
  std::string names;
  for (const auto& choice : choices) names.append(names.empty() ? "" : "|").append(choice.first);
  const auto choose = [take, choices, flag, names](const std::string& name) {
    const auto found = std::ranges::find(choices, name, &Choices<Choice>::value_type::first);
    if (found == choices.end())
      throw Error(flag, "`" + name + "` is not a choice for this command", "choose from " + names);
    take(found->second);
  };
  return app.add_option_function<std::string>(flag, choose, help)->type_name(names);
}

template <typename Choice>
void add_choice(CLI::App& app, const std::string& flag, Choice& target,
                const Choices<Choice>& choices, const std::string& help) {
  add_choice_by(app, flag, [&target](Choice choice) { target = choice; }, choices, help);
}

// CLI11 would take a negative number for a huge one.
template <typename Target>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Target& target, std::size_t most,
                        const std::string& help) {
  const auto take = [&target, flag, most](const std::string& text) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < 1 || number > most) {
      const std::string range =
          most > UINT32_MAX ? "of at least 1" : "from 1 to " + std::to_string(most);
      throw Error(flag, "expected a whole number " + range + ", found `" + text + "`");
    }
    target =
        static_cast<std::conditional_t<std::is_same_v<Target, unsigned>, unsigned, std::size_t>>(
            number);
  };
  return app.add_option_function<std::string>(flag, take, help)->type_name("N");
}

CLI::Option* add_path(CLI::App& app, const std::string& flag, std::optional<std::string>& target,
                      const std::string& help) {
  return app
      .add_option_function<std::string>(
          flag, [&target](const std::string& path) { target = path; }, help)
      ->type_name("FILE");
}

// Each use takes one argument, just as it is: CLI11 would split `[a, b]` and swallow the files.
void add_repeatable(CLI::App& app, const std::string& flag, std::vector<std::string>& target,
                    const std::string& type, const std::string& help) {
  app.add_option_function<std::string>(
         flag, [&target](const std::string& text) { target.push_back(text); }, help)
      ->type_name(type)
      ->trigger_on_parse();
}

// A path may have an `=` of its own.
DataFile data_file(const std::string& text) {
  const std::size_t equals = text.find('=');
  std::error_code unreadable;
  if (equals == 0 || equals == std::string::npos || text.find('/') < equals ||
      std::filesystem::exists(text, unreadable))
    return {text, ""};
  return {text.substr(equals + 1), text.substr(0, equals)};
}

Choices<Format> formats_of(Command command) {
  const Choices<Format> all{{"text", Format::text},     {"json", Format::json},
                            {"html", Format::html},     {"csv", Format::csv},
                            {"dimacs", Format::dimacs}, {"tsat", Format::tsat},
                            {"dot", Format::dot}};
  if (command == Command::compile) return {all.end() - 3, all.end()};
  if (command == Command::solve) return {all.begin(), all.end()};
  return {all.begin(),
          all.begin() + (command == Command::why || command == Command::repair ? 3 : 2)};
}

void add_model_options(CLI::App& app, Options& options) {
  if (options.command == Command::why)
    app.add_option("FORMULA", options.formula, "What may have to hold")->required()->type_name("");
  // CLI11 drops what follows `--` once a list has its least length, so this one never has.
  constexpr int endless = CLI::detail::expected_max_vector_size;
  app.add_option("FILE", CLI::callback_t(), "The inputs, which make one model; - is standard input")
      ->expected(endless, endless)
      ->take_all()
      ->each([&options](const std::string& path) { options.files.push_back(path); })
      ->required();
  add_repeatable(app, "-D", options.definitions, "NAME=EXPR", "Set a parameter");
  app.add_option_function<std::string>(
         "--data",
         [&options](const std::string& text) { options.data_files.push_back(data_file(text)); },
         "Set one parameter from a CSV or JSON file, or several from a JSON object")
      ->type_name("[NAME=]FILE")
      ->trigger_on_parse();
  add_repeatable(app, "--given", options.given, "FILE",
                 "Fix the variables that a JSON object sets");
  add_repeatable(app, "--assume", options.assumptions, "EXPR", "Add one more constraint");
  add_choice(app, "--from", options.input.kind, choices_of(input_kind_names, InputKind::tsat),
             "The kind of input, if its name does not tell");
  app.add_flag("--relaxed", options.input.relaxed,
               "DIMACS: go by the clauses if the header is missing or wrong");

  const Choices<Format> formats = formats_of(options.command);
  options.format = formats.front().second;
  add_choice(app, "--format", options.format, formats,
             "The form of the output; the first is the default");
}

void add_question_options(CLI::App& app, Options& options) {
  if (options.command <= Command::lint) {
    app.add_flag_callback(
        "--no-explain", [&] { options.explain = false; }, "Give the verdict without the reasons");
  }
  if (options.command == Command::solve || options.command == Command::repair)
    add_path(app, "--near", options.near, "Change as little as possible of this JSON solution");
  if (options.command == Command::solve) {
    auto* const all = app.add_flag("--all", options.all, "List every solution");
    auto* const limit =
        add_number(app, "--limit", options.limit, SIZE_MAX - 1, "List the first N solutions");
    add_path(app, "--proof", options.proof, "If there is no solution, write a DRAT proof there")
        ->excludes(all, limit);
    app.get_option("--near")->excludes(all, limit);
    app.add_flag("--explain", options.show_order,
                 "Also show how the order of the SCCs gives a binary model's solution")
        ->excludes(all, limit, "--no-explain");
  }
  if (options.command == Command::repair) {
    add_repeatable(app, "--keep", options.keep, "FILE[:LINE]|TEXT",
                   "Never drop these constraints, or those with this in their label");
    app.add_flag("--fewest", options.fewest, "Drop as few constraints as possible");
  }
  if (options.command == Command::lint) {
    add_choice_by<FindingKind>(
        app, "--ignore", [&options](FindingKind kind) { options.ignored.push_back(kind); },
        choices_of<FindingKind>(finding_kind_names), "Do not look for this kind of finding")
        ->trigger_on_parse();
  }
  if (options.command == Command::check)
    add_path(app, "--solution", options.solution,
             "List the constraints that this JSON configuration breaks");
}

void add_puzzle_options(CLI::App& app, Options& options) {
  options.input.kind = options.command == Command::katu ? InputKind::katu : InputKind::laser;
  options.explain = false;
  options.files = {"-"};
  app.add_option("FILE", options.files.front(), "The puzzles; standard input if left out")
      ->type_name("");
  app.add_flag("--explain", options.explain, "Show each case's solution or conflict");
}

void add_common_options(CLI::App& app, Options& options) {
  add_number(app, "--case", options.input.puzzle_case, SIZE_MAX, "Which case of a puzzle file");
  add_path(app, "-o,--output", options.output,
           "Write there; a run with no result leaves the old file whole");
  if (options.command != Command::compile) app.add_flag("--full", options.full, "Abridge nothing");
  add_choice(app, "--color", options.color,
             {{"auto", ColorChoice::automatic},
              {"always", ColorChoice::always},
              {"never", ColorChoice::never}},
             "When to use colour; auto respects NO_COLOR");
  const auto take_seconds = [&](const std::string& text) {
    double seconds = -1;
    if (std::from_chars(text.data(), text.data() + text.size(), seconds).ptr !=
            text.data() + text.size() ||
        !(seconds >= 0)) {
      throw Error("--time-limit",
                  "expected a number of seconds, such as 2.5, found `" + text + "`");
    }
    options.time_limit = std::min(seconds, 1e9);
  };
  app.add_option_function<std::string>(
         "--time-limit", take_seconds,
         "Stop after this long, with the best solution so far or else exit 3")
      ->type_name("SECONDS");
  add_number(app, "--max-size", options.max_size, 1'000'000'000,
             "The most variables, clauses, loop passes or list items (250000000)");
  add_number(app, "--threads", options.threads, 1024,
             "The most threads to use; no result depends on it");
  app.add_flag("--stats", options.stats, "Print sizes, times and memory on standard error");
}

// CLI11 would take the name `[a,b]` for a list. A NUL, which no argument can hold, hides the
// closing bracket until the value has reached its option.
void parse_verbatim(CLI::App& app, std::span<const char* const> arguments) {
  std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
  for (std::string& argument : reversed) {
    if (argument.starts_with('[')) argument += '\0';
  }
  const auto without_nul = [](const std::string& text) { return text.substr(0, text.find('\0')); };
  for (CLI::App* const command : app.get_subcommands({})) {
    for (CLI::Option* const option : command->get_options()) option->transform(without_nul);
  }
  app.parse(std::move(reversed));
}

void define_command(CLI::App& app, Command command, Options& options) {
  options.command = command;
  options.input.map_large_dimacs = true;  // the command catches SIGBUS
  app.footer(std::string("Examples:\n") + commands.at(static_cast<std::size_t>(command)).examples);
  if (command == Command::lsp) {
    app.add_flag("--stdio")->description("Use standard input and output, as it does anyway");
    return;
  }
  if (command == Command::katu || command == Command::laser) {
    add_puzzle_options(app, options);
  } else {
    add_model_options(app, options);
    add_question_options(app, options);
  }
  add_common_options(app, options);
}

}  // namespace

bool asks_for_json(int argc, const char* const* argv) {
  const std::vector<std::string_view> words(argv, argv + argc);
  const std::array<std::string_view, 2> apart{"--format", "json"};
  return std::ranges::count(words, "--format=json") > 0 ||
         !std::ranges::search(words, apart).empty();
}

std::variant<Options, std::string> parse_options(int argc, const char* const* argv) {
  Options options;
  CLI::App app("tsat solves constraints, and says why when they clash.", "tsat");
  app.get_formatter()->column_width(28);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "tsat " + std::string(version()));
  app.require_subcommand(1, 1);
  const std::string given = argc > 1 ? argv[1] : "";
  const bool is_known = std::ranges::find(commands, given, &CommandHelp::name) != commands.end();
  // Only the command that was given is defined, which keeps the start quick.
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (is_known && given != commands[i].name) continue;
    CLI::App& command =
        *app.add_subcommand(commands[i].name, commands[i].summary)->group("Commands");
    if (is_known) define_command(command, static_cast<Command>(i), options);
  }
  app.footer("Examples:\n  tsat solve party.tsat\n  tsat why dan party.tsat\n  tsat solve --help");
  if (given == "help") return app.help();
  if (!is_known && !given.starts_with('-')) {
    throw Error("tsat", given.empty() ? "a command is needed" : "`" + given + "` is not a command",
                "try `tsat solve FILE`; `tsat --help` lists the commands");
  }
  try {
    parse_verbatim(app, {argv + 1, argv + argc});
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::CallForVersion&) {
    return app.version() + '\n';
  } catch (const CLI::RequiredError& error) {
    throw Error("tsat", given == "why" ? "`why` needs a formula, and then the files" : error.what(),
                "see `tsat " + (is_known ? given + " " : "") + "--help`");
  } catch (const CLI::ParseError& error) {
    throw Error("tsat", error.what(),
                is_known ? "see `tsat " + given + " --help`"
                         : "the command comes first: see `tsat --help`");
  }
  if (options.show_order && options.format != Format::text && options.format != Format::dot)
    throw Error("--explain", "only text and dot can show the order of the SCCs");
  return options;
}

}  // namespace tsat::cli
