// A tree of data whose shape is known only at run time: a JSON document, or a script's properties.
// Each value that came from a file remembers where, so that errors can point at it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/ids.hpp"

namespace helio {

class Value {
 public:
  struct Member;
  using Array = std::vector<Value>;
  using Object = std::vector<Member>;  ///< In the order written. Keys are unique.

  /// How deep arrays and objects may nest in data that is read.
  static constexpr std::size_t max_depth = 128;

  Value();
  Value(bool flag);
  Value(std::int64_t integer);
  template <std::integral Integer>
  Value(Integer integer) : Value(static_cast<std::int64_t>(integer)) {}
  Value(double number);
  /// Holds the double that has the float's shortest digits, so that 0.1F is written as 0.1.
  Value(float number);
  Value(std::string string);
  Value(std::string_view string) : Value(std::string(string)) {}
  Value(const char* string) : Value(std::string(string)) {}
  Value(Entity entity);
  Value(Guid asset);
  Value(Array elements);
  Value(Object members);

  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  /// The content if it is a `T`, otherwise null. `T` is one of `bool`, `std::int64_t`, `double`,
  /// `std::string`, `Entity`, `Guid`, `Array` and `Object`.
  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&data_);
  }
  template <class T>
  [[nodiscard]] T* as() {
    return std::get_if<T>(&data_);
  }

  [[nodiscard]] bool is_null() const { return data_.index() == 0; }
  /// An integer or a fraction.
  [[nodiscard]] std::optional<double> number() const;
  /// An integer, however it was written: 3, 3.0 or 3e0.
  [[nodiscard]] std::optional<std::int64_t> integer() const;
  /// Empty unless this is an array.
  [[nodiscard]] std::span<const Value> elements() const;
  /// Empty unless this is an object.
  [[nodiscard]] std::span<const Member> members() const;
  /// Null unless this is an object with that key. O(members).
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);
  /// Adds or replaces a member, and returns it. This must be an object, or null, which becomes one.
  Value& set(std::string_view key, Value value);
  /// Removes a member and returns it, if this is an object with that key.
  std::optional<Value> take(std::string_view key);

  /// For messages: `the string "x"`, `the number 3`, `an array of 2`.
  [[nodiscard]] std::string describe() const;

  /// Places are neither written nor compared.
  void write(ByteWriter& out) const;
  static Value read(ByteReader& in);
  bool operator==(const Value& other) const;

  Place place;

 private:
  static Value read(ByteReader& in, std::size_t depth);

  std::variant<std::monostate, bool, std::int64_t, double, std::string, Entity, Guid, Array, Object>
      data_;
};

struct Value::Member {
  std::string key;
  Value value;
  Place key_place;
};

}  // namespace helio
