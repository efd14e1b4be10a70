// The list of a project's cooked assets, and which need which.
//
// An asset has an identity (its GUID), a location (its path) and a content (the hash of its cooked
// bytes). Each can change without the others.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "helio/asset/facts.hpp"
#include "helio/core/error.hpp"
#include "helio/core/ids.hpp"

namespace helio {

/// The types of asset that the engine itself reads.
namespace asset_type {
inline constexpr std::string_view animation = "animation";
inline constexpr std::string_view animator = "animator";
inline constexpr std::string_view cell = "cell";
inline constexpr std::string_view input_map = "input";
inline constexpr std::string_view material = "material";
inline constexpr std::string_view model = "model";
inline constexpr std::string_view scene = "scene";
inline constexpr std::string_view script = "script";
inline constexpr std::string_view shader = "shader";
inline constexpr std::string_view skeleton = "skeleton";
inline constexpr std::string_view sound = "sound";
inline constexpr std::string_view table = "table";
inline constexpr std::string_view texture = "texture";
}  // namespace asset_type

/// The GUID that a new file at `path` gets. If that is taken it gets the one for the next
/// `attempt`. Users' sidecars and references rest on this: it never changes.
Guid derive_guid(std::string_view path, std::uint64_t attempt = 0);
/// The GUID of `file#part`, which follows the file's when that moves. Users' references rest on
/// this: it never changes. An empty part is the file itself.
Guid part_guid(Guid source, std::string_view part);

/// What a project allows its running game.
struct ProjectLimits {
  std::int64_t memory_budget = std::int64_t{2} << 30;
  /// How many cooked bytes are loaded in a frame. The simulation paces its loads by this too.
  std::int64_t bytes_per_frame = std::int64_t{8} << 20;
};

struct AssetRecord {
  Guid guid;
  std::string path;  ///< For a part of a file, such as an image in a model: `file#part`.
  std::string type;
  std::uint64_t content = 0;              ///< `hash_bytes` of the cooked file, which is its name.
  std::vector<Guid> dependencies;         ///< What it refers to.
  std::vector<std::string> former_paths;  ///< References by these still mean it.
  AssetFacts facts;
};

class Catalog {
 public:
  std::string project_name;
  Guid start_scene;
  ProjectLimits limits;

  /// One with only the three above.
  [[nodiscard]] Catalog without_assets() const;

  /// Fails, naming both paths, if the GUID or the path is taken. O(log n).
  Status add(AssetRecord record);

  /// Null if there is none. O(1) by GUID and O(log n) by path. Pointers last as long as the
  /// catalog.
  [[nodiscard]] const AssetRecord* find(Guid guid) const;
  [[nodiscard]] const AssetRecord* find(std::string_view path) const;

  /// The asset that a reference means, or null. The GUID decides if there is one. Otherwise the
  /// path does; and a file that has moved, or a part of it, is found by a former path or by the
  /// GUID derived from its first.
  [[nodiscard]] const AssetRecord* find_reference(Guid guid, std::string_view path) const;
  /// The same, with an error that suggests a spelling. `type` may be empty for any.
  [[nodiscard]] Result<const AssetRecord*> resolve(Guid guid, std::string_view path,
                                                   std::string_view type) const;

  /// In order of path.
  [[nodiscard]] std::vector<const AssetRecord*> all() const;
  /// `root` and all that it needs, however indirectly, each once and after what it needs. Assets
  /// may refer to each other in a ring, as a prefab does to a script that spawns it.
  [[nodiscard]] std::vector<const AssetRecord*> needed_by(Guid root) const;

  [[nodiscard]] Bytes encode() const;
  static Result<Catalog> decode(ByteSpan bytes);

 private:
  [[nodiscard]] const AssetRecord* find_file(std::string_view path) const;

  std::unordered_map<std::uint64_t, AssetRecord> by_guid_;
  std::map<std::string, Guid, std::less<>> by_path_;
  std::map<std::string, Guid, std::less<>> by_former_path_;
};

}  // namespace helio
