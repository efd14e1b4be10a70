#include "helio/core/bytes.hpp"

namespace helio {

void ByteWriter::write_raw(const void* data, std::size_t size) {
  const auto* const first = static_cast<const std::byte*>(data);
  bytes_.insert(bytes_.end(), first, first + size);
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
  bytes_.resize(bytes_.size() + (-bytes_.size() % array_alignment));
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
