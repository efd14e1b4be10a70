// The assets that a scene's nodes refer to, and which of them load with the nodes.
#pragma once

#include <map>

#include "helio/cook/importer.hpp"
#include "helio/core/convert.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {

/// Empty unless it is an object.
std::span<Value::Member> members_of(Value& value);

/// Whether a key under `components`, or in an override, is `Scripts` or a path within it.
bool is_of_scripts(const Value::Member& written);
/// Only a script knows which of its properties are assets. Such a string is taken to be one.
bool looks_like_asset_path(std::string_view string);

/// Resolves each `{"path": …, "lazy": true}` in the scripts' properties that `written` sets, to a
/// form that passes through prefabs and overrides until `take_uses`.
Status read_lazy_references(Value::Member& written, const ReferenceReader& references);

struct SceneUses {
  std::set<Guid> all;
  std::vector<Need> needs;  ///< Sorted.
};

class UseFinder {
 public:
  explicit UseFinder(Import& import) : import_(import) {}

  /// Also makes the nodes' lazy references plain ones.
  SceneUses take_uses(std::span<SceneNode> nodes);

 private:
  void visit_node(SceneNode& node);
  void visit(const Type& type, void* object);
  void visit_data(Value& value);
  /// What an `Animator` takes from its node's model.
  void need_rig(Guid model, bool with_clips);
  void need(Guid asset, Form form = Form::Usual);
  /// Null if it is the path of none.
  Guid asset_at(const std::string& path);

  Import& import_;
  std::map<std::string, Guid> by_path_;
  std::set<Guid> all_;
  std::set<Need> needs_;
};

}  // namespace helio::cooking
