// The steps that a document has taken. A step holds each node that it touched as it was and as it
// became, so no command has an inverse of its own.
#pragma once

#include <deque>

#include "helio/document/table.hpp"

namespace helio::editing {

struct Row;

struct Edit {
  Row* row = nullptr;
  Record before;  ///< Null where there was no such node, as the next.
  Record after;
};

struct Step {
  std::string label;
  std::vector<Edit> edits;  ///< No two are of one row.
  std::size_t bytes = 0;
};

/// Past either, the oldest steps are dropped. The latest is always kept.
struct HistoryLimits {
  std::size_t steps = 100'000;
  std::size_t bytes = std::size_t{256} << 20;
};

class History {
 public:
  HistoryLimits limits;

  /// Drops the steps that were undone. `edits` are in the order made. They join the last step if
  /// that has the same `gesture`, which is not empty and has not ended.
  void add(std::string_view label, std::span<const Edit> edits, std::string_view gesture);
  void end_gesture() {
    gesture_.clear();
    displaced_.clear();
  }
  /// Within a gesture: removes its step and gives that. What could be redone before it, can again.
  Step cancel_gesture();
  [[nodiscard]] bool in_gesture() const { return !gesture_.empty(); }

  // Each gives the step that it passes, or null if there is none.
  const Step* back();
  const Step* forward();

  /// Oldest first.
  [[nodiscard]] const std::deque<Step>& steps() const { return steps_; }
  /// How many of them are in effect.
  [[nodiscard]] std::size_t done() const { return done_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::deque<Step> steps_;
  std::size_t done_ = 0;
  std::size_t bytes_ = 0;
  std::string gesture_;         ///< Of the last step.
  std::deque<Step> displaced_;  ///< The steps that were undone when that began.
};

}  // namespace helio::editing
