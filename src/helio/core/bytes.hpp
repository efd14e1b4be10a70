// Binary data, little-endian. A reader never reads out of bounds: past the end it gives zeros and
// stays failed, so the caller reads a whole record and then checks `ok()` once.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace helio {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

inline ByteSpan as_bytes(std::string_view characters) {
  return std::as_bytes(std::span(characters));
}

inline std::string_view as_text(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A type that is written as its bytes. It must have no padding, or hashes will vary.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

class Hasher;

class ByteWriter {
 public:
  /// The alignment that `write_array` gives its elements, from the start of the data.
  static constexpr std::size_t array_alignment = 16;

  ByteWriter() = default;
  /// Passes what is written on to `hasher`, and so needs little memory however much that is. Only
  /// `finish_hash` then gives anything of use.
  explicit ByteWriter(Hasher& hasher) : hasher_(&hasher) {}

  void write_raw(const void* data, std::size_t size);

  template <Plain T>
  void write(const T& value) {
    write_raw(&value, sizeof(T));
  }

  /// A length in one to ten bytes.
  void write_count(std::uint64_t count);
  /// A count, then the bytes.
  void write_bytes(ByteSpan bytes);
  void write_text(std::string_view characters) { write_bytes(as_bytes(characters)); }

  /// A count, zeros up to `array_alignment`, then the elements, to be read in place.
  template <Plain T>
  void write_array(std::span<const T> elements) {
    write_count(elements.size());
    pad();
    write_raw(elements.data(), elements.size_bytes());
  }

  [[nodiscard]] ByteSpan bytes() const { return bytes_; }
  [[nodiscard]] Bytes take() { return std::move(bytes_); }
  /// Empties the writer and keeps its memory.
  void clear() { bytes_.clear(); }
  /// Of all that was written since the last call.
  std::uint64_t finish_hash();

 private:
  void pad();

  Bytes bytes_;
  Hasher* hasher_ = nullptr;
  std::size_t passed_on_ = 0;
};

class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : bytes_(bytes) {}

  void read_raw(void* data, std::size_t size) {
    if (const ByteSpan taken = take(size); !taken.empty()) {
      std::memcpy(data, taken.data(), size);
    }
  }

  template <Plain T>
  T read() {
    T value{};
    read_raw(&value, sizeof(T));
    return value;
  }

  /// A count of things that each take at least `least_bytes`, which must not be zero. Fails if
  /// fewer bytes than that are left, so the result is safe to allocate for.
  std::size_t read_count(std::size_t least_bytes = 1) {
    const std::uint64_t count = read_number();
    ok_ = ok_ && count <= remaining() / least_bytes;
    return ok_ ? count : 0;
  }
  /// Any number that `write_count` wrote.
  std::uint64_t read_number() {
    const auto first = read<std::uint8_t>();
    return first < 0x80 ? first : read_long_number(first);
  }
  ByteSpan read_bytes() { return take(read_count()); }
  std::string_view read_text() { return as_text(read_bytes()); }

  /// A view into the data, which must start at a multiple of `alignof(T)`, as `Bytes` does.
  template <Plain T>
  std::span<const T> read_array() {
    static_assert(alignof(T) <= ByteWriter::array_alignment);
    const std::size_t count = read_count();
    take(-position_ % ByteWriter::array_alignment);
    const ByteSpan elements = take(count * sizeof(T));
    return {reinterpret_cast<const T*>(elements.data()), elements.size() / sizeof(T)};
  }

  /// The next `size` bytes; empty if there are fewer.
  ByteSpan take(std::size_t size) {
    if (!ok_ || size > remaining()) [[unlikely]] {
      ok_ = false;
      return {};
    }
    position_ += size;
    return {bytes_.data() + position_ - size, size};
  }

  /// Marks the data as damaged, for a caller that read a value which cannot be right.
  void reject() { ok_ = false; }
  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] std::size_t remaining() const { return bytes_.size() - position_; }
  /// Whether everything was read, and nothing more.
  [[nodiscard]] bool finished() const { return ok_ && remaining() == 0; }

 private:
  std::uint64_t read_long_number(std::uint8_t first);

  ByteSpan bytes_;
  std::size_t position_ = 0;
  bool ok_ = true;
};

}  // namespace helio
