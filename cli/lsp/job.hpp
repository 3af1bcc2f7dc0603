#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "cli/lsp/marks.hpp"

namespace tsat::cli::lsp {

// No model can hold up the editor.
constexpr std::size_t size_limit = 5'000'000;
constexpr std::chrono::seconds time_limit{2};  ///< for each stage

/// Loads, solves and lints one version of a model on a thread of its own, and then answers
/// questions about it until it is cancelled. The callbacks run on that thread.
class Job {
 public:
  /// What there is to ask. There is no answer if the model did not load.
  struct Outcome {
    std::optional<Model> model;
    std::optional<Answer> answer;
  };
  /// Gets null if the job was cancelled first.
  using Question = std::function<void(Outcome*, const Control&)>;

  /// `report` gets all the marks so far, after each stage.
  Job(Snapshot files, std::string root, InputOptions options, std::function<void(Marks)> report);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  /// Waits for the thread.
  ~Job();

  void ask(Question question);
  void cancel();
  bool is_over() const { return is_over_; }

 private:
  void run();
  void check(Outcome& outcome);
  void answer_questions(Outcome& outcome, bool until_cancelled);
  Control next_stage() const {
    return {.deadline = std::chrono::steady_clock::now() + time_limit,
            .stop = &is_cancelled_,
            .threads = 1};
  }

  Snapshot files_;
  std::string root_;
  InputOptions options_;
  std::function<void(Marks)> report_;
  std::atomic<bool> is_cancelled_ = false;
  std::atomic<bool> is_over_ = false;
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::deque<Question> questions_;
  std::thread thread_{[this] { run(); }};
};

}  // namespace tsat::cli::lsp
