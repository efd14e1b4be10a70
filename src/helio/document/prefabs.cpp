#include "helio/document/prefabs.hpp"

#include "helio/cook/sidecar_files.hpp"
#include "helio/document/script_properties.hpp"

namespace helio::editing {
namespace {

bool has_outer_reference(const Value& value,
                         const std::function<bool(std::string_view)>& is_inner) {
  bool found = false;
  each_reference(Value(Value::Object{{"components", value}}),
                 [&](std::string_view uid) { found = found || !is_inner(uid); });
  return found;
}

/// The overrides that give a node of a new prefab back its references to the nodes outside.
Value outer_references(const Value& node, const std::function<bool(std::string_view)>& is_inner) {
  Value overrides;
  const auto keep = [&](const std::string& path, const Value& value) {
    if (has_outer_reference(value, is_inner)) {
      overrides.set(path, value);
    }
  };
  for (const auto& [name, component, place] : member_of(node, "components").members()) {
    for (const Value::Member& field : component.members()) {
      keep(text("{}.{}", name, field.key), field.value);
    }
    if (name != "Scripts" && component.members().empty()) {
      keep(name, component);
    }
    for (const Value& script :
         name == "Scripts" ? component.elements() : std::span<const Value>()) {
      for (const Value::Member& property : member_of(script, "props").members()) {
        keep(text("{}{}.{}", scripts_prefix, script_name(script), property.key), property.value);
      }
    }
  }
  return overrides;
}

/// Makes the table of a prefab of all that is below `holder`, and gives the overrides that the
/// holder then needs.
Value extract(const Document& document, const Row& holder, Table& prefab) {
  const std::vector<const Row*> rows = document.subtree(holder);
  const std::set<const Row*> inside(rows.begin() + 1, rows.end());
  const auto is_inner = [&](std::string_view path) {
    return inside.contains(document.owner_of(path));
  };
  Value overrides;
  for (const Row* const row : rows | std::views::drop(1)) {
    Value node = *row->record;
    if (Value own = outer_references(node, is_inner); !own.is_null()) {
      overrides.set(row->uid, std::move(own));
    }
    for (const auto& [inner, changes, place] : member_of(node, "overrides").members()) {
      for (const Value::Member& change : changes.members()) {
        if (has_outer_reference(change.value, is_inner)) {
          const std::string path = row->uid + "/" + inner;
          make_below(overrides, std::array<std::string_view, 2>{path, change.key}) = change.value;
        }
      }
    }
    each_reference(node, [&](Value& reference) {
      reference = is_inner(text_of(reference.find("node"))) ? reference : Value();
    });
    if (row->parent == &holder) {
      node.take("parent");
    }
    prefab.nodes[row->uid] = make_record(std::move(node));
  }
  return overrides;
}

/// Within a transaction. `holder` takes the place of all that is below it.
Status replace_with_prefab(Document& document, const Row& holder, const Value& reference,
                           Table& prefab) {
  Value node = *holder.record;
  node.set("overrides", extract(document, holder, prefab));
  node.set("prefab", reference);
  std::vector<const Row*> rows = document.subtree(holder);
  for (; rows.size() > 1; rows.pop_back()) {
    HELIO_TRY(document.put(rows.back()->uid, {}));
  }
  HELIO_TRY(document.put(holder.uid, std::move(node)));
  for (const auto& [uid, record] : prefab.nodes) {
    for (const Row* const referrer : document.referrers_of(uid)) {
      Value changed = *referrer->record;
      each_reference(changed, [&](Value& inward) {
        if (const std::string_view path = text_of(inward.find("node")); first_uid(path) == uid) {
          inward = node_reference(text("{}/{}", holder.uid, path));
        }
      });
      HELIO_TRY(document.put(referrer->uid, std::move(changed)));
    }
  }
  return {};
}

/// The value that the prefab would have to have, with references as they are within it.
Result<Value> value_to_apply(const Context& context, const Override& change) {
  const Resolved node = HELIO_TRY(resolve(context, change.uid));
  const Value* const written = node.written().find(change.path);
  Value value = Value::Object{
      {"components", written != nullptr
                         ? *written
                         : HELIO_TRY(get_property(context.library, node, change.path)).value}};
  const std::string prefix = node.row->uid + "/";
  if (has_outer_reference(*value.find("components"),
                          [&](std::string_view target) { return target.starts_with(prefix); })) {
    return fail("{} refers to a node outside the prefab", change.path);
  }
  each_reference(value, [&](Value& reference) {
    reference = node_reference(text_of(reference.find("node")).substr(prefix.size()));
  });
  return *value.take("components");
}

std::vector<Override> overrides_of(const Row& holder) {
  std::vector<Override> all;
  for (const auto& [inner, changes, place] : member_of(*holder.record, "overrides").members()) {
    for (const Value::Member& change : changes.members()) {
      all.emplace_back(holder.uid + "/" + inner, change.key);
    }
  }
  return all;
}

bool is_stale(const Context& context, const Override& change) {
  const Result<Resolved> node = resolve(context, change.uid);
  return !node || (!node->faults.empty() && !get_property(context.library, *node, change.path));
}

}  // namespace

Result<std::string> make_prefab(const Context& context, const Uids& uids, const Path& project,
                                const std::string& path) {
  Document& document = context.document;
  HELIO_TRY(check_scene_path(path));
  if (stamp_of(project / path)) {
    return fail_at(path, {}, "this file exists; choose another name");
  }
  // The cook gives a new file this GUID, unless it is taken or a sidecar has another.
  const Guid guid = derive_guid(path);
  const bool is_free = context.library.assets.catalog().find(guid) == nullptr &&
                       !stamp_of(project / cooking::sidecar_path(path));
  const Value reference = is_free ? asset_reference({guid, path}) : Value(path);
  std::string holder;
  HELIO_TRY(document.change("Make a prefab", [&]() -> Status {
    holder = HELIO_TRY(group_nodes(context, uids));
    HELIO_TRY(set_property(context, holder, "name", Path(path).stem().string()));
    Table prefab;
    if (const Value* const versions = document.header().find("versions")) {
      prefab.header = make_record(Value::Object{{"versions", *versions}});
    }
    HELIO_TRY(replace_with_prefab(document, *document.find(holder), reference, prefab));
    return write_file(project / path, write_scene(prefab));
  }));
  return holder;
}

Result<std::string> prefab_path_of(const Context& context, std::string_view uid) {
  const Row* const holder = context.document.owner_of(uid);
  if (holder == nullptr || !holder->has_prefab()) {
    return fail("\"{}\" is not part of a prefab", uid);
  }
  const AssetRecord& file =
      *HELIO_TRY(context.library.find_asset(member_of(*holder->record, "prefab")));
  if (!file.path.ends_with(".scene")) {
    return fail("{} is a model, which the editor does not change", file.path);
  }
  return file.path;
}

std::vector<Override> stale_overrides(const Context& context, const Row& holder) {
  // Of a prefab that does not cook, nothing is known.
  const bool is_known = context.library.prefab(member_of(*holder.record, "prefab")).has_value();
  std::vector<Override> found = overrides_of(holder);
  std::erase_if(found, [&](const Override& each) { return !is_known || !is_stale(context, each); });
  return found;
}

std::vector<Override> applicable_overrides(const Context& context, const Row& holder) {
  std::vector<Override> found = overrides_of(holder);
  std::erase_if(found, [&](const Override& each) {
    return is_stale(context, each) || !value_to_apply(context, each);
  });
  return found;
}

Status apply_overrides(const Context& context, std::span<const Override> overrides,
                       OpenFile& prefab) {
  if (prefab.document().unsaved()) {
    return fail_at(prefab.path(), {}, "this has unsaved changes; save it first");
  }
  const Context inner{prefab.document(), context.library};
  const std::uint64_t before = inner.document.revision();
  HELIO_TRY(inner.document.change("Apply overrides", [&]() -> Status {
    for (const Override& each : overrides) {
      const Value value = HELIO_TRY(value_to_apply(context, each));
      HELIO_TRY(set_property(inner, HELIO_TRY(resolve(context, each.uid)).inner, each.path, value));
    }
    return {};
  }));
  if (Status saved = prefab.save(); !saved) {
    if (inner.document.revision() != before) {
      inner.document.undo();
    }
    return saved;
  }
  return context.document.change("Apply overrides", [&]() -> Status {
    for (const auto& [uid, path] : overrides) {
      HELIO_TRY(revert_property(context, uid, path));
    }
    return {};
  });
}

}  // namespace helio::editing
