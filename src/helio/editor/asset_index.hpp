// A project's files as the assets panel shows them, and what dropping one on a scene does.
#pragma once

#include "helio/document/commands.hpp"

namespace helio::editing {

struct AssetFile {
  std::string path;
  std::string type;
  std::uint64_t look =
      0;  ///< Changes when it, or what it uses, does. Zero if it has not been cooked.
  std::set<std::string> uses;
  std::set<std::string> used_by;
};

class AssetIndex {
 public:
  AssetIndex() = default;
  /// O(files).
  AssetIndex(const Path& project, const Library& library);

  /// By path.
  [[nodiscard]] const std::map<std::string, AssetFile>& files() const { return files_; }
  /// Empty ones too.
  [[nodiscard]] const std::set<std::string>& folders() const { return folders_; }
  [[nodiscard]] const std::set<std::string>& types() const { return types_; }

 private:
  std::map<std::string, AssetFile> files_;
  std::set<std::string> folders_ = {"assets"};
  std::set<std::string> types_;
};

/// Its file's name, up to the first dot.
std::string short_name(std::string_view path);

/// Whether it becomes a node of its own: a model, a scene or a sound.
bool makes_node(const AssetRecord& asset);
// In these three, `scene` is the path of the document, which must not come to contain itself.
Status check_prefab(const AssetRecord& asset, const AssetIndex& index, const std::string& scene);
/// As `paste_nodes`.
Result<Uids> paste_into(const Context& context, std::string_view nodes, const Spot& spot,
                        const AssetIndex& index, const std::string& scene);
Result<std::string> add_asset(const Context& context, const AssetRecord& asset, const Spot& spot,
                              const AssetIndex& index, const std::string& scene);
/// Gives a node a script, a material or a texture.
Status give_asset(const Context& context, std::string_view uid, const AssetRecord& asset);

}  // namespace helio::editing
