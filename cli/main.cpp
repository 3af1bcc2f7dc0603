#include "cli/destination.hpp"
#include "cli/exit_codes.hpp"
#include "cli/monitor.hpp"
#include "cli/run.hpp"

namespace {

using namespace tsat::cli;

int run_and_report(int argc, const char* const* argv) {
  ColorChoice color = ColorChoice::automatic;
  try {
    const auto parsed = parse_options(argc, argv);
    if (const auto* const text = std::get_if<std::string>(&parsed)) {
      Destination(std::nullopt).write(*text);
      return 0;
    }
    color = std::get<Options>(parsed).color;
    return run(std::get<Options>(parsed));
  } catch (const ReaderLeft&) {
    return exit_reader_left;
  } catch (const tsat::Stopped&) {
    if (!was_interrupted()) tell("tsat: the time limit passed before the work was finished\n");
    return exit_unfinished;
  } catch (const tsat::Error& error) {
    if (!was_interrupted()) print_diagnostics(error.diagnostics(), color);
  } catch (const std::exception& error) {
    print_diagnostics(tsat::Error("tsat", error.what()).diagnostics(), color);
  }
  return exit_failed;
}

}  // namespace

int main(int argc, char** argv) {
  const int code = run_and_report(argc, argv);
  if (!was_interrupted()) return code;
  tell("tsat: interrupted\n");
  die_of_signal();
}
