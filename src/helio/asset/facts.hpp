// What the catalog knows of an asset's content, so that neither planning a load nor the simulation
// needs the content itself to be in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/ids.hpp"
#include "helio/core/math.hpp"

namespace helio {

/// What an asset is kept as. It is read once for all the forms that are wanted at the time.
enum class Form : std::uint8_t {
  Cooked,     ///< Its bytes.
  Drawn,      ///< A model, texture, material or shader, as the renderer has it.
  MeshShape,  ///< A model as a collider, as the next.
  ConvexShape,
  Usual,      ///< In a request: `Drawn` for what has that form, and otherwise `Cooked`.
  NeedsOnly,  ///< In a request: all that the asset needs, without the asset itself.
};

/// Those before `Usual`.
inline constexpr std::size_t form_count = 4;

struct Need {
  Guid asset;
  Form form = Form::Usual;

  auto operator<=>(const Need&) const = default;
};

struct AssetFacts {
  std::uint64_t size = 0;  ///< Of the cooked file.
  /// What is loaded with it. If none is given, that is its dependencies, in their usual forms.
  std::optional<std::vector<Need>> needs;
  /// Of a model or texture: its bytes on the GPU at each level of quality, best first.
  std::vector<std::uint64_t> level_bytes;
  Box bounds;  ///< Of a model.

  bool operator==(const AssetFacts& other) const;
};

void write_facts(const AssetFacts& facts, ByteWriter& out);
/// Takes any bytes. Check `in.ok()` afterwards.
AssetFacts read_facts(ByteReader& in);

}  // namespace helio
