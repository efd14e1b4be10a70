// The one door by which the outside world reaches the simulation.
//
// An entry is a value of a reflected type. Outside code submits entries, and the next tick starts
// by handing each to the module that accepts its type. Those entries, the seed and the content
// decide the whole run; a replay sends the recorded ones through the same door.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/type.hpp"

namespace helio {

class Journal {
 public:
  /// `apply` runs inside the tick, before any system. Recordings hold an entry by the names of its
  /// type and fields, so those are released as a file format is.
  template <class T>
  void accept(std::function<void(const T&)> apply) {
    add_handler(type_of<T>(), [apply = std::move(apply)](const void* entry) {
      apply(*static_cast<const T*>(entry));
    });
  }

  /// `poll` is called just before each tick, to submit what that tick should see.
  void add_source(std::function<void()> poll) { sources_.push_back(std::move(poll)); }

  /// Queues an entry for the next tick. It is dropped while a replay feeds the journal.
  template <class T>
  void submit(const T& entry) {
    if (!replaying_) {
      *static_cast<T*>(queue_entry(type_of<T>())) = entry;
    }
  }

  /// While this is set, only `feed` gets in.
  void set_replaying(bool replaying) { replaying_ = replaying; }
  [[nodiscard]] bool replaying() const { return replaying_; }
  /// Queues a recorded entry for the next tick.
  Status feed(std::string_view type_name, const Value& fields);

  /// Polls the sources, and applies all that is queued, in order.
  void deliver();
  /// What the last `deliver` applied.
  [[nodiscard]] std::span<const Instance> delivered() const { return delivered_; }

 private:
  struct Handler {
    const Type* type;
    std::function<void(const void*)> apply;
    std::vector<Instance> spare;  ///< Entries that were applied, kept for their memory.
  };

  void add_handler(const Type& type, std::function<void(const void*)> apply);
  [[nodiscard]] Handler* find_handler(std::string_view type_name);
  /// It may hold an old entry's values.
  void* queue_entry(const Type& type);

  std::vector<Handler> handlers_;
  std::vector<std::function<void()>> sources_;
  std::vector<Instance> queued_;
  std::vector<Instance> delivered_;
  bool replaying_ = false;
};

}  // namespace helio
