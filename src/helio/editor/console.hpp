// What the editor, its cook and the game have had to say.
#pragma once

#include <deque>

#include "helio/core/log.hpp"

namespace helio::editing {

struct Message {
  Severity severity = Severity::Info;
  std::string words;
  std::size_t repeats = 1;
};

/// What a message is about. Each part is empty, or zero, if it does not say.
struct Subject {
  std::string file;
  std::uint32_t line = 0;
  std::string uid;
};

/// Reads it from the form that every error has: `assets/a.scene:3:7: node "lamp": …`.
Subject subject_of(std::string_view words);

class Console {
 public:
  /// `outer` gets each line too, and a fault as a warning: an editor is for mending those.
  explicit Console(Log& outer) : outer_(outer) {}

  /// For any thread, as all that follows.
  [[nodiscard]] Log& log() { return log_; }
  /// Warns of an error, which is the answer to something that was asked. Says whether all is well.
  template <class T>
  bool note(const Result<T>& result) {
    if (!result) {
      log_.warn(result.error().describe());
    }
    return result.has_value();
  }

  /// The latest, oldest first.
  [[nodiscard]] std::deque<Message> messages() const;
  /// Goes up whenever those change.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  void clear();

 private:
  void add(Severity severity, std::string_view words);

  Log& outer_;
  Log log_{[this](Severity severity, std::string_view words) { add(severity, words); }};
  mutable std::mutex mutex_;
  std::deque<Message> messages_;
  std::atomic<std::uint64_t> edition_ = 0;
};

}  // namespace helio::editing
