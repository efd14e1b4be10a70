// On random levels a path exists just where a flood fill finds a way, and a capsule can walk it.
#include "helio/core/random.hpp"
#include "tests/nav/flood.hpp"
#include "tests/nav/level.hpp"

namespace helio::testing {
namespace {

constexpr float level_side = 20;  // Across the borders of four tiles.

/// Boxes that are turned about Y, as a scene and as the flood fill sees them.
struct Blocks {
  struct Block {
    float x, z, cosine, sine, half_x, half_z, bottom, top;
  };

  void add(Vec3 center, Vec3 size, float yaw = 0) {
    blueprint.box(center, size, yaw);
    const Block block{center.x,   center.z,   std::cos(yaw),         std::sin(yaw),
                      size.x / 2, size.z / 2, center.y - size.y / 2, center.y + size.y / 2};
    const Vec2 reach = Vec2(std::abs(block.cosine), std::abs(block.sine)) * block.half_x +
                       Vec2(std::abs(block.sine), std::abs(block.cosine)) * block.half_z;
    const glm::ivec2 low(glm::clamp(flat::of(center) - reach, 0.0F, level_side - 1));
    const glm::ivec2 high(glm::clamp(flat::of(center) + reach, 0.0F, level_side - 1));
    for (int x = low.x; x <= high.x; ++x) {
      for (int z = low.y; z <= high.y; ++z) {
        by_metre[x][z].push_back(block);
      }
    }
  }

  void add_wall(Vec2 from, Vec2 to, float base) {
    add(flat::at_height((from + to) / 2.0F, base + 1.1F), {glm::distance(from, to), 2.2F, 0.2F},
        std::atan2(from.y - to.y, to.x - from.x));
  }

  /// With a gap somewhere in it, from well under an agent's width to well over.
  void add_broken_wall(Random& random, Vec2 from, Vec2 to, float base = 0) {
    const Vec2 half_gap = flat::direction(to - from) * random.between(0.25F, 0.65F);
    const Vec2 middle = glm::mix(from, to, random.between(0.35F, 0.65F));
    add_wall(from, middle - half_gap, base);
    add_wall(middle + half_gap, to, base);
  }

