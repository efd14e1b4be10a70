// The world matrices of 1,000 trees, each with levels of 1, 3, 9, 27 and 60 nodes, on one thread.
#include <algorithm>

#include "benchmarks/peers/glm_tree.hpp"
#include "benchmarks/race.hpp"
#include "helio/scene/hierarchy.hpp"
#include "tests/support/random_values.hpp"

namespace helio::bench {
namespace {

constexpr std::int32_t trees = 1000;
constexpr std::array level_sizes = {1, 3, 9, 27, 60};

/// Sorted by depth, which suits the peer best.
std::vector<std::int32_t> parents_by_depth() {
  std::vector<std::int32_t> parents(trees, -1);
  std::int32_t above_start = 0;
  for (std::size_t depth = 1; depth < level_sizes.size(); ++depth) {
    const std::int32_t above = level_sizes[depth - 1];
    for (std::int32_t node = 0; node < trees * level_sizes[depth]; ++node) {
      parents.push_back(above_start + node * above / level_sizes[depth]);
    }
    above_start += trees * above;
  }
  return parents;
}

/// helio's nodes are made depth first, as a scene makes them.
std::vector<Entity> make_nodes(World& world, Hierarchy& hierarchy,
                               const std::vector<std::int32_t>& parents) {
  std::vector<Entity> nodes(parents.size());
  const auto make = [&](this const auto& self, std::int32_t index, Entity parent) -> void {
    nodes[index] = world.create(Transform(), Family());
    hierarchy.insert(nodes[index], parent);
    const auto [first, last] = std::ranges::equal_range(parents, index);
    for (auto child = first; child != last; ++child) {
      self(static_cast<std::int32_t>(child - parents.begin()), nodes[index]);
    }
  };
  for (std::int32_t root = 0; root < trees; ++root) {
    make(root, {});
  }
  return nodes;
}

}  // namespace

void world_matrices() {
  const std::vector<std::int32_t> parents = parents_by_depth();
  const std::array types = {&type_of<Transform>(), &type_of<Family>()};
  World world(types);
  JobPool jobs(1);
  Hierarchy hierarchy(world, jobs);
  const std::vector<Entity> nodes = make_nodes(world, hierarchy, parents);

  Random random{2};
  std::vector<Pose> poses(nodes.size());
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    *world.edit<Transform>(nodes[index]) = {poses[index] = testing::random_pose(random)};
  }
  std::vector<Mat4> matrices(nodes.size());
  const auto nudge = [](Pose& pose) { pose.position.x += 1e-3F; };
  const auto update = [&] { hierarchy.update(); };
  const std::array<Runner, 2> runners = {
      {{"helio", update, [&] { world.each<Transform>([&](Transform& pose) { nudge(pose); }); }},
       {"glm array", [&] { glm_world_matrices(poses, parents, matrices); },
        [&] { std::ranges::for_each(poses, nudge); }}}};
  const std::vector<double> times = race(runners, nodes.size(), 200);
  const std::array<Runner, 1> idle = {{{"helio", update}}};
  const double idle_time = race(idle, nodes.size(), 200).front();

  std::vector<Mat4> ours(nodes.size());
  std::ranges::transform(nodes, ours.begin(),
                         [&](Entity node) { return to_mat4(hierarchy.world_matrix(node)); });
  const auto floats = [](const std::vector<Mat4>& all) {
    return std::span(reinterpret_cast<const float*>(all.data()), 16 * all.size());
  };
  expect_same(runners[1].name, floats(ours), floats(matrices), 1e-4F);
  print_row("World matrices, 100,000 nodes, all changed", times[0], runners[1].name, times[1], 2);
  print_row("World matrices, 100,000 nodes, none changed", idle_time, runners[1].name, times[1],
            100);
}

}  // namespace helio::bench
