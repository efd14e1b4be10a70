#include "helio/cook/models/model_parts.hpp"

#include <algorithm>
#include <map>

#include "helio/core/hash.hpp"

namespace helio::cooking {
namespace {

std::string usable_name(std::string name, std::string fallback) {
  std::ranges::replace(name, '/', '_');
  return name.empty() ? std::move(fallback) : std::move(name);
}

/// A very long uid stands in its children's as a hash, or a deep tree's would grow without limit.
std::string shortened(const std::string& uid) {
  constexpr std::size_t longest = 200;
  return uid.size() <= longest ? uid : to_hex(hash_text(uid));
}

class UniqueNames {
 public:
  /// `name`; or, if that is taken, with `.2`, `.3`…
  std::string take(const std::string& name) {
    std::string unique = name;
    while (!uses_.try_emplace(unique, 1).second) {
      unique = name + "." + std::to_string(++uses_[name]);
    }
    return unique;
  }

 private:
  std::map<std::string, std::size_t> uses_;
};

template <class Named>
std::vector<std::string> number_repeats(const std::vector<Named>& things, UniqueNames& names) {
  std::vector<std::string> unique(things.size());
  for (std::size_t index = 0; index < things.size(); ++index) {
    unique[index] = names.take(usable_name(things[index].name, std::to_string(index)));
  }
  return unique;
}

/// Gives the nodes their uids, a depth at a time, so that a node's parent has its own first.
class NodeNamer {
 public:
  explicit NodeNamer(const SourceModel& model) : model_(model), uids_(model.nodes.size()) {
    std::vector<std::size_t> depths;
    for (const SourceNode& node : model.nodes) {
      depths.push_back(node.parent ? depths[*node.parent] + 1 : 0);
      const bool hidden = depths.size() > model.shown_nodes;
      const std::string name = usable_name(node.name, text("node{}", node.index_in_file));
      namesakes_[{hidden, depths.back(), name}].push_back(depths.size() - 1);
    }
  }

  std::vector<std::string> name_all() && {
    // Plain names are given out first, so that none is lost to a made-up one.
    for (const auto& [key, nodes] : namesakes_) {
      const std::string& name = std::get<std::string>(key);
      if (nearest_.try_emplace(name, &nodes).first->second == &nodes && nodes.size() == 1) {
        uids_[nodes[0]] = names_.take(name);
      }
    }
    for (const auto& [key, nodes] : namesakes_) {
      if (uids_[nodes[0]].empty()) {
        tell_apart(std::get<std::string>(key), nodes);
      }
    }
    return std::move(uids_);
  }

 private:
  [[nodiscard]] std::string mesh_name(std::size_t node) const {
    const std::optional<std::size_t> mesh = model_.nodes[node].mesh;
    return mesh ? usable_name(model_.meshes[*mesh].name, {}) : std::string();
  }

  /// `nodes` have one name and one depth.
  void tell_apart(const std::string& name, const std::vector<std::size_t>& nodes) {
    std::map<std::optional<std::size_t>, std::vector<std::size_t>> families;
    for (const std::size_t node : nodes) {
      families[model_.nodes[node].parent].push_back(node);
    }
    const bool first_of_name = nearest_.at(name) == &nodes;
    for (const auto& [parent, siblings] : families) {
      const bool plain = !parent || (families.size() == 1 &&
                                     (first_of_name || model_.nodes[*parent].name == name));
      const std::string stem = plain ? name : shortened(uids_[*parent]) + ":" + name;
      const bool meshes_differ = std::ranges::any_of(
          siblings, [&](std::size_t node) { return mesh_name(node) != mesh_name(siblings[0]); });
      for (const std::size_t node : siblings) {
        const std::string mesh = meshes_differ ? mesh_name(node) : "";
        uids_[node] = names_.take(mesh.empty() ? stem : text("{}:{}", stem, mesh));
      }
    }
  }

  const SourceModel& model_;
  std::map<std::tuple<bool, std::size_t, std::string>, std::vector<std::size_t>> namesakes_;
  std::map<std::string_view, const std::vector<std::size_t>*> nearest_;  ///< By name.
  UniqueNames names_;
  std::vector<std::string> uids_;
};

}  // namespace

PartNames name_parts(const SourceModel& model) {
  UniqueNames mesh_names;
  UniqueNames clip_names;
  UniqueNames image_names;
  PartNames names{.nodes = NodeNamer(model).name_all(),
                  .meshes = number_repeats(model.meshes, mesh_names),
                  .mesh_aliases = std::vector<std::string>(model.meshes.size()),
                  .clips = number_repeats(model.clips, clip_names),
                  .images = number_repeats(model.images, image_names)};
  std::map<std::string_view, std::size_t> uses;
  for (const SourceMesh& mesh : model.meshes) {
    uses[mesh.name] += mesh.name.empty() ? 0 : 1;
  }
  std::map<std::size_t, std::string_view> first_users;
  for (std::size_t node = 0; node < model.shown_nodes; ++node) {
    if (const auto mesh = model.nodes[node].mesh; mesh && uses[model.meshes[*mesh].name] > 1) {
      std::string_view& user = first_users.try_emplace(*mesh, names.nodes[node]).first->second;
      user = std::min<std::string_view>(user, names.nodes[node]);
    }
  }
  for (const auto& [mesh, user] : first_users) {
    names.mesh_aliases[mesh] =
        mesh_names.take(text("{}:{}", usable_name(model.meshes[mesh].name, {}), user));
  }
  return names;
}

}  // namespace helio::cooking
