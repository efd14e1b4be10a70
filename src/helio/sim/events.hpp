// What happened during this tick, in the order it happened.
//
//   subscription_ = events.subscribe<Exploded>([this](const Exploded& blast) { … });
//   events.emit(Exploded{bomb});
//
// Subscribers get each event at the next `Simulation::flush`: in the order emitted, and each event
// in the order subscribed. The queue is emptied at the end of every tick, so no snapshot holds one.
#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "helio/core/type.hpp"

namespace helio {

/// A handler is called for as long as this lives, so keep it in whatever the handler uses. It may
/// outlive its queue.
class [[nodiscard]] Subscription {
 public:
  Subscription() = default;
  Subscription(Subscription&&) = default;
  Subscription& operator=(Subscription&&) = default;

 private:
  friend class EventQueue;
  explicit Subscription(std::shared_ptr<void> handler) : handler_(std::move(handler)) {}

  std::shared_ptr<void> handler_;
};

/// A system that emits lists `EventQueue` among its writes, which fixes the order of events.
class EventQueue {
 public:
  /// Room for an entity or two, a point and a direction.
  static constexpr std::size_t max_event_size = 56;

  struct Event {
    const Type* type;
    alignas(8) std::array<std::byte, max_event_size> data;
  };

  EventQueue() { events_.reserve(64); }

  template <Plain T>
  void emit(const T& event) {
    static_assert(sizeof(T) <= max_event_size && alignof(T) <= 8);
    std::memcpy(events_.emplace_back(&type_of<T>()).data.data(), &event, sizeof(T));
  }

  [[nodiscard]] std::size_t size() const { return events_.size(); }
  /// A copy, because handling an event may emit more.
  [[nodiscard]] Event at(std::size_t index) const { return events_[index]; }

  /// Calls `visit(const T&)` for each event of that type, those that it emits itself included.
  template <Plain T>
  void each(auto&& visit) const {
    for (std::size_t index = 0; index < size(); ++index) {
      if (events_[index].type == &type_of<T>()) {
        T event;
        std::memcpy(&event, events_[index].data.data(), sizeof(T));
        visit(event);
      }
    }
  }

  template <Plain T>
  Subscription subscribe(std::function<void(const T&)> handle) {
    return add_handler(type_of<T>(), [handle = std::move(handle)](const void* bytes) {
      T event;
      std::memcpy(&event, bytes, sizeof(T));
      handle(event);
    });
  }

  /// Gives subscribers the events that they have not had, and those that they emit meanwhile.
  void deliver();
  [[nodiscard]] bool all_delivered() const { return delivered_ == events_.size(); }

  void clear() {
    events_.clear();
    delivered_ = 0;
  }

 private:
  struct Handler {
    const Type* type;
    std::weak_ptr<std::function<void(const void*)>> handle;
  };

  Subscription add_handler(const Type& type, std::function<void(const void*)> handle);

  std::vector<Event> events_;
  std::size_t delivered_ = 0;
  std::vector<Handler> handlers_;
};

}  // namespace helio
