// Hashes that are the same in every process and on every machine. None is cryptographic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace helio {

/// FNV-1a, for names that are hashed at compile time.
constexpr std::uint64_t hash_name(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : name) {
    hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3;
  }
  return hash;
}

/// XXH3. Pass an earlier hash as `seed` to chain several pieces.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint64_t hash_text(std::string_view characters, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(characters)), seed);
}

inline std::uint64_t hash_number(std::uint64_t number, std::uint64_t seed) {
  return hash_bytes(std::as_bytes(std::span(&number, 1)), seed);
}

/// `hash_bytes` of bytes that come in pieces, wherever they are cut.
class Hasher {
 public:
  Hasher();

  void add(std::span<const std::byte> bytes);
  /// Of all that was added since the last call.
  std::uint64_t finish();

 private:
  std::unique_ptr<void, void (*)(void*)> state_;
};

/// 16 lower-case hex digits.
std::string to_hex(std::uint64_t number);
/// Reads exactly 16 hex digits.
std::optional<std::uint64_t> from_hex(std::string_view digits);

}  // namespace helio
