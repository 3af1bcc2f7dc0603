#include "cli/lsp/job.hpp"

namespace tsat::cli::lsp {

Job::Job(Snapshot files, std::string root, InputOptions options, std::function<void(Marks)> report)
    : files_(std::move(files)),
      root_(std::move(root)),
      options_(options),
      report_(std::move(report)) {}

Job::~Job() {
  cancel();
  thread_.join();
}

void Job::ask(Question question) {
  const std::scoped_lock lock(mutex_);
  questions_.push_back(std::move(question));
  has_news_.notify_one();
}

void Job::cancel() {
  const std::scoped_lock lock(mutex_);
  is_cancelled_ = true;
  has_news_.notify_one();
}

void Job::run() {
  {
    Outcome outcome;
    try {
      check(outcome);
    } catch (const Stopped&) {
      report_(quiet_note(root_, "Not solved here: it takes longer than the editor allows"));
    } catch (const Error& error) {
      report_(marks_of_failed_load(error.diagnostics(), files_, root_));
    } catch (const std::exception& error) {
      report_(quiet_note(root_, std::string("Not solved here: ") + error.what()));
    }
    answer_questions(outcome, true);
  }
  is_over_ = true;
}

void Job::check(Outcome& outcome) {
  Model& model = outcome.model.emplace(
      Builder(next_stage(), size_limit)
          .set_reader(files_.reader())
          .add_text(root_, std::string(files_.text(root_).content()), options_)
          .build());
  Marks marks = marks_of(model.warnings(), files_, root_);
  report_(marks);

  model.set_control(next_stage());
  const Answer& answer = outcome.answer.emplace(model.solve());
  if (is_cancelled_ || answer.status() == Status::unknown) throw Stopped();
  if (answer.status() == Status::unsatisfiable) {
    merge(marks, marks_of_conflict(answer, files_, next_stage()));
  } else {
    answer_questions(outcome, false);
    model.set_control(next_stage());
    const Answer linted = model.lint();
    if (is_cancelled_) return;
    merge(marks, marks_of(linted.findings(), files_));
  }
  report_(std::move(marks));
}

void Job::answer_questions(Outcome& outcome, bool until_cancelled) {
  for (;;) {
    std::unique_lock lock(mutex_);
    has_news_.wait(lock, [&] { return !until_cancelled || is_cancelled_ || !questions_.empty(); });
    if (questions_.empty()) return;
    const Question question = std::move(questions_.front());
    questions_.pop_front();
    lock.unlock();
    question(is_cancelled_ ? nullptr : &outcome, next_stage());
  }
}

}  // namespace tsat::cli::lsp
