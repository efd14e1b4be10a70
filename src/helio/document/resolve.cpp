#include "helio/document/resolve.hpp"

#include "helio/cook/scenes/node_access.hpp"
#include "helio/cook/scenes/overrides.hpp"
#include "helio/cook/scenes/scene_document.hpp"
#include "helio/document/values.hpp"

namespace helio::editing {
namespace {

void note(const Status& status, std::vector<Error>& faults) {
  if (!status) {
    faults.push_back(status.error());
  }
}

void add_versions(const Type& type, const Value& written, TypeVersions& versions) {
  if (const std::optional<std::int64_t> version = member_of(written, type.name).integer()) {
    versions[&type] = std::clamp<std::int64_t>(*version, 1, type.version);
  }
  for (const Field& field : type.fields) {
    add_versions(*field.type, written, versions);
  }
  for (const Type* const alternative : type.alternatives) {
    add_versions(*alternative, written, versions);
  }
  if (type.element != nullptr) {
    add_versions(*type.element, written, versions);
  }
}

/// Of the file that `row` is in.
TypeVersions versions_for(const Library& library, const Row* row) {
  while (row->parent != nullptr) {
    row = row->parent;
  }
  TypeVersions versions;
  if (const Value* const written = row->record->find("versions")) {
    for (const Type* const component : library.registry.components()) {
      add_versions(*component, *written, versions);
    }
  }
  return versions;
}

Resolved resolve_own(Library& library, const Row& row) {
  Resolved resolved{.row = &row,
                    .parent = std::string(row.parent_path()),
                    .node = {.uid = row.uid, .name = row.uid},
                    .references = References(library)};
  note(cooking::read_node_settings(*row.record, resolved.node), resolved.faults);
  const ReferenceReader reader = resolved.references.reader(resolved.faults);
  const TypeVersions versions = versions_for(library, &row);
  for (const auto& [name, fields, place] : member_of(*row.record, "components").members()) {
    if (const Type* const type = library.form.find_component(name)) {
      read_leniently(*type, resolved.node.components.emplace_back(*type).data(), fields, reader,
                     versions, resolved.faults);
    } else {
      resolved.faults.push_back(library.registry.find_component(name).error());
    }
  }
  return resolved;
}

struct InnerNode {
  const Row* holder;
  std::shared_ptr<const Prefab> prefab;
  std::size_t index;
};

Result<InnerNode> find_inner(const Context& context, std::string_view uid) {
  if (const Row* const holder = context.document.owner_of(uid)) {
    const auto prefab = HELIO_TRY(context.library.prefab(member_of(*holder->record, "prefab")));
    if (const auto found = prefab->by_uid.find(uid.substr(holder->uid.size() + 1));
        found != prefab->by_uid.end()) {
      return InnerNode{holder, prefab, found->second};
    }
  }
  return fail("no node has the uid \"{}\"", uid);
}

}  // namespace

Entity References::entity_for(std::string uid) {
  uids_.push_back(std::move(uid));
  return cooked_reference(uids_.size() - 1);
}

ReferenceReader References::reader(std::vector<Error>& faults) {
  return {.entity = [this](std::string_view uid) { return entity_for(std::string(uid)); },
          .asset =
              [this, &faults](Guid guid, std::string_view path, std::string_view type) {
                const auto asset = library_->assets.catalog().resolve(guid, path, type);
                if (!asset) {
                  faults.push_back(asset.error());
                }
                return asset ? (*asset)->guid : Guid();
              }};
}

ReferenceReader References::strict_reader(const Context& context) {
  return {.entity = [this, &context](std::string_view uid) -> Result<Entity> {
            if (!exists(context, uid)) {
              return fail("no node has the uid \"{}\"", uid);
            }
            return entity_for(std::string(uid));
          },
          .asset = [this](Guid guid, std::string_view path, std::string_view type) -> Result<Guid> {
            return HELIO_TRY(library_->assets.catalog().resolve(guid, path, type))->guid;
          }};
}

ReferenceWriter References::writer() const {
  return {.uid = [this](Entity node) { return uids_[node.index]; },
          .path = [this](Guid asset) { return library_->assets.path_of(asset); }};
}

const void* Resolved::find(const Type& component) const {
  return cooking::find_component(node, component);
}

Pose Resolved::pose() const {
  const auto* const transform = cooking::find_component<Transform>(node);
  return transform != nullptr ? Pose(*transform) : Pose();
}

const Value& Resolved::written() const {
  return inner.empty() ? *row->record : member_of(member_of(*row->record, "overrides"), inner);
}

void read_leniently(const Type& type, void* object, const Value& fields,
                    const ReferenceReader& references, const TypeVersions& versions,
                    std::vector<Error>& faults) {
  const std::size_t known = faults.size();
  const Status whole = from_value(type, object, fields, type.name, references, {&versions});
  if (whole) {
    return;
  }
  faults.resize(known);
  type.assign(object, Instance(type).data());
  for (const Value::Member& member : fields.members()) {
    Value one = Value::Object{member};
    if (const Value* const version = fields.find(version_key)) {
      one.set(version_key, *version);
    }
    // A value that is out of range is stored before it is refused.
    Instance trial(type);
    type.assign(trial.data(), object);
    if (const Status read =
            from_value(type, trial.data(), one, type.name, references, {&versions, true})) {
      type.assign(object, trial.data());
    } else {
      faults.push_back(read.error());
    }
  }
  if (faults.size() == known) {
    faults.push_back(whole.error());
  }
}

Resolved resolve_inner(Library& library, const Row& holder, const Prefab& prefab,
                       std::size_t index) {
  const auto path_of = [&](std::size_t node) { return holder.uid + "/" + prefab.nodes[node].uid; };
  const SceneNode& original = prefab.nodes[index];
  Resolved resolved{.row = &holder,
                    .inner = original.uid,
                    .parent = original.parent ? path_of(original.parent.index) : holder.uid,
                    .node = {.uid = path_of(index),
                             .name = original.name,
                             .tags = original.tags,
                             .source = original.source,
                             .active = original.active,
                             .roles = original.roles},
                    .references = References(library)};
  for (const Instance& component : original.components) {
    const Type& type = component.type();
    void* const copy = resolved.node.components.emplace_back(type).data();
    type.assign(copy, component.data());
    visit_entities(type, copy, [&](Entity& target) {
      target = target ? resolved.references.entity_for(path_of(target.index)) : target;
    });
  }
  if (resolved.find(type_of<Transform>()) == nullptr) {
    cooking::add_component(resolved.node, Transform());
  }
  const ReferenceReader reader = resolved.references.reader(resolved.faults);
  const TypeVersions versions = versions_for(library, &holder);
  const cooking::NodeEditor editor{library.registry, reader, versions, [&](Guid script) {
                                     const AssetRecord* const file =
                                         library.assets.catalog().find(script);
                                     return file != nullptr ? std::string_view(file->path) : "";
                                   }};
  if (!editor.apply_overrides(resolved.node, resolved.written())) {
    for (const Value::Member& change : resolved.written().members()) {
      note(editor.apply_overrides(resolved.node, Value::Object{change}), resolved.faults);
    }
  }
  return resolved;
}

Result<Resolved> resolve(const Context& context, std::string_view uid) {
  if (const Row* const row = context.document.find(uid)) {
    return resolve_own(context.library, *row);
  }
  const auto [holder, prefab, index] = HELIO_TRY(find_inner(context, uid));
  return resolve_inner(context.library, *holder, *prefab, index);
}

bool exists(const Context& context, std::string_view uid) {
  return context.document.find(uid) != nullptr || find_inner(context, uid).has_value();
}

Result<Affine> world_matrix(const Context& context, std::string_view uid) {
  Affine matrix;
  for (std::string at(uid); !at.empty();) {
    const Resolved node = HELIO_TRY(resolve(context, at));
    matrix = to_affine(node.pose()) * matrix;
    at = node.parent;
  }
  return matrix;
}

}  // namespace helio::editing
