#include "helio/sim/journal.hpp"

#include <algorithm>
#include <charconv>

#include "helio/core/convert.hpp"

namespace helio {

std::string bytes_to_hex(ByteSpan bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  for (const std::byte byte : bytes) {
    hex += digits[std::to_integer<std::size_t>(byte) / 16];
    hex += digits[std::to_integer<std::size_t>(byte) % 16];
  }
  return hex;
}

Bytes bytes_from_hex(std::string_view hex) {
  Bytes bytes(hex.size() / 2);
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    std::uint8_t byte = 0;
    std::from_chars(&hex[2 * index], &hex[2 * index] + 2, byte, 16);
    bytes[index] = std::byte{byte};
  }
  return bytes;
}

void describe(Description<Answer>& type) {
  type.field("question", &Answer::question).field("hex", &Answer::hex);
}

void Journal::add_handler(const Type& type, Apply apply, bool between_ticks) {
  constexpr std::size_t usual_entries = 16;
  Handler& handler = handlers_.emplace_back(&type, std::move(apply), between_ticks);
  while (!between_ticks && handler.spare.size() < usual_entries) {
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

void Journal::apply_early(Instance entry) {
  const Handler* const handler = find_handler(entry.type().name);
  HELIO_ASSERT(handler != nullptr && handler->between_ticks && !in_tick_,
               text("the journal entry {} cannot be interjected", entry.type().name));
  if (!replaying_) {
    interjected_ = true;
    handler->apply(early_.emplace_back(std::move(entry)).data());
  }
}

std::optional<Bytes> Journal::ask(std::string_view about, const std::function<Bytes()>& look) {
  // A replay that starts from a keyframe does not ask again what the scene did as it loaded.
  const std::string question = text("{}{}", about, in_tick_ ? "" : ", before the tick");
  const auto fed = std::ranges::find(fed_answers_, question, &Answer::question);
  if (replaying_ && fed == fed_answers_.end()) {
    return std::nullopt;
  }
  Bytes bytes = replaying_ ? bytes_from_hex(fed->hex) : look();
  if (replaying_) {
    fed_answers_.erase(fed);
  }
  Instance& entry = (in_tick_ ? delivered_ : early_).emplace_back(type_of<Answer>());
  *static_cast<Answer*>(entry.data()) = {question, bytes_to_hex(bytes)};
  return bytes;
}

Status Journal::feed(std::string_view type_name, const Value& fields) {
  if (type_name == type_of<Answer>().name) {
    fed_answers_.push_back(HELIO_TRY(from_value<Answer>(fields, type_name)));
    return {};
  }
  const Handler* const handler = find_handler(type_name);
  if (handler == nullptr) {
    return fail("no module accepts journal entries of type {}", type_name);
  }
  Instance entry(*handler->type);
  HELIO_TRY(from_value(entry.type(), entry.data(), fields, type_name));
  (handler->between_ticks ? fed_early_ : queued_).push_back(std::move(entry));
  return {};
}

void Journal::drop_waiting() {
  queued_.clear();
  early_.clear();
  fed_early_.clear();
  fed_answers_.clear();
  interjected_ = false;
}

void Journal::open_tick() {
  for (Instance& entry : delivered_) {
    // A replay makes its own, and would never use these.
    if (Handler* const handler = find_handler(entry.type().name);
        handler != nullptr && !handler->between_ticks && !replaying_) {
      handler->spare.push_back(std::move(entry));
    }
  }
  delivered_.clear();
  for (Instance& entry : std::exchange(fed_early_, {})) {
    const Handler* const handler = find_handler(entry.type().name);
    handler->apply(early_.emplace_back(std::move(entry)).data());
  }
  std::ranges::move(early_, std::back_inserter(delivered_));
  early_.clear();
  in_tick_ = true;
  interjected_ = false;
}

void Journal::deliver() {
  for (const auto& poll : sources_) {
    poll();
  }
  const std::size_t first = delivered_.size();
  std::ranges::move(queued_, std::back_inserter(delivered_));
  queued_.clear();
  // By index, since a script that an entry runs may `ask`.
  for (std::size_t next = first, last = delivered_.size(); next < last; ++next) {
    find_handler(delivered_[next].type().name)->apply(delivered_[next].data());
  }
}

void Journal::close_tick() {
  in_tick_ = false;
  fed_answers_.clear();
}

Journal::Handler* Journal::find_handler(std::string_view type_name) {
  const auto found = std::ranges::find_if(
      handlers_, [&](const Handler& handler) { return handler.type->name == type_name; });
  return found != handlers_.end() ? &*found : nullptr;
}

}  // namespace helio
