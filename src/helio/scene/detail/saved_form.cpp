#include "helio/scene/detail/saved_form.hpp"

#include "helio/scene/detail/patch.hpp"

namespace helio::detail {

void describe(Description<SavedComponent>& type) {
  type.field("type", &SavedComponent::type)
      .field("was", &SavedComponent::was)
      .field("now", &SavedComponent::now);
}

void describe(Description<SavedNode>& type) {
  type.field("handle", &SavedNode::handle)
      .field("serial", &SavedNode::serial, {}, {.min = 0, .max = 0x1p53})
      .field("uid", &SavedNode::uid)
      .field("own", &SavedNode::own)
      .field("source", &SavedNode::source)
      .field("pool", &SavedNode::pool)
      .field("moved", &SavedNode::moved)
      .field("parent", &SavedNode::parent)
      .field("name", &SavedNode::name)
      .field("tags", &SavedNode::tags)
      .field("active", &SavedNode::active)
      .field("persistent", &SavedNode::persistent)
      .field("components", &SavedNode::components);
}

void describe(Description<SavedUnit>& type) {
  type.field("root", &SavedUnit::root)
      .field("offset", &SavedUnit::offset)
      .field("asleep", &SavedUnit::asleep)
      .field("untouched", &SavedUnit::untouched);
}

void describe(Description<SavedHandle>& type) {
  type.field("id", &SavedHandle::id).field("handle", &SavedHandle::handle);
}

void describe(Description<CopyKind>& type) {
  type.choices({"current", "added", "spawn", "leftover", "changing", "adding", "preloading"});
}

void describe(Description<SavedCopy>& type) {
  type.field("kind", &SavedCopy::kind)
      .field("asset", &SavedCopy::asset)
      .field("path", &SavedCopy::path)
      .field("spawn", &SavedCopy::spawn, {}, {.min = 0, .max = 0x1p53})
      .field("nodes", &SavedCopy::nodes)
      .field("gone", &SavedCopy::gone)
      .field("units", &SavedCopy::units)
      .field("handles", &SavedCopy::handles)
      .field("owners", &SavedCopy::owners);
}

void describe(Description<SavedBytes>& type) {
  type.field("name", &SavedBytes::name).field("bytes", &SavedBytes::bytes);
}

void describe(Description<SavedWorld>& type) {
  type.field("copies", &SavedWorld::copies)
      .field("moved", &SavedWorld::moved)
      .field("next_serial", &SavedWorld::next_serial, {}, {.min = 0, .max = 0x1p53})
      .field("random", &SavedWorld::random)
      .field("resources", &SavedWorld::resources)
      .field("parts", &SavedWorld::parts);
}

bool Contents::is_scene(Guid asset) const {
  const AssetRecord* const record = scene_.assets().catalog().find(asset);
  return record != nullptr && record->type == asset_type::scene;
}

Result<const Content*> Contents::of(Guid asset) {
  if (!read_.contains(asset) && is_scene(asset)) {
    WholeScene whole = HELIO_TRY(WholeScene::read(scene_, asset));
    Content& content = read_[asset] = {std::move(whole)};
    content.units = unit_ids(content.nodes);
    for (SceneNode& node : content.nodes) {
      give_transform(node);
      content.by_uid.emplace(node.uid, &node - content.nodes.data());
    }
  }
  return &read_[asset];
}

}  // namespace helio::detail
