// A saved world, laid over the content as it is now: which nodes there are to be, and with what.
// Making one changes nothing.
#pragma once

#include "helio/scene/detail/saved_form.hpp"

namespace helio::detail {

struct PlannedNode {
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  /// A `SavedComponent`, brought up to this version.
  struct Change {
    const Type* type;
    std::optional<Instance> was;
    std::optional<Instance> now;
  };

  std::size_t copy = 0;
  const SavedNode* saved = nullptr;  ///< Null for one that the content has gained.
  std::size_t in_content = none;
  std::size_t parent = none;
  std::vector<Change> changes;
};

struct PlannedCopy {
  const SavedCopy* saved;
  const Content* content;
  std::vector<std::size_t> nodes;  ///< For each node of the content, its plan or `none`.
  std::set<std::uint64_t> taken;   ///< The units that no cell is to make.
};

class WorldPlan {
 public:
  explicit WorldPlan(Scene& scene) : scene_(scene), contents_(scene) {}
  WorldPlan(const WorldPlan&) = delete;
  WorldPlan& operator=(const WorldPlan&) = delete;

  Status make(ByteSpan bytes);

  SavedWorld saved;
  std::vector<PlannedCopy> copies;
  std::vector<PlannedNode> nodes;
  /// Those to be made, depth first. The rest have lost their parents.
  std::vector<std::size_t> order;
  std::vector<Instance> resources;
  std::vector<std::string> losses;  ///< What the game no longer has.

 private:
  Status add_copy(const SavedCopy& copy);
  Status add_node(const SavedNode* node, std::size_t in_content);
  void find_order();

  Scene& scene_;
  Contents contents_;
  std::map<Entity, std::size_t> by_handle_;
};

}  // namespace helio::detail
