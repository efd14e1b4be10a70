#include "helio/editor/console.hpp"

#include <charconv>

namespace helio::editing {

Subject subject_of(std::string_view words) {
  constexpr std::string_view node = "node \"";
  Subject subject;
  if (words.starts_with("assets/") || words.starts_with("helio.json:")) {
    subject.file = words.substr(0, words.find(':'));
    const std::string_view rest = words.substr(std::min(subject.file.size() + 1, words.size()));
    std::from_chars(std::to_address(rest.begin()), std::to_address(rest.end()), subject.line);
  }
  if (const std::size_t start = words.find(node); start != std::string_view::npos) {
    words.remove_prefix(start + node.size());
    subject.uid = words.substr(0, words.find('"'));
  }
  return subject;
}

void Console::add(Severity severity, std::string_view words) {
  constexpr std::size_t most_kept = 1000;
  severity == Severity::Info ? outer_.info(words) : outer_.warn(words);
  const std::scoped_lock lock(mutex_);
  if (!messages_.empty() && messages_.back().words == words) {
    ++messages_.back().repeats;
  } else {
    messages_.emplace_back(severity, std::string(words));
  }
  if (messages_.size() > most_kept) {
    messages_.pop_front();
  }
  ++edition_;
}

std::deque<Message> Console::messages() const {
  const std::scoped_lock lock(mutex_);
  return messages_;
}

void Console::clear() {
  const std::scoped_lock lock(mutex_);
  messages_.clear();
  ++edition_;
}

}  // namespace helio::editing
