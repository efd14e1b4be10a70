// The one door by which the outside world reaches the simulation.
//
// An entry is a value of a reflected type. Outside code submits entries, and the next tick starts
// by handing each to the module that accepts its type. Those entries, the seed and the content
// decide the whole run; a replay sends the recorded ones through the same door.
//
// Two things cannot wait for the next tick, and are journaled after the fact: what a console or a
// test does between ticks (`interject`), and what a script reads from outside (`ask`).
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/type.hpp"

namespace helio {

// How an entry holds bytes.
std::string bytes_to_hex(ByteSpan bytes);
Bytes bytes_from_hex(std::string_view hex);

/// The entry that `Journal::ask` leaves.
struct Answer {
  std::string question;
  std::string hex;
};

void describe(Description<Answer>& type);

class Journal {
 public:
  /// `apply` runs inside the tick, before any system. Recordings hold an entry by the names of its
  /// type and fields, so those are released as a file format is.
  template <class T>
  void accept(std::function<void(const T&)> apply) {
    add_handler(type_of<T>(), untyped(std::move(apply)), false);
  }
  /// The same for a type that is given to `interject`: `apply` runs between two ticks.
  template <class T>
  void accept_between_ticks(std::function<void(const T&)> apply) {
    add_handler(type_of<T>(), untyped(std::move(apply)), true);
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

  /// Between ticks, applies an entry at once. It is recorded with the next tick, and a replay
  /// applies it just before that. It is dropped while a replay feeds the journal.
  template <class T>
  void interject(const T& entry) {
    Instance copy(type_of<T>());
    *static_cast<T*>(copy.data()) = entry;
    apply_early(std::move(copy));
  }
  /// Whether the state has had such an entry since the last tick.
  [[nodiscard]] bool interjected() const { return interjected_; }

  /// What `look` finds outside. A replay does not look, and gives what the same question got in the
  /// same tick; or nothing, if it was not asked then.
  std::optional<Bytes> ask(std::string_view about, const std::function<Bytes()>& look);

  /// While this is set, only `feed` gets in.
  void set_replaying(bool replaying) { replaying_ = replaying; }
  [[nodiscard]] bool replaying() const { return replaying_; }
  /// Queues a recorded entry for the next tick.
  Status feed(std::string_view type_name, const Value& fields);
  /// Forgets all that was meant for the next tick.
  void drop_waiting();

  // The simulation calls these three in each tick.
  /// Applies the interjections that were fed.
  void open_tick();
  /// Polls the sources, and applies all that is queued, in order.
  void deliver();
  void close_tick();
  /// All that the last tick took in.
  [[nodiscard]] std::span<const Instance> delivered() const { return delivered_; }

 private:
  using Apply = std::function<void(const void*)>;

  struct Handler {
    const Type* type;
    Apply apply;
    bool between_ticks;
    std::vector<Instance> spare;  ///< Entries that were applied, kept for their memory.
  };

  template <class T>
  static Apply untyped(std::function<void(const T&)> apply) {
    return [apply = std::move(apply)](const void* entry) { apply(*static_cast<const T*>(entry)); };
  }

  void add_handler(const Type& type, Apply apply, bool between_ticks);
  [[nodiscard]] Handler* find_handler(std::string_view type_name);
  /// It may hold an old entry's values.
  void* queue_entry(const Type& type);
  void apply_early(Instance entry);

  std::vector<Handler> handlers_;
  std::vector<std::function<void()>> sources_;
  std::vector<Instance> queued_;
  std::vector<Instance> early_;  ///< Taken in since the last tick, and not yet `delivered`.
  std::vector<Instance> fed_early_;
  std::vector<Answer> fed_answers_;
  std::vector<Instance> delivered_;
  bool replaying_ = false;
  bool in_tick_ = false;
  bool interjected_ = false;
};

}  // namespace helio
