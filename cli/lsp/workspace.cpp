#include "cli/lsp/workspace.hpp"

#include <utility>

namespace tsat::cli::lsp {

Analysis Document::analyse(Snapshot& snapshot) const {
  const Control control{.deadline = std::chrono::steady_clock::now() + time_limit, .threads = 1};
  return tsat::analyse(name, std::string(snapshot.text(name).content()),
                       {options, snapshot.reader(), control, size_limit});
}

void Workspace::open(const std::string& uri, InputKind kind, std::string content, json version) {
  const std::string name = name_of(uri);
  documents_.try_emplace(name, Document{name}).first->second.options = {
      .kind = kind, .may_open_files = name != uri};
  change(uri, std::move(content), std::move(version));
}

void Workspace::change(const std::string& uri, std::string content, json version) {
  const std::string name = name_of(uri);
  if (!documents_.contains(name)) return;
  documents_.at(name).version = std::move(version);
  buffers_.set(name, uri, std::move(content));
  outdate_readers_of(name);
}

void Workspace::close(const std::string& uri) {
  const std::string name = name_of(uri);
  outdate_readers_of(name);
  documents_.erase(name);
  buffers_.erase(name);
}

void Workspace::doubt_all() {
  for (const auto& [name, document] : documents_) outdate_readers_of(name);
}

void Workspace::outdate_readers_of(const std::string& name) {
  for (auto& [own, document] : documents_) {
    if (!document.reads(name)) continue;
    document.is_stale = is_behind_ = true;
    document.analysis_marks.clear();
    retire_job(document);
  }
}

// Of files that include each other, the first is the root.
bool Workspace::is_root(const Document& document) const {
  return std::ranges::none_of(documents_, [&](const auto& entry) {
    const Document& other = entry.second;
    return &other != &document && other.reads(document.name) &&
           (!document.reads(other.name) || other.name < document.name);
  });
}

std::vector<Document*> Workspace::roots_of(const std::string& name) {
  std::vector<Document*> roots;
  for (auto& [own, document] : documents_) {
    if (document.job && document.reads(name)) roots.push_back(&document);
  }
  return roots;
}

void Workspace::start_jobs() {
  for (auto& [name, document] : documents_) {
    if (!is_root(document)) {
      retire_job(document);
    } else if (!document.job) {
      start_job(document);
    }
  }
}

void Workspace::catch_up() {
  if (!std::exchange(is_behind_, false)) return;
  for (auto& [name, document] : documents_) {
    if (std::exchange(document.is_stale, false)) analyse(document);
  }
  start_jobs();
  publish(nullptr);
}

void Workspace::analyse(Document& document) const {
  document.files = buffers_;
  document.analysis = {};
  try {
    document.analysis = document.analyse(document.files);
  } catch (const Error& error) {
    document.analysis.errors = error.diagnostics();
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
    // The job will say so.
  }
  document.analysis_marks = marks_of(document.analysis.errors, document.files, document.name);
}

void Workspace::start_job(Document& document) {
  const std::size_t number = document.job_number = ++jobs_started_;
  const auto take = [this, name = document.name, number](Marks marks) {
    const auto found = documents_.find(name);
    if (found == documents_.end() || found->second.job_number != number) return;
    found->second.job_marks = std::move(marks);
    publish(&found->second);
    catch_up();
  };
  document.job = std::make_unique<Job>(
      buffers_, document.name, document.options, [&transport = transport_, take](Marks marks) {
        transport.post([take, marks = std::move(marks)]() mutable { take(std::move(marks)); });
      });
}

// A job may take a moment to stop, for which the next one does not wait.
void Workspace::retire_job(Document& document) {
  constexpr std::size_t most_stopping = 4;
  if (!document.job) return;
  document.job->cancel();
  document.job_number = 0;
  document.job_marks.clear();
  retired_.push_back(std::move(document.job));
  retired_.remove_if([](const auto& job) { return job->is_over(); });
  if (retired_.size() > most_stopping) retired_.pop_front();
}

// A file hears of what has changed, and always of what its own job has found.
void Workspace::publish(const Document* reporter) {
  Marks marks;
  for (const auto& [name, document] : documents_) {
    if (!document.job) continue;
    merge(marks, document.analysis_marks);
    merge(marks, document.job_marks);
  }
  for (const auto& [name, old] : published_) marks.try_emplace(name);
  for (const auto& [name, document] : documents_) marks.try_emplace(name);
  for (const auto& [name, list] : marks) {
    const auto open = documents_.find(name);
    const bool is_due = reporter != nullptr && open != documents_.end() && reporter->reads(name);
    if (!is_due && list == published_[name]) continue;
    if (open != documents_.end() || !uris_.contains(name)) uris_[name] = buffers_.uri(name);
    json parameters{{"uri", uris_.at(name)}, {"diagnostics", list}};
    if (open != documents_.end() && open->second.version.is_number_integer())
      parameters["version"] = open->second.version;
    Transport::notify("textDocument/publishDiagnostics", std::move(parameters));
  }
  published_ = std::move(marks);
}

}  // namespace tsat::cli::lsp
