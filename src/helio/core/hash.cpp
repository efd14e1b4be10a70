#include "helio/core/hash.hpp"

#include <charconv>

#include <xxhash.h>

#include "helio/core/text.hpp"

namespace helio {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Hasher::Hasher()
    : state_(XXH3_createState(),
             [](void* state) { XXH3_freeState(static_cast<XXH3_state_t*>(state)); }) {
  XXH3_64bits_reset(static_cast<XXH3_state_t*>(state_.get()));
}

void Hasher::add(std::span<const std::byte> bytes) {
  XXH3_64bits_update(static_cast<XXH3_state_t*>(state_.get()), bytes.data(), bytes.size());
}

std::uint64_t Hasher::finish() {
  auto* const state = static_cast<XXH3_state_t*>(state_.get());
  const std::uint64_t hash = XXH3_64bits_digest(state);
  XXH3_64bits_reset(state);
  return hash;
}

std::string to_hex(std::uint64_t number) {
  return text("{:016x}", number);
}

std::optional<std::uint64_t> from_hex(std::string_view digits) {
  std::uint64_t number = 0;
  const char* const end = std::to_address(digits.end());
  if (digits.size() != 16 ||
      std::from_chars(std::to_address(digits.begin()), end, number, 16).ptr != end) {
    return std::nullopt;
  }
  return number;
}

}  // namespace helio
