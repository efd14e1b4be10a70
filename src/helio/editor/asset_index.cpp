#include "helio/editor/asset_index.hpp"

#include "helio/cook/importer.hpp"
#include "helio/core/hash.hpp"
#include "helio/document/script_properties.hpp"
#include "helio/scene/visuals.hpp"

namespace helio::editing {
namespace {

/// Whether one scene has the other as a prefab, or names it, however indirectly.
bool reaches(const AssetIndex& index, const std::string& from, const std::string& to) {
  std::set<std::string> seen = {from};
  for (std::vector waiting = {from}; !waiting.empty() && !seen.contains(to);) {
    const auto file = index.files().find(waiting.back());
    waiting.pop_back();
    if (file != index.files().end()) {
      std::ranges::copy_if(file->second.uses, std::back_inserter(waiting),
                           [&](const std::string& used) {
                             return used.ends_with(".scene") && seen.insert(used).second;
                           });
    }
  }
  return seen.contains(to);
}

}  // namespace

AssetIndex::AssetIndex(const Path& project, const Library& library) {
  namespace fs = std::filesystem;
  const std::vector<cooking::Importer> importers = cooking::stock_importers(library.registry);
  std::error_code ended;
  for (fs::recursive_directory_iterator entry(project / "assets", ended);
       !ended && entry != fs::recursive_directory_iterator(); entry.increment(ended)) {
    const std::string path =
        "assets/" + entry->path().lexically_relative(project / "assets").string();
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_folder(entry->path())) {
      folders_.insert(path);
    } else if (const cooking::Importer* const importer = cooking::importer_for(path, importers)) {
      files_[path] = {path, *types_.emplace(importer->type).first};
    }
  }
  const Catalog& catalog = library.assets.catalog();
  // The sign that sets off a part may also be in a file's own name.
  const auto file_of = [&](const AssetRecord& asset) {
    const auto whole = files_.find(asset.path);
    return whole != files_.end() ? whole : files_.find(asset.path.substr(0, asset.path.rfind('#')));
  };
  for (const AssetRecord* const asset : catalog.all()) {
    const auto user = file_of(*asset);
    if (user == files_.end() || asset->content == 0) {
      continue;
    }
    AssetFile& file = user->second;
    file.look = hash_number(asset->content, file.look);
    for (const Guid needed : asset->dependencies) {
      const AssetRecord* const other = catalog.find(needed);
      if (other == nullptr) {
        continue;
      }
      if (const auto used = file_of(*other); used != files_.end() && used != user) {
        file.look = hash_number(other->content, file.look);
        file.uses.insert(used->first);
        used->second.used_by.insert(file.path);
      }
    }
  }
}

std::string short_name(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return std::string(path.substr(0, path.find('.')));
}

bool makes_node(const AssetRecord& asset) {
  return asset.type == asset_type::model || asset.type == asset_type::scene ||
         asset.type == asset_type::sound;
}

Status check_prefab(const AssetRecord& asset, const AssetIndex& index, const std::string& scene) {
  if (asset.type == asset_type::scene && reaches(index, asset.path, scene)) {
    return fail("{} leads back to this scene, which cannot contain itself", asset.path);
  }
  return {};
}

Result<Uids> paste_into(const Context& context, std::string_view nodes, const Spot& spot,
                        const AssetIndex& index, const std::string& scene) {
  Uids copies;
  HELIO_TRY(context.document.change("Paste", [&]() -> Status {
    copies = HELIO_TRY(paste_nodes(context, nodes, spot));
    for (const std::string& top : copies) {
      for (const Row* const row : context.document.subtree(*context.document.find(top))) {
        if (const auto asset = context.library.find_asset(member_of(*row->record, "prefab"))) {
          HELIO_TRY(check_prefab(**asset, index, scene));
        }
      }
    }
    return {};
  }));
  return copies;
}

Result<std::string> add_asset(const Context& context, const AssetRecord& asset, const Spot& spot,
                              const AssetIndex& index, const std::string& scene) {
  HELIO_TRY(check_prefab(asset, index, scene));
  Value node;
  const std::array<std::string_view, 3> field = {
      "components", asset.type == asset_type::model ? "Model" : "AudioSource", "asset"};
  (asset.type == asset_type::scene ? node.set("prefab", {}) : make_below(node, field)) =
      asset_reference(asset);
  return add_node(context, short_name(asset.path), spot, std::move(node));
}

Status give_asset(const Context& context, std::string_view uid, const AssetRecord& asset) {
  if (asset.type == asset_type::script) {
    return add_script(context, uid, asset);
  }
  if (asset.type == asset_type::material) {
    return set_property(context, uid, "Materials",
                        Value::Array{Value::Object{{"asset", asset_reference(asset)}}});
  }
  if (asset.type == asset_type::texture &&
      HELIO_TRY(resolve(context, uid)).find(type_of<Shape>()) != nullptr) {
    return set_property(context, uid, "Shape.texture", asset_reference(asset));
  }
  return fail("drop {} on a field of the inspector that takes a {}", asset.path, asset.type);
}

}  // namespace helio::editing
