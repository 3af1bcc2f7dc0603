#pragma once

#include <algorithm>
#include <list>

#include "cli/lsp/job.hpp"
#include "cli/lsp/transport.hpp"

namespace tsat::cli::lsp {

/// An open file, taken as a model. It is a root unless another open file includes it.
struct Document {
  bool reads(const std::string& file) const {
    return file == name || std::ranges::count(analysis.files, file) > 0;
  }
  /// Throws `Error` and `Stopped`.
  Analysis analyse(Snapshot& snapshot) const;

  std::string name;
  InputOptions options{};
  json version{};
  bool is_stale = true;

  Snapshot files{};  ///< as the analysis found them
  Analysis analysis{};
  Marks analysis_marks{};
  std::unique_ptr<Job> job{};  ///< of a root
  std::size_t job_number = 0;
  Marks job_marks{};
};

/// Keeps the open files analysed, and their marks published.
class Workspace {
 public:
  explicit Workspace(Transport& transport) : transport_(transport) {}

  void open(const std::string& uri, InputKind kind, std::string content, json version);
  void change(const std::string& uri, std::string content, json version);
  void close(const std::string& uri);
  /// Something may have changed on the disk.
  void doubt_all();
  /// Starts loading the models that have changed, which is the quickest way to their errors.
  void start_jobs();
  /// Analyses them too. That follows the first news of a job, or should if that is slow to come.
  void catch_up();
  bool is_behind() const { return is_behind_; }

  const Snapshot& buffers() const { return buffers_; }
  /// Those that the file is a part of.
  std::vector<Document*> roots_of(const std::string& name);
  const Marks& marks() const { return published_; }

 private:
  void outdate_readers_of(const std::string& name);
  bool is_root(const Document& document) const;
  void analyse(Document& document) const;
  void start_job(Document& document);
  void retire_job(Document& document);
  void publish(const Document* reporter);

  Transport& transport_;
  Snapshot buffers_;
  std::map<std::string, Document> documents_;
  std::list<std::unique_ptr<Job>> retired_;  // that may still be stopping
  std::size_t jobs_started_ = 0;
  Marks published_;
  std::map<std::string, std::string> uris_;  // under which they were published
  bool is_behind_ = false;
};

}  // namespace tsat::cli::lsp
