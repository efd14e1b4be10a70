#include "helio/sim/journal.hpp"

#include <algorithm>

#include "helio/core/convert.hpp"

namespace helio {

void Journal::add_handler(const Type& type, std::function<void(const void*)> apply) {
  constexpr std::size_t usual_entries = 16;
  Handler& handler = handlers_.emplace_back(&type, std::move(apply));
  while (handler.spare.size() < usual_entries) {
    handler.spare.emplace_back(type);
  }
  queued_.reserve(handlers_.size() * usual_entries);
  delivered_.reserve(queued_.capacity());
}

void* Journal::queue_entry(const Type& type) {
  Handler* const handler = find_handler(type.name);
  HELIO_ASSERT(handler, text("no module accepts the journal entry {}", type.name));
  if (handler->spare.empty()) {
    return queued_.emplace_back(type).data();
  }
  queued_.push_back(std::move(handler->spare.back()));
  handler->spare.pop_back();
  return queued_.back().data();
}

Status Journal::feed(std::string_view type_name, const Value& fields) {
  const Handler* const handler = find_handler(type_name);
  if (handler == nullptr) {
    return fail("no module accepts journal entries of type {}", type_name);
  }
  Instance entry(*handler->type);
  HELIO_TRY(from_value(entry.type(), entry.data(), fields, type_name));
  queued_.push_back(std::move(entry));
  return {};
}

void Journal::deliver() {
  if (!replaying_) {  // A replay makes its own, and would never use these.
    for (Instance& entry : delivered_) {
      find_handler(entry.type().name)->spare.push_back(std::move(entry));
    }
  }
  delivered_.clear();
  for (const auto& poll : sources_) {
    poll();
  }
  delivered_.swap(queued_);
  for (const Instance& entry : delivered_) {
    find_handler(entry.type().name)->apply(entry.data());
  }
}

Journal::Handler* Journal::find_handler(std::string_view type_name) {
  const auto found = std::ranges::find_if(
      handlers_, [&](const Handler& handler) { return handler.type->name == type_name; });
  return found != handlers_.end() ? &*found : nullptr;
}

}  // namespace helio
