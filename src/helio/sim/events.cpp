#include "helio/sim/events.hpp"

#include <algorithm>

namespace helio {

Subscription EventQueue::add_handler(const Type& type, std::function<void(const void*)> handle) {
  auto subscription = std::make_shared<std::function<void(const void*)>>(std::move(handle));
  handlers_.push_back({&type, subscription});
  return Subscription(std::move(subscription));
}

void EventQueue::deliver() {
  std::erase_if(handlers_, [](const Handler& handler) { return handler.handle.expired(); });
  for (; delivered_ < events_.size(); ++delivered_) {
    const Event event = events_[delivered_];
    // One that subscribes meanwhile starts with the next event.
    // NOLINTNEXTLINE(modernize-loop-convert): that would move the handlers.
    for (std::size_t next = 0, last = handlers_.size(); next < last; ++next) {
      if (handlers_[next].type != event.type) {
        continue;
      }
      // The lock keeps a handler alive that ends its own subscription.
      if (const auto handle = handlers_[next].handle.lock()) {
        (*handle)(event.data.data());
      }
    }
  }
}

}  // namespace helio
