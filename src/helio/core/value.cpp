#include "helio/core/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "helio/core/hash.hpp"

namespace helio {
namespace {

/// The order of the alternatives of `Value::data_`.
enum class Tag : std::uint8_t { Null, Flag, Integer, Number, String, Entity, Asset, Array, Object };

double with_shortest_digits(float number) {
  std::array<char, 32> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  double widened = 0;
  std::from_chars(digits.data(), end, widened);
  // Rounding twice, to a double and then to a float, can land on the float's neighbour.
  return static_cast<float>(widened) == number ? widened : number;
}

}  // namespace

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(std::int64_t integer) : data_(integer) {}
Value::Value(double number) : data_(number) {}
Value::Value(float number) : data_(with_shortest_digits(number)) {}
Value::Value(std::string string) : data_(std::move(string)) {}
Value::Value(Entity entity) : data_(entity) {}
Value::Value(Guid asset) : data_(asset) {}
Value::Value(Array elements) : data_(std::move(elements)) {}
Value::Value(Object members) : data_(std::move(members)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

std::optional<double> Value::number() const {
  if (const auto* const whole = as<std::int64_t>()) {
    return static_cast<double>(*whole);
  }
  const auto* const fraction = as<double>();
  return fraction != nullptr ? std::optional(*fraction) : std::nullopt;
}

std::optional<std::int64_t> Value::integer() const {
  if (const auto* const whole = as<std::int64_t>()) {
    return *whole;
  }
  const auto* const fraction = as<double>();
  if (fraction != nullptr && std::trunc(*fraction) == *fraction && std::abs(*fraction) <= 0x1p53) {
    return static_cast<std::int64_t>(*fraction);
  }
  return std::nullopt;
}

std::span<const Value> Value::elements() const {
  const auto* const array = as<Array>();
  return array != nullptr ? std::span(*array) : std::span<const Value>();
}

std::span<const Value::Member> Value::members() const {
  const auto* const object = as<Object>();
  return object != nullptr ? std::span(*object) : std::span<const Member>();
}

const Value* Value::find(std::string_view key) const {
  const auto all = members();
  const auto found = std::ranges::find(all, key, &Member::key);
  return found != all.end() ? &found->value : nullptr;
}

Value* Value::find(std::string_view key) {
  return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Value::set(std::string_view key, Value value) {
  if (is_null()) {
    data_ = Object();
  }
  HELIO_ASSERT(as<Object>(), "a member was set on a value that is not an object");
  if (Value* const existing = find(key)) {
    return *existing = std::move(value);
  }
  const Place at = value.place;
  return as<Object>()->emplace_back(std::string(key), std::move(value), at).value;
}

std::optional<Value> Value::take(std::string_view key) {
  Value* const found = find(key);
  if (found == nullptr) {
    return std::nullopt;
  }
  Value taken = std::move(*found);
  as<Object>()->erase(std::ranges::find(*as<Object>(), key, &Member::key));
  return taken;
}

std::string Value::describe() const {
  constexpr std::size_t longest_quote = 60;
  switch (static_cast<Tag>(data_.index())) {
    case Tag::Null:
      return "null";
    case Tag::Flag:
      return *as<bool>() ? "true" : "false";
    case Tag::Integer:
      return text("the number {}", *as<std::int64_t>());
    case Tag::Number:
      return text("the number {}", *as<double>());
    case Tag::String:
      return as<std::string>()->size() > longest_quote
                 ? "a string"
                 : text("the string \"{}\"", *as<std::string>());
    case Tag::Entity:
      return "a node";
    case Tag::Asset:
      return "an asset";
    case Tag::Array:
      return text("an array of {}", elements().size());
    case Tag::Object:
      return "an object";
  }
  std::unreachable();
}

void Value::write(ByteWriter& out) const {
  out.write(static_cast<Tag>(data_.index()));
  std::visit(
      [&]<class T>(const T& content) {
        if constexpr (std::same_as<T, std::string>) {
          out.write_text(content);
        } else if constexpr (std::same_as<T, Array>) {
          out.write_count(content.size());
          for (const Value& element : content) {
            element.write(out);
          }
        } else if constexpr (std::same_as<T, Object>) {
          out.write_count(content.size());
          for (const Member& member : content) {
            out.write_text(member.key);
            member.value.write(out);
          }
        } else if constexpr (!std::same_as<T, std::monostate>) {
          out.write(content);
        }
      },
      data_);
}

Value Value::read(ByteReader& in) {
  return read(in, 0);
}

Value Value::read(ByteReader& in, std::size_t depth) {
  if (depth > max_depth) {
    in.reject();
  }
  switch (in.read<Tag>()) {
    case Tag::Null:
      return {};
    case Tag::Flag:
      return in.read<std::uint8_t>() != 0;
    case Tag::Integer:
      return in.read<std::int64_t>();
    case Tag::Number:
      return in.read<double>();
    case Tag::String:
      return in.read_text();
    case Tag::Entity:
      return in.read<Entity>();
    case Tag::Asset:
      return in.read<Guid>();
    // These grow as they are read: every level of damaged data may claim all the bytes that are
    // left.
    case Tag::Array: {
      Array array;
      for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
        array.push_back(read(in, depth + 1));
      }
      return array;
    }
    case Tag::Object: {
      Object object;
      for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
        object.push_back({std::string(in.read_text()), read(in, depth + 1)});
      }
      return object;
    }
  }
  in.reject();
  return {};
}

bool Value::operator==(const Value& other) const {
  return data_.index() == other.data_.index() &&
         std::visit(
             [&]<class T>(const T& mine) {
               const T& theirs = std::get<T>(other.data_);
               if constexpr (std::same_as<T, Object>) {
                 return std::ranges::equal(mine, theirs, [](const Member& one, const Member& two) {
                   return one.key == two.key && one.value == two.value;
                 });
               } else if constexpr (std::same_as<T, double>) {  // By bits, as it is saved.
                 return std::bit_cast<std::uint64_t>(mine) == std::bit_cast<std::uint64_t>(theirs);
               } else {
                 return mine == theirs;
               }
             },
             data_);
}

}  // namespace helio
