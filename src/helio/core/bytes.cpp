#include "helio/core/bytes.hpp"

#include "helio/core/hash.hpp"

namespace helio {

void ByteWriter::write_raw(const void* data, std::size_t size) {
  const auto* const first = static_cast<const std::byte*>(data);
  constexpr std::size_t most_held = 16 * 1024;
  if (hasher_ != nullptr && bytes_.size() + size > most_held) {
    hasher_->add(bytes_);
    hasher_->add({first, size});
    passed_on_ += bytes_.size() + size;
    bytes_.clear();
    return;
  }
  bytes_.insert(bytes_.end(), first, first + size);
}

std::uint64_t ByteWriter::finish_hash() {
  hasher_->add(bytes_);
  bytes_.clear();
  passed_on_ = 0;
  return hasher_->finish();
}

// LEB128: seven bits a byte, lowest first; the top bit says that more follow.
void ByteWriter::write_count(std::uint64_t count) {
  for (; count >= 0x80; count >>= 7) {
    bytes_.push_back(static_cast<std::byte>(count | 0x80));
  }
  bytes_.push_back(static_cast<std::byte>(count));
}

void ByteWriter::write_bytes(ByteSpan bytes) {
  write_count(bytes.size());
  write_raw(bytes.data(), bytes.size());
}

void ByteWriter::pad() {
  bytes_.resize(bytes_.size() + (-(passed_on_ + bytes_.size()) % array_alignment));
}

std::uint64_t ByteReader::read_long_number(std::uint8_t first) {
  std::uint64_t number = first & 0x7f;
  for (int shift = 7; shift < 64; shift += 7) {
    const auto byte = read<std::uint8_t>();
    number |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
    if (byte < 0x80) {
      return number;
    }
  }
  ok_ = false;
  return 0;
}

}  // namespace helio
