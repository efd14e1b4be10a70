// The file that holds one cooked asset. It says what it is and can be checked by itself, wherever
// it is found:
//
//   bytes 0-15    "helio.cooked 1", then zeros
//   bytes 16-47   the asset's type, then zeros
//   bytes 48-55   the size of the data
//   bytes 56-63   the XXH3 of the data, seeded with that of bytes 0-55
//   from 64       the data, which starts with the name and version of its own layout
#pragma once

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"

namespace helio {

inline constexpr std::size_t cooked_header_size = 64;
inline constexpr std::size_t max_asset_type_length = 32;

struct CookedFile {
  std::string_view type;
  ByteSpan data;
};

Bytes wrap_cooked(const CookedFile& cooked);
/// Whether it starts as one does.
bool is_cooked_file(ByteSpan file);
/// Checks the size and the checksum. The result points into `file`.
Result<CookedFile> unwrap_cooked(ByteSpan file);

}  // namespace helio
