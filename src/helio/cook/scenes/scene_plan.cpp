#include "helio/cook/scenes/scene_plan.hpp"

#include <algorithm>

#include "helio/cook/models/model_parts.hpp"
#include "helio/cook/scenes/scene_limits.hpp"

namespace helio::cooking {

Status ScenePlan::read() {
  PlannedFile scene{import_.guid()};
  HELIO_TRY(read_scene(scene));
  files_.push_back(std::move(scene));
  return {};
}

std::string_view ScenePlan::text_of(const PlannedFile& file) const {
  return as_text(file.guid == import_.guid() ? import_.source() : ByteSpan(file.source));
}

Result<Target> ScenePlan::resolve(Guid file, const Reference& reference) {
  if (file != import_.guid()) {
    return import_.resolve(reference);
  }
  const Target target = HELIO_TRY(import_.resolve_own(reference));
  dependencies_.insert(target.guid);
  return target;
}

Status ScenePlan::read_scene(PlannedFile& file) {
  const SceneOutline& outline =
      file.outline.emplace(HELIO_TRY(read_outline(text_of(file), import_.registry())));
  file.size = {.nodes = outline.nodes.size(), .bytes = text_of(file).size()};
  open_.push_back(file.guid);
  for (const WrittenPrefab& prefab : outline.prefabs) {
    if (const Status added = add_prefab(file, prefab); !added) {
      const Error& error = added.error();
      return error.file.empty() ? in_node(outline.nodes[prefab.holder].node.uid, error) : added;
    }
  }
  open_.pop_back();
  return {};
}

Status ScenePlan::add_prefab(PlannedFile& file, const WrittenPrefab& written) {
  const Place place = written.reference.place;
  Target target;
  const ReferenceReader reader{
      .asset = [&](Guid guid, std::string_view path, std::string_view) -> Result<Guid> {
        target = HELIO_TRY(resolve(file.guid, {guid, path, {}, place}));
        return target.guid;
      }};
  HELIO_TRY(from_value<Guid>(written.reference, "prefab", reader));
  const SceneSize added = file.prefabs.emplace_back(HELIO_TRY(find_or_read(target, place)))->size;

  const std::size_t uid_prefix = file.outline->nodes[written.holder].node.uid.size() + 1;
  file.size.nodes += added.nodes;
  file.size.bytes += added.bytes + added.nodes * uid_prefix;
  file.size.depth = std::max(file.size.depth, added.depth + 1);
  if (file.size.nodes > max_scene_nodes) {
    return fail_at({}, place, "with its prefabs, the scene is over the limit of {} nodes",
                   max_scene_nodes);
  }
  if (file.size.bytes > max_scene_bytes) {
    return fail_at({}, place, "with its prefabs written out, the scene is over the limit of {} GiB",
                   max_scene_bytes >> 30);
  }
  return {};
}

Result<const PlannedFile*> ScenePlan::find_or_read(const Target& target, Place place) {
  if (const auto found = by_guid_.find(target.guid); found != by_guid_.end()) {
    HELIO_TRY(check_nesting(target.guid, found->second->size.depth, place));
    return found->second;
  }
  const std::string_view path = import_.path_for_error(target.guid);
  const bool model = target.type == asset_type::model && !target.part;
  if (!model && target.type != asset_type::scene) {
    return fail_at({}, place, "prefab: {} is an asset of type {}, not a scene or a model file",
                   path, target.type);
  }
  HELIO_TRY(check_nesting(target.guid, 0, place));
  Result<Bytes> bytes =
      import_.read_asset(model ? Import::guid_of(target.guid, scene_part) : target.guid);
  if (!bytes) {
    return fail_at({}, place, "prefab: {}: {}", path, bytes.error().message);
  }
  PlannedFile file{target.guid, *std::move(bytes)};
  HELIO_TRY(in_file(path, model || target.part ? read_model(file) : read_scene(file)));
  return by_guid_[target.guid] = &files_.emplace_back(std::move(file));
}

Status ScenePlan::read_model(PlannedFile& file) const {
  file.cooked = std::move(file.source);
  file.size = {.nodes = HELIO_TRY(decode_scene(file.cooked, import_.registry())).size(),
               .bytes = file.cooked.size()};
  return {};
}

Status ScenePlan::check_nesting(Guid prefab, std::size_t its_depth, Place place) const {
  if (const auto first = std::ranges::find(open_, prefab); first != open_.end()) {
    std::string chain;
    for (const Guid link : std::span(first, open_.end())) {
      chain.append(import_.path_for_error(link)).append(" -> ");
    }
    return fail_at({}, place, "a prefab contains itself: {}{}", chain,
                   import_.path_for_error(prefab));
  }
  if (open_.size() + its_depth > max_prefab_depth) {
    return fail_at({}, place, "prefabs are nested more than {} deep, from {}", max_prefab_depth,
                   import_.path_for_error(open_.front()));
  }
  return {};
}

}  // namespace helio::cooking
