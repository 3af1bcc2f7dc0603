// A libFuzzer harness. TSAT_FUZZ chooses what the bytes are: tsat, dimacs, katu, laser, uvl, xml,
// json, csv or evaluator. Any `tsat::Error` is a right answer to bad input; all else is a finding.

#include <array>
#include <cstdlib>
#include <tsat/tsat.hpp>

namespace {

/// Turns bytes into a program that parses, so that the fuzzer spends its time in the evaluator.
class ProgramWriter {
 public:
  explicit ProgramWriter(std::string_view choices) : choices_(choices) {}

  std::string run() {
    text_ =
        "param d; enum E { p, q }; var a, b, x[0..3], y[E, 1..2]; let n = 2\n"
        "var u, v[1..2] in -2..5; var s in E; let g(w) = w != 1\n";
    while (!choices_.empty()) fill(pick(statements), 0);
    return text_;
  }

 private:
  // `@` is an expression and `$` a statement.
  static constexpr std::array statements{"@\n",
                                         "\"{@}\": @\n",
                                         "prefer @\n",
                                         "prefer @ weight @\n",
                                         "minimize (@)\n",
                                         "show t = @\n",
                                         "show r[i in @] = @\n",
                                         "for i in @ {\n$}\n",
                                         "for [i, j] in @ if @ {\n$$}\n",
                                         "for i in 0..3, j in E {\n$}\n",
                                         "if @ {\n$} else {\n$}\n",
                                         "let f = @\n$",
                                         "var z[@]\n",
                                         "var z in @\n",
                                         "let h(k) = @\n$"};
  static constexpr std::array leaves{"a",    "b",      "x",       "y",     "x[i]",
                                     "n",    "i",      "j",       "f",     "z",
                                     "d",    "p",      "E",       "0",     "1",
                                     "3",    "true",   "null",    "\"é\"", "9223372036854775807",
                                     "[]",   "d.list", "y[p, 1]", "u",     "v",
                                     "v[1]", "s"};
  static constexpr std::array forms{"(@ & @)",
                                    "(@ | @ | @)",
                                    "(@ xor @ xor @)",
                                    "(@ -> @)",
                                    "(@ <-> @)",
                                    "!@",
                                    "(-@)",
                                    "(@ + @)",
                                    "(@ - @)",
                                    "(@ * @)",
                                    "(@ / @)",
                                    "(@ % @)",
                                    "(@..@)",
                                    "(@ == @)",
                                    "(@ != @)",
                                    "(@ < @)",
                                    "(@ >= @)",
                                    "(@ in @)",
                                    "[@, @]",
                                    "[@ for k in @ if @]",
                                    "@[@]",
                                    "@[@, @]",
                                    "all(@)",
                                    "any(@, @)",
                                    "at_most_one(@, @)",
                                    "exactly_one(@ for k in @)",
                                    "(count(@, @) == @)",
                                    "count(@)",
                                    "len(@)",
                                    "sum(@, @)",
                                    "all_different(@, @)",
                                    "unique(@)",
                                    "(@ not in @)",
                                    "({\"p\": @, \"q\": @})",
                                    "g(@)",
                                    "h(@)",
                                    "abs(@)",
                                    "min(@, @)",
                                    "max(@)",
                                    "\"{@}{@}\"",
                                    "if @ { @ } else { @ }",
                                    "k"};

  std::size_t next_choice() {
    if (choices_.empty()) return 0;
    const auto choice = static_cast<unsigned char>(choices_.front());
    choices_.remove_prefix(1);
    return choice;
  }
  template <std::size_t Size>
  const char* pick(const std::array<const char*, Size>& options) {
    return options[next_choice() % Size];
  }

  void fill(std::string_view pattern, int depth) {  // NOLINT(misc-no-recursion): `depth` bounds it
    for (const char c : pattern) {
      if (c == '@') {
        fill(depth < 12 && next_choice() % 2 == 1 ? pick(forms) : pick(leaves), depth + 1);
      } else if (c == '$') {
        fill(depth < 12 ? pick(statements) : "a\n", depth + 1);
      } else {
        text_ += c;
      }
    }
  }

  std::string_view choices_;
  std::string text_;
};

tsat::Model load(std::string_view target, const std::string& bytes, const tsat::Control& control) {
  tsat::Builder builder(control, 2000);
  if (target == "json") {
    builder.add_data_text("in.json", bytes)
        .add_text("in.tsat",
                  "param d; var z[d]; for k in d { \"{k} {d}\": z[k] & k in d }; !any(z)");
  } else if (target == "csv") {
    builder.add_data_text("d.csv", bytes)
        .add_text(
            "in.tsat",
            "param d; var z[0..len(d) - 1]; show cell[i in 0..len(d) - 1, k in d[0]] = d[i][k]\n"
            "for i in 0..len(d) - 1, k in d[i] { \"{d[i]}\": z[i] == (d[i][k] == d[0][k]) }");
  } else if (target == "evaluator") {
    builder.add_data_text("in.json", R"({"d": {"list": [[1, "p"], [2, "q"]], "half": 0.5}})")
        .add_text("in.tsat", ProgramWriter(bytes).run());
  } else if (target == "uvl") {  // an import is the next part of the bytes
    builder
        .set_reader([&bytes](const std::string& path) {
          return path == "in.uvl" ? bytes.substr(0, bytes.find('\f'))
                                  : bytes.substr(bytes.find('\f') + 1);
        })
        .add_file("in.uvl");
  } else {
    const bool is_puzzle = target == "katu" || target == "laser";
    builder.add_text(std::string("in.").append(target), bytes,
                     {.puzzle_case = is_puzzle ? std::optional(1) : std::nullopt,
                      .relaxed = bytes.size() % 2 == 1});
  }
  return builder.build();
}

void exercise(tsat::Model& model) {
  using tsat::Format;
  const tsat::Answer answer = model.solve();
  for (const Format format : {Format::text, Format::json, Format::dimacs, Format::tsat, Format::dot,
                              Format::html, Format::csv})
    answer.to_string({.format = format, .width = 30, .show_order = true});
  model.forced().to_string({.format = Format::json});
  model.repair().to_string({.format = Format::html});
  model.lint().to_string({.full = true});
  model.check({}).to_string();
  if (model.size().variables > 0) model.why(-1).to_string();

  std::string flat;
  model.write([&](std::string_view piece) { flat += piece; }, Format::tsat);
  try {
    const tsat::Status again =
        tsat::Builder().add_text("flat.tsat", flat).build().solve({.explain = false}).status();
    if (answer.status() != tsat::Status::unknown && again != answer.status()) std::abort();
  } catch (const tsat::Error&) {
    std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("TSAT_FUZZ");  // NOLINT(concurrency-mt-unsafe)
  try {
    const tsat::Control control{.deadline =
                                    std::chrono::steady_clock::now() + std::chrono::seconds(2)};
    tsat::Model model =
        load(target != nullptr ? target : "tsat", std::string(data, data + size), control);
    exercise(model);
  } catch (const tsat::Error&) {  // NOLINT(bugprone-empty-catch)
    // A right answer.
  } catch (const tsat::Stopped&) {  // NOLINT(bugprone-empty-catch)
    // A right answer.
  }
  return 0;
}
