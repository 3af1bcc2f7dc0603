#include <cstdlib>

#include "cli/destination.hpp"
#include "cli/exit_codes.hpp"
#include "cli/last_resort.hpp"
#include "cli/lsp/server.hpp"
#include "cli/monitor.hpp"
#include "cli/paths.hpp"
#include "cli/run.hpp"

namespace {

using namespace tsat::cli;

// With one of these set, CaDiCaL writes a file of its own, and aborts if it is started twice.
void turn_off_cadical_tracing() {
  for (const char* name :
       {"CADICAL_API_TRACE", "CADICALAPITRACE", "CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"})
    unsetenv(name);  // NOLINT(concurrency-mt-unsafe): there is one thread so far
}

int run_and_report(int argc, const char* const* argv) {
  ColorChoice color = ColorChoice::automatic;
  const auto print = asks_for_json(argc, argv) ? print_json_errors : print_diagnostics;
  try {
    const auto parsed = parse_options(argc, argv);
    if (const auto* const text = std::get_if<std::string>(&parsed)) {
      Destination(std::nullopt).write(*text);
      return 0;
    }
    if (std::get<Options>(parsed).command == Command::lsp) return lsp::serve();
    color = std::get<Options>(parsed).color;
    return run(std::get<Options>(parsed));
  } catch (const ReaderLeft&) {
    return exit_reader_left;
  } catch (const tsat::Stopped&) {
    if (!was_interrupted()) tell(unfinished_message);
    return exit_unfinished;
  } catch (const tsat::Error& error) {
    if (!was_interrupted()) print(error.diagnostics(), color);
  } catch (const std::bad_alloc&) {  // with too little left to make a diagnostic
    tell("tsat: error: out of memory\n");
  } catch (const std::exception& error) {
    print(tsat::Error("tsat", error.what()).diagnostics(), color);
  }
  return exit_failed;
}

}  // namespace

int main(int argc, char** argv) {
  hold_closed_streams();
  turn_off_cadical_tracing();
  const int code = run_and_report(argc, argv);
  if (!was_interrupted()) {
    last_resort::cancel();
    return code;
  }
  tell(interrupted_message);
  die_of_signal();
}
