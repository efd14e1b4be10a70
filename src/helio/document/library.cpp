#include "helio/document/library.hpp"

#include "helio/cook/models/model_parts.hpp"
#include "helio/core/hash.hpp"

namespace helio::editing {

Result<const AssetRecord*> Library::find_asset(const Value& reference,
                                               std::string_view type) const {
  const AssetRecord* found = nullptr;
  const ReferenceReader reader{
      .asset = [&](Guid guid, std::string_view path, std::string_view /*any*/) -> Result<Guid> {
        found = HELIO_TRY(assets.catalog().resolve(guid, path, type));
        return found->guid;
      }};
  HELIO_TRY(from_value<Guid>(reference, {}, reader));
  if (found == nullptr) {
    return fail("no asset is given");
  }
  return found;
}

Result<std::shared_ptr<const Prefab>> Library::prefab(const Value& reference) {
  const AssetRecord* record = HELIO_TRY(find_asset(reference));
  const std::string path = record->path;
  if (record->type == asset_type::model) {
    record = assets.catalog().find(part_guid(record->guid, cooking::scene_part));
  }
  if (record == nullptr || record->type != asset_type::scene) {
    return fail("{} is not a scene or a model file", path);
  }
  std::shared_ptr<const Prefab>& kept = prefabs_[record->guid];
  if (kept && kept->content == record->content) {
    return kept;
  }
  auto made = std::make_shared<Prefab>(
      record->content, HELIO_TRY(assets.load(record->guid, asset_type::scene, [&](ByteSpan bytes) {
        return decode_scene(bytes, registry);
      })));
  made->children.resize(made->nodes.size() + 1);
  for (std::size_t index = 0; const SceneNode& node : made->nodes) {
    made->by_uid[node.uid] = index;
    made->children[node.parent ? node.parent.index : made->nodes.size()].push_back(index++);
  }
  return kept = std::move(made);
}

Value asset_reference(const AssetRecord& asset) {
  return Value::Object{{"guid", to_hex(asset.guid.value)}, {"path", asset.path}};
}

}  // namespace helio::editing
