#include "helio/asset/cooked_file.hpp"

#include <algorithm>
#include <array>

#include "helio/core/hash.hpp"

namespace helio {
namespace {

struct CookedHeader {
  std::array<char, 16> format{"helio.cooked 1"};
  std::array<char, max_asset_type_length> type{};
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};
static_assert(sizeof(CookedHeader) == cooked_header_size);

std::uint64_t checksum_of(const CookedHeader& header, ByteSpan data) {
  const ByteSpan fields = std::as_bytes(std::span(&header, 1));
  return hash_bytes(data, hash_bytes(fields.first(offsetof(CookedHeader, checksum))));
}

}  // namespace

Bytes wrap_cooked(const CookedFile& cooked) {
  HELIO_ASSERT(cooked.type.size() <= max_asset_type_length, "an asset's type has too long a name");
  CookedHeader header{.size = cooked.data.size()};
  std::ranges::copy(cooked.type, header.type.begin());
  header.checksum = checksum_of(header, cooked.data);
  Bytes file;
  file.reserve(sizeof(header) + cooked.data.size());
  file.append_range(std::as_bytes(std::span(&header, 1)));
  file.append_range(cooked.data);
  return file;
}

bool is_cooked_file(ByteSpan file) {
  return as_text(file).starts_with("helio.cooked ");
}

Result<CookedFile> unwrap_cooked(ByteSpan file) {
  ByteReader in(file);
  const auto header = in.read<CookedHeader>();
  if (!in.ok() || header.format != CookedHeader().format) {
    return fail("this is not a cooked file from this version of helio");
  }
  const ByteSpan data = in.take(in.remaining());
  if (data.size() != header.size) {
    return fail("it should hold {} bytes of data, and holds {}", header.size, data.size());
  }
  if (checksum_of(header, data) != header.checksum) {
    return fail("its checksum does not match its data");
  }
  const std::string_view type =
      as_text(file).substr(offsetof(CookedHeader, type), max_asset_type_length);
  return CookedFile{type.substr(0, type.find('\0')), data};
}

}  // namespace helio
