#include "helio/cook/gltf/cursor.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace helio::gltf {

Cursor Cursor::operator[](std::string_view key) const {
  const bool object = expect(present() && value_->as<Value::Object>() != nullptr, "an object");
  return below(object ? value_->find(key) : nullptr,
               std::string(origin_.path.empty() ? "" : ".").append(key));
}

Cursor Cursor::required(std::string_view key) const {
  Cursor member = (*this)[key];
  if (!member.present()) {
    refuse(text("\"{}\" is missing", key));
  }
  return member;
}

std::vector<Cursor> Cursor::elements() const {
  std::vector<Cursor> cursors;
  if (expect(present() && value_->as<Value::Array>() != nullptr, "an array")) {
    for (const Value& element : value_->elements()) {
      cursors.push_back(below(&element, "[" + std::to_string(cursors.size()) + "]"));
      if (element.is_null()) {
        cursors.back().refuse("it must not be null");
      }
    }
  }
  return cursors;
}

std::vector<std::pair<std::string_view, Cursor>> Cursor::members() const {
  std::vector<std::pair<std::string_view, Cursor>> cursors;
  if (expect(present() && value_->as<Value::Object>() != nullptr, "an object")) {
    for (const Value::Member& member : value_->members()) {
      cursors.emplace_back(member.key, below(&member.value, "." + member.key));
    }
  }
  return cursors;
}

bool Cursor::flag() const {
  return expect(present() && value_->as<bool>() != nullptr, "true or false") && *value_->as<bool>();
}

std::string_view Cursor::string(std::string_view fallback) const {
  const auto* const found = present() ? value_->as<std::string>() : nullptr;
  return expect(found != nullptr, "a string") ? *found : fallback;
}

float Cursor::number(float fallback) const {
  const std::optional<double> found = present() ? value_->number() : std::nullopt;
  const bool fits = found && std::abs(*found) <= std::numeric_limits<float>::max();
  return expect(fits, "a number below 3.4e38") ? static_cast<float>(*found) : fallback;
}

void Cursor::read(std::span<float> numbers) const {
  if (present() && expect(value_->elements().size() == numbers.size(),
                          text("an array of {} numbers", numbers.size()))) {
    std::ranges::transform(elements(), numbers.begin(),
                           [](const Cursor& element) { return element.number(0); });
  }
}

std::size_t Cursor::whole(std::size_t fallback) const {
  const std::int64_t found = present() ? value_->integer().value_or(-1) : -1;
  return expect(std::in_range<std::uint32_t>(found), "a whole number from 0 to 4294967295")
             ? static_cast<std::size_t>(found)
             : fallback;
}

std::optional<std::size_t> Cursor::index(std::size_t count) const {
  const std::size_t found = whole(count);
  if (found < count) {
    return found;
  }
  if (present()) {
    refuse(text("the index {} is out of range: there are {}", found, count));
  }
  return std::nullopt;
}

std::size_t Cursor::choice(std::span<const std::string_view> choices) const {
  const std::string_view name = string(choices.front());
  const auto found = std::ranges::find(choices, name);
  if (found == choices.end()) {
    refuse(text("unknown value \"{}\"{}", name, suggest(name, choices)));
    return 0;
  }
  return found - choices.begin();
}

void Cursor::refuse(std::string_view message) const {
  if (ok()) {
    *fault_ = origin_.error(message);
  }
}

Cursor Cursor::below(const Value* value, std::string_view step) const {
  Cursor inner = *this;
  inner.value_ = value != nullptr && !value->is_null() ? value : nullptr;
  inner.origin_.path += step;
  inner.origin_.place = value != nullptr ? value->place : origin_.place;
  return inner;
}

bool Cursor::expect(bool fits, std::string_view wanted) const {
  if (!fits && present()) {
    refuse(text("expected {}, not {}", wanted, value_->describe()));
  }
  return fits;
}

}  // namespace helio::gltf
