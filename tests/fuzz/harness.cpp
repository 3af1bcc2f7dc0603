// A libFuzzer harness. TSAT_FUZZ chooses what the bytes are: tsat, dimacs, katu, laser, uvl, xml,
// json, csv, evaluator, long-dimacs or long-tsat. Any `tsat::Error` is a right answer to bad input;
// all else is a finding.

#include <cstdlib>
#include <tsat/tsat.hpp>

#include "tests/fuzz/program_writer.hpp"

namespace {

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
        .add_text("in.tsat", tsat::test::ProgramWriter(bytes).run());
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

// The readers take a long text in windows or batches, on several threads. So this puts the bytes at
// some place in one, and says what it loads as.
std::string load_amid_filler(bool is_dimacs, const std::string& bytes, unsigned threads) {
  const std::string line =
      is_dimacs ? "-00000001 00000002 0\n" : "early -> late  # a statement that fills a line\n";
  constexpr std::size_t lines = 60'000;
  const std::size_t place = std::hash<std::string>()(bytes) % lines;
  std::string text = is_dimacs ? "" : "var early, late\n";
  for (std::size_t i = 0; i < lines; ++i) text.append(i == place ? bytes : line);
  try {
    tsat::Builder builder({.threads = threads}, 2 * lines);
    tsat::Model model =
        builder.add_text(is_dimacs ? "in.cnf" : "in.tsat", std::move(text), {.relaxed = true})
            .build();
    std::string clauses;
    model.write([&](std::string_view piece) { clauses += piece; }, tsat::Format::dimacs);
    return clauses;
  } catch (const tsat::Error& error) {
    return error.what();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const setting = std::getenv("TSAT_FUZZ");  // NOLINT(concurrency-mt-unsafe)
  const std::string_view target = setting != nullptr ? setting : "tsat";
  const std::string bytes(data, data + size);
  if (target.starts_with("long-")) {
    const bool is_dimacs = target == "long-dimacs";
    if (load_amid_filler(is_dimacs, bytes, 1) != load_amid_filler(is_dimacs, bytes, 2))
      std::abort();
    return 0;
  }
  try {
    tsat::Model model = load(
        target, bytes, {.deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2)});
    exercise(model);
  } catch (const tsat::Error&) {  // NOLINT(bugprone-empty-catch)
    // A right answer.
  } catch (const tsat::Stopped&) {  // NOLINT(bugprone-empty-catch)
    // A right answer.
  }
  return 0;
}
