#pragma once

#include <cstdint>
#include <string_view>

namespace helio {

/// The release, such as "0.1.0".
std::string_view version();

/// Raise this whenever the same content and journal may give another state or another snapshot
/// layout. Hashes and snapshots from another value are not compared.
inline constexpr std::uint32_t simulation_version = 9;

}  // namespace helio
