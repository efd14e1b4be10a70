// Seeded random scenes, cooked cut and uncut.
#include <map>
#include <set>

#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/core/random.hpp"
#include "helio/core/serialize.hpp"
#include "helio/script/scripts.hpp"
#include "tests/cook/cells/streaming_project.hpp"

namespace helio::testing {
namespace {

Paths random_nodes(Random random) {
  constexpr std::uint64_t count = 150;
  Paths nodes = {node_at("eye", 0, 0, R"(, "Observer": {})")};
  for (std::uint64_t index = 0; index < count; ++index) {
    const auto one_in = [&](std::uint64_t times) { return random.below(times) == 0; };
    const bool child = index > 0 && !one_in(3);
    std::string keys = child ? text(R"(, "parent": "n{}")", random.below(index)) : "";
    keys += text(R"(, "order": {})", random.below(3));
    for (const char* const key : {R"(, "tags": ["t"])", R"(, "active": false)", R"(, "name": "N")",
                                  R"(, "persistent": true)", R"(, "stream": false)"}) {
      keys += one_in(30) ? key : "";
    }
    std::string components = one_in(2) ? R"(, "Shape": {})" : "";
    if (one_in(6)) {
      components += text(
          R"(, "Scripts": [{{"asset": "assets/idle.lua", "props": {{"it": [{{"node": "n{}"}}]}}}}])",
          random.below(count));
    }
    if (one_in(20)) {
      components += text(R"(, "CameraRig": {{"target": "n{}"}})", random.below(count));
    }
    const double spread = !child || one_in(8) ? 40 : 2;
    const double x = (static_cast<double>(random.below(200)) / 100 - 1) * spread;
    const double z = (static_cast<double>(random.below(200)) / 100 - 1) * spread;
    nodes.push_back(node_at(text("n{}", index), x, z, components, keys));
  }
  return nodes;
}

/// All that a node is, with uids for its references.
std::string spell_out(const std::vector<SceneNode>& nodes, const SceneNode& node) {
  const ReferenceWriter names{[&](Entity target) { return nodes.at(target.index).uid; },
                              [](Guid asset) { return to_hex(asset.value); }};
  std::string all = text("{} {} {} {} under {}", node.name, node.tags.size(), node.active,
                         node.roles.persistent, node.parent ? names.uid(node.parent) : "");
  for (const Instance& component : node.components) {
    all += write_json(to_value(component.type(), component.data(), names), JsonLayout::Compact);
  }
  return all;
}

struct CookCellsAtRandom : ::testing::TestWithParam<std::uint64_t>, StreamingProject {
  [[nodiscard]] Paths cell_paths() const {
    Paths paths;
    for (const CellInfo& cell : opened().cells) {
      paths.push_back(store->path_of(cell.nodes));
    }
    return paths;
  }
};

TEST_P(CookCellsAtRandom, TheSceneAndItsCellsAreExactlyTheUncutScene) {
  const Paths written = random_nodes({GetParam()});
  write("assets/uncut.scene",
        replaced(world_file(written), R"(true, "cells": {"size": 10})", "false"));
  cook_world(written);
  std::map<std::string, std::string> expected;
  const std::vector<SceneNode> uncut = scene("assets/uncut.scene");
  for (const SceneNode& node : uncut) {
    expected[node.uid] = spell_out(uncut, node);
  }

  Paths pieces = cell_paths();
  ASSERT_GT(pieces.size(), 5U);
  pieces.emplace_back(world);
  std::map<std::string, std::string> found;
  std::set<std::string> referenced;
  std::set<std::string> externals;
  for (const std::string& piece : pieces) {
    const std::vector<SceneNode> nodes = scene(piece);
    const Paths own = uids_in(piece);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const SceneNode& node = nodes[index];
      ASSERT_EQ(node.roles.external, index < nodes.size() - own.size());
      if (node.roles.external) {
        EXPECT_TRUE(!node.parent && node.components.empty() &&
                    !std::ranges::contains(own, node.uid));
        externals.insert(node.uid);
        continue;
      }
      EXPECT_TRUE(found.emplace(node.uid, spell_out(nodes, node)).second) << node.uid;
      const bool on_top = !node.parent || nodes[node.parent.index].roles.external;
      EXPECT_EQ(node.roles.unit, piece != world && on_top) << node.uid;
      EXPECT_FALSE(piece == world ? node.parent && on_top : node.roles.persistent) << node.uid;
      if (node.roles.referenced) {
        referenced.insert(node.uid);
      }
    }
  }
  EXPECT_EQ(found, expected);
  EXPECT_FALSE(externals.empty());
  EXPECT_TRUE(std::ranges::includes(referenced, externals));
}

TEST_P(CookCellsAtRandom, AUnitIsContiguousAndLastsIfPlayCanHoldOnToIt) {
  cook_world(random_nodes({GetParam()}));
  for (const std::string& cell : cell_paths()) {
    std::vector<SceneNode> nodes = scene(cell);
    std::vector<std::size_t> roots(nodes.size());
    std::vector<bool> lasting(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const SceneNode& node = nodes[index];
      const bool first = node.roles.unit || node.roles.external;
      roots[index] = first ? index : roots.at(index - 1);
      EXPECT_TRUE(first || roots[node.parent.index] == roots[index]) << node.uid;
      if (node.roles.referenced || !node.tags.empty() ||
          std::ranges::contains(node.components, type_id<Scripts>,
                                [](const Instance& one) { return one.type().id; })) {
        lasting[roots[index]] = true;
      }
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      EXPECT_EQ(nodes[index].roles.lasting, lasting[index]) << nodes[index].uid;
      for (Instance& component : nodes[index].components) {
        visit_entities(component.type(), component.data(), [&](Entity target) {
          EXPECT_TRUE(!target || roots[target.index] == roots[index] ||
                      nodes[target.index].roles.external || nodes[target.index].roles.referenced);
        });
      }
    }
  }
}

TEST_P(CookCellsAtRandom, AnEditElsewhereAndTheNumberOfThreadsChangeNoCellOrStandIn) {
  Paths written = random_nodes({GetParam()});
  cook_world(written);
  std::map<std::string, std::uint64_t> before;
  for (const AssetRecord* const asset : store->catalog().all()) {
    before[asset->path] = asset->content;
  }
  before.erase(std::string(world));
  written.insert(written.begin(),
                 {node_at("new", -900, 0, R"(, "Shape": {"size": [5, 5, 5]})", R"(, "order": -1)"),
                  node_at("sun", 0, 0, R"(, "Sky": {})", R"(, "order": -1)")});
  write(world, world_file(written));
  must_cook(4);
  for (const auto& [path, content] : before) {
    EXPECT_EQ(record(path).content, content) << path;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, CookCellsAtRandom, ::testing::Range<std::uint64_t>(1, 9));

}  // namespace
}  // namespace helio::testing
