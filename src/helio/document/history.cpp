#include "helio/document/history.hpp"

#include "helio/document/values.hpp"

namespace helio::editing {

void History::add(std::string_view label, std::span<const Edit> edits, std::string_view gesture) {
  if (gesture.empty() || gesture != gesture_) {
    end_gesture();
    for (; steps_.size() > done_; steps_.pop_back()) {
      bytes_ -= steps_.back().bytes;
      if (!gesture.empty()) {
        displaced_.push_front(std::move(steps_.back()));
      }
    }
    steps_.emplace_back(std::string(label));
  }
  gesture_ = gesture;
  Step& step = steps_.back();
  std::unordered_map<const Row*, std::size_t> places;
  for (std::size_t place = 0; place < step.edits.size(); ++place) {
    places[step.edits[place].row] = place;
  }
  for (const Edit& edit : edits) {
    if (const auto [place, fresh] = places.try_emplace(edit.row, step.edits.size()); fresh) {
      step.edits.push_back(edit);
    } else {
      step.edits[place->second].after = edit.after;
    }
  }

  bytes_ -= std::exchange(step.bytes, sizeof(Step) + step.label.size());
  for (const auto& [row, before, after] : step.edits) {
    step.bytes += sizeof(Edit) + (before ? bytes_of(*before) : 0) + (after ? bytes_of(*after) : 0);
  }
  bytes_ += step.bytes;
  for (; steps_.size() > 1 && (steps_.size() > limits.steps || bytes_ > limits.bytes);
       steps_.pop_front()) {
    bytes_ -= steps_.front().bytes;
  }
  done_ = steps_.size();
}

const Step* History::back() {
  end_gesture();
  return done_ > 0 ? &steps_[--done_] : nullptr;
}

const Step* History::forward() {
  return done_ < steps_.size() ? &steps_[done_++] : nullptr;
}

Step History::cancel_gesture() {
  Step cancelled = std::move(steps_.back());
  steps_.pop_back();
  --done_;
  bytes_ -= cancelled.bytes;
  for (Step& step : displaced_) {
    bytes_ += steps_.emplace_back(std::move(step)).bytes;
  }
  end_gesture();
  return cancelled;
}

}  // namespace helio::editing