  /// Whether any is over the point, between these heights.
  [[nodiscard]] bool any_at(float x, float z, float low, float high) const {
    for (const Block& block : by_metre[static_cast<int>(x)][static_cast<int>(z)]) {
      const float east = x - block.x;
      const float south = z - block.z;
      if (block.top > low && block.bottom < high &&
          std::abs(east * block.cosine - south * block.sine) <= block.half_x &&
          std::abs(east * block.sine + south * block.cosine) <= block.half_z) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] float if_clear(float x, float z, float ground) const {
    return any_at(x, z, ground + 0.35F, ground + 1.8F) ? NAN : ground;
  }

  Blueprint blueprint;
  std::array<std::array<std::vector<Block>, 20>, 20> by_metre;
};

void walk_capsules(Level& level, const std::vector<FoundPath>& paths) {
  struct Capsule {
    Entity node;
    std::span<const Waypoint> left;
  };
  std::vector<Capsule> capsules;
  float longest = 0;
  for (const FoundPath& path : paths) {
    const Entity node =
        level.scene().create_node("capsule", {}, {path.points[0].at + Vec3(0, 0.3F, 0)});
    level.world().add(node, Character{.radius = 0.4F, .layer = "walker", .mask = {"!walker"}});
    capsules.emplace_back(node, path.points);
    longest = std::max(longest, length_of(path.points));
  }
  constexpr float speed = 5;
  level.step_until(static_cast<int>(90 * longest / speed) + 120, [&] {
    for (auto& [node, left] : capsules) {
      const Vec3 here = level.place_of(node);
      for (; !left.empty() && flat::distance(here, left[0].at) < 0.2F &&
             std::abs(here.y - left[0].at.y) < 0.6F;
           left = left.subspan(1)) {
      }
      Vec3& velocity = level.world().edit<Character>(node)->velocity;
      velocity = flat::at_height(
          left.empty() ? Vec2(0) : flat::direction(flat::of(left[0].at - here)) * speed,
          velocity.y);
    }
    return std::ranges::all_of(capsules,
                               [](const Capsule& capsule) { return capsule.left.empty(); });
  });
  for (const auto& [node, left] : capsules) {
    EXPECT_TRUE(left.empty()) << "stuck at " << json_of(level.place_of(node)) << " on the way to "
                              << json_of(left[0].at);
  }
}

/// Between random points. `narrow` and `wide` differ only in what slopes they allow.
void expect_same_ways(Cooked& project, const Blueprint& blueprint, const Flood& narrow,
                      const Flood& wide, Random& random) {
  project.build(blueprint);
  Level level(project);
  // An agent that is a cell wider, and one that is a cell narrower.
  const std::vector<int> surely = narrow.regions(clearance + cell / 2);
  const std::vector<int> at_most = wide.regions(clearance - cell / 2);
  const std::vector<int> roomy = narrow.regions(clearance + 1.3F * cell);
  const auto pick = [&] {
    int point = 0;
    for (; roomy[point] == 0; point = static_cast<int>(random.below(narrow.size()))) {
    }
    return point;
  };
  std::array<int, 2> decided{};
  std::vector<FoundPath> paths;
  for (int pair = 0; pair < 300; ++pair) {
    const int from = pick();
    const int to = pick();
    const FoundPath path = level.path(narrow.place_of(from), narrow.place_of(to));
    ASSERT_TRUE(near(path.points.front().at, narrow.place_of(from), 0.3F));
    if (const bool joined = surely[from] == surely[to]; joined == (at_most[from] == at_most[to])) {
      ++decided[joined ? 1 : 0];
      ASSERT_EQ(path.complete, joined)
          << json_of(narrow.place_of(from)) << " to " << json_of(narrow.place_of(to));
    }
    if (pair < 40) {
      paths.push_back(path);
    }
  }
  EXPECT_GT(std::min(decided[0], decided[1]), 5) << "the level should have ways, and lack some";
  walk_capsules(level, paths);
}

struct RandomLevels : ::testing::TestWithParam<std::uint64_t> {
  Random random{GetParam()};
  Cooked project;
  Blocks blocks;
};

TEST_P(RandomLevels, AMazeWithCrookedWallsAndGapsOfAnyWidth) {
  blocks.blueprint.box({10, -0.5F, 10}, {level_side, 1, level_side});
  std::array<std::array<Vec2, 7>, 7> posts{};
  for (int x = 0; x < 7; ++x) {
    for (int z = 0; z < 7; ++z) {
      const Vec2 askew(x % 6 != 0 ? random.between(-0.7F, 0.7F) : 0,
                       z % 6 != 0 ? random.between(-0.7F, 0.7F) : 0);
      posts[x][z] = Vec2(x, z) * (level_side / 6) + askew;
      for (const Vec2 other : {x > 0 && z % 6 != 0 ? posts[x - 1][z] : posts[x][z],
                               z > 0 && x % 6 != 0 ? posts[x][z - 1] : posts[x][z]}) {
        if (other != posts[x][z] && random.below(8) != 0) {
          blocks.add_broken_wall(random, other, posts[x][z]);
        }
      }
    }
  }
  blocks.add_wall({0, 4}, {4, 0}, 0);
  const Flood flood([&](float x, float z) { return std::array{blocks.if_clear(x, z, 0), NAN}; },
                    level_side, 0.35F);
  expect_same_ways(project, blocks.blueprint, flood, flood, random);
}

TEST_P(RandomLevels, HillsWithCliffsAndBoulders) {
  constexpr int count = 21;
  constexpr float relief = 12;
  const Vec2 phase(random.between(0, 6), random.between(0, 6));
  std::array<std::array<float, count>, count> heights{};
  std::string table;
  for (int z = 0; z < count; ++z) {
    for (int x = 0; x < count; ++x) {
      const Vec2 wave = glm::sin(Vec2(x, z) * 0.45F + phase);
      const bool on_mesa = std::abs(x - 5) < 3 && std::abs(z - 14) < 4;
      heights[z][x] =
          4 + 1.7F * wave.x * wave.y + random.between(-0.22F, 0.22F) + (on_mesa ? 5.0F : 0);
      table += text("{}{}", x > 0 ? "," : (z > 0 ? "],[" : "[["), heights[z][x] / relief);
    }
  }
  project.write("assets/hills.json", table + "]]");
  blocks.blueprint.node(
      "hills", {10, relief / 2, 10},
      R"("Collider": {"shape": "height_field", "heights": "assets/hills.json", "size": [20, 12, 20]})");
  for (int boulder = 0; boulder < 14; ++boulder) {
    blocks.add({random.between(0, 20), 7, random.between(0, 20)}, {random.between(1, 6), 14, 0.5F},
               random.between(0, 3));
  }
  const auto flood_up_to = [&](float max_slope) {
    const float steepest = std::tan(max_slope);
    const auto ground = [&](float x, float z) {
      const auto column = static_cast<int>(x);
      const auto row = static_cast<int>(z);
      const float east = x - static_cast<float>(column);
      const float south = z - static_cast<float>(row);
      // Jolt cuts each square from its first corner to its last.
      const float first = heights[row][column];
      const float last = heights[row + 1][column + 1];
      const float by_x =
          east > south ? heights[row][column + 1] - first : last - heights[row + 1][column];
      const float by_z = last - first - by_x;
      const bool gentle = by_x * by_x + by_z * by_z <= steepest * steepest;
      return std::array{gentle ? blocks.if_clear(x, z, first + by_x * east + by_z * south) : NAN,
                        NAN};
    };
    return Flood(ground, level_side, 0.35F);
  };
  // A height field keeps its heights to within a centimetre or two.
  expect_same_ways(project, blocks.blueprint, flood_up_to(0.78F), flood_up_to(0.82F), random);
}

TEST_P(RandomLevels, TwoStoreysWithStairsARampAndBridges) {
  constexpr float deck = 3;
  blocks.blueprint.box({10, -0.5F, 10}, {level_side, 1, level_side});
  const auto add_deck = [&](Vec2 center, Vec2 size, float yaw = 0) {
    blocks.add(flat::at_height(center, deck - 0.1F), flat::at_height(size, 0.2F), yaw);
  };
  // A row of three decks, the first up a ramp and the last up stairs; and an island beyond each.
  for (const float x : {3.0F, 10.0F, 17.0F}) {
    add_deck({x, 10.5F}, {4, 5});
    add_deck({x, 18}, {4, 3});
    add_deck({x, 14.75F}, {random.between(0.4F, 1.5F), 4.6F}, random.between(-0.4F, 0.4F));
    blocks.add_broken_wall(random, {x - 2, 11.5F}, {x + 2, 11.5F}, deck);
  }
  add_deck({6.5F, 9.7F}, {3.2F, random.between(0.5F, 1.8F)});
  add_deck({13.5F, 9.7F}, {3.2F, random.between(0.5F, 1.8F)});
  blocks.blueprint.node("ramp", {3, deck / 2, 5},
                        R"("Collider": {"shape": "ramp", "size": [2, 3, 6]})", pi);
  for (int stair = 1; stair <= 12; ++stair) {
    const float rise = 0.25F * static_cast<float>(stair);
    blocks.blueprint.box({17, rise / 2, 1.75F + 2 * rise}, {2, rise, 0.5F});
  }
  for (const float x : {0.0F, 5.0F, 10.0F, 15.0F}) {
    blocks.add_broken_wall(random, {x, 13.5F}, {x + 5, 13.5F});
  }
  blocks.add_wall({0, 14}, {6, 20}, 0);
  const auto storeys = [&](float x, float z) {
    float ground = 0;
    if (z > 2 && z < 8 && std::abs(x - 3) < 1) {
      ground = (z - 2) / 2;
    } else if (z > 2 && z < 8 && std::abs(x - 17) < 1) {
      ground = 0.25F * std::ceil((z - 2) * 2);
    }
    const bool has_deck = blocks.any_at(x, z, deck - 0.15F, deck - 0.05F);
    return std::array{blocks.if_clear(x, z, ground), has_deck ? blocks.if_clear(x, z, deck) : NAN};
  };
  const Flood flood(storeys, level_side, 0.35F);
  expect_same_ways(project, blocks.blueprint, flood, flood, random);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomLevels, ::testing::Range<std::uint64_t>(1, 4));

}  // namespace
}  // namespace helio::testing
