#include "cli/lsp/server.hpp"

#include "cli/lsp/hover.hpp"
#include "cli/lsp/navigation.hpp"

namespace tsat::cli::lsp {
namespace {

using Code = Refused::Code;

json capabilities() {
  constexpr int whole_text = 1;  // so that one lost message cannot spoil all later ones
  return {{"serverInfo", {{"name", "tsat"}, {"version", version()}}},
          {"capabilities",
           {{"textDocumentSync", {{"openClose", true}, {"change", whole_text}, {"save", true}}},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"referencesProvider", true},
            {"renameProvider", {{"prepareProvider", true}}},
            {"completionProvider", json::object()},
            {"documentSymbolProvider", true},
            {"codeActionProvider", true}}}};
}

json version_in(const json& document) {
  const auto version = document.find("version");
  return version != document.end() && version->is_number_integer() ? *version : json();
}

class Server {
 public:
  int run() {
    constexpr std::chrono::milliseconds patience{50};
    for (auto heard = Transport::Heard::news; heard != Transport::Heard::end;
         heard = transport_.wait(workspace_.is_behind() ? std::optional(patience) : std::nullopt)) {
      while (const auto body = transport_.take_message()) {
        take(json::parse(*body, nullptr, false));
        if (exit_code_) return *exit_code_;
      }
      heard == Transport::Heard::nothing ? workspace_.catch_up() : workspace_.start_jobs();
    }
    return stage_ == Stage::shut_down ? 0 : 1;
  }

 private:
  enum class Stage : std::uint8_t { starting, serving, shut_down };

  void take(const json& message) {
    const bool has_id =
        message.contains("id") && (message["id"].is_number() || message["id"].is_string());
    const json id = has_id ? message["id"] : json();
    try {
      if (message.is_discarded()) throw Refused(Code::parse_error, "this is not JSON");
      if (!message.contains("method") || !message["method"].is_string()) {
        if (message.contains("result") || message.contains("error")) return;
        throw Refused(Code::invalid_request, "a message needs a method");
      }
      static const json none = json::object();
      const json& parameters = message.contains("params") ? message["params"] : none;
      has_id ? answer(id, message["method"], parameters) : heed(message["method"], parameters);
    } catch (const Refused& error) {
      Transport::refuse(id, error);
    } catch (const json::exception& error) {
      if (has_id) Transport::refuse(id, {Code::invalid_params, error.what()});
    } catch (const Error& error) {
      if (has_id)
        Transport::refuse(id, {Code::request_failed, error.diagnostics().front().message});
    } catch (const Stopped& error) {
      if (has_id) Transport::refuse(id, {Code::request_failed, error.what()});
    }
  }

  void answer(const json& id, const std::string& method, const json& parameters) {
    static const std::map<std::string_view, json (*)(Workspace&, const json&)> requests{
        {"textDocument/codeAction", code_actions},
        {"textDocument/completion", completion},
        {"textDocument/definition", definition},
        {"textDocument/documentSymbol", outline},
        {"textDocument/prepareRename", prepare_rename},
        {"textDocument/references", references},
        {"textDocument/rename", rename}};
    if (stage_ == Stage::shut_down) throw Refused(Code::invalid_request, "the server is shut down");
    if (method == "initialize") {
      stage_ = Stage::serving;
      Transport::answer(id, capabilities());
      return;
    }
    if (stage_ == Stage::starting) throw Refused(Code::not_initialized, "`initialize` comes first");
    workspace_.catch_up();
    if (method == "shutdown") {
      stage_ = Stage::shut_down;
      Transport::answer(id, nullptr);
    } else if (method == "textDocument/hover") {
      hover(id, parameters);
    } else if (const auto request = requests.find(method); request != requests.end()) {
      Transport::answer(id, request->second(workspace_, parameters));
    } else {
      throw Refused(Code::method_not_found, "tsat does not answer " + method);
    }
  }

  // A variable's value comes from the job, in its own time.
  void hover(const json& id, const json& parameters) {
    const auto mention = mention_at(workspace_, parameters);
    if (!mention) {
      Transport::answer(id, nullptr);
      return;
    }
    const HoverSubject subject(*mention->declaration, mention->root->files, *mention->place);
    if (subject.name.empty()) {
      Transport::answer(id, hover_on(subject, nullptr, {}));
      return;
    }
    mention->root->job->ask(
        [&transport = transport_, id, subject](Job::Outcome* outcome, const Control& control) {
          if (outcome == nullptr) {
            transport.post(
                [id] { Transport::refuse(id, {Code::content_modified, "the text has changed"}); });
          } else {
            transport.post([id, result = hover_on(subject, outcome, control)] {
              Transport::answer(id, result);
            });
          }
        });
  }

  void heed(const std::string& method, const json& parameters) {
    if (method == "exit") exit_code_ = stage_ == Stage::shut_down ? 0 : 1;
    if (stage_ != Stage::serving) return;
    if (method == "textDocument/didOpen") {
      const json& document = parameters.at("textDocument");
      workspace_.open(
          document.at("uri"),
          document.value("languageId", "") == "uvl" ? InputKind::uvl : InputKind::automatic,
          document.at("text"), version_in(document));
    } else if (method == "textDocument/didChange") {
      for (const json& change : parameters.at("contentChanges"))
        apply(parameters.at("textDocument"), change);
    } else if (method == "textDocument/didClose") {
      workspace_.close(parameters.at("textDocument").at("uri"));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.doubt_all();
    }
  }

  void apply(const json& document, const json& change) {
    const std::string uri = document.at("uri");
    std::string content = change.at("text");
    if (change.contains("range")) {
      const Text& old = workspace_.buffers().text(name_of(uri));
      const std::size_t begin = old.offset_of(change["range"].at("start"));
      const std::size_t end = std::max(begin, old.offset_of(change["range"].at("end")));
      content = std::string(old.content()).replace(begin, end - begin, content);
    }
    workspace_.change(uri, std::move(content), version_in(document));
  }

  Transport transport_;
  Workspace workspace_{transport_};
  Stage stage_ = Stage::starting;
  std::optional<int> exit_code_;
};

}  // namespace

int serve() { return Server().run(); }

}  // namespace tsat::cli::lsp
