#include "helio/scene/bvh.hpp"

#include "tests/support/random_values.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

using Ids = std::vector<Bvh::Id>;
using Hits = std::vector<Bvh::Hit>;

constexpr float largest_float = std::numeric_limits<float>::max();

Box box_around(Vec3 center, Vec3 half) {
  return {center - half, center + half};
}

/// Passes over a third of the boxes, and settles ties against the order of ids.
std::optional<std::int64_t> some_rank(Bvh::Id id) {
  return id % 3 == 0 ? std::nullopt : std::optional(-std::int64_t{id});
}

/// A tree, and the same boxes in a plain map.
struct BvhAndModel : ::testing::TestWithParam<int> {
  /// On a coarse grid, so that equal boxes, ties and rays along faces are common.
  Vec3 point() {
    switch (random.below(GetParam() % 2 == 0 ? 2 : 4)) {
      case 0:
        return random_vector(random, 8);
      case 1:
      case 2:
        return glm::round(random_vector(random, 3));
      default:
        return random.below(2) == 0 ? random_vector(random, 1e30F)
                                    : glm::round(random_vector(random, 1)) * largest_float;
    }
  }

  Box box() {
    const Vec3 corner = point();
    Box made{corner, corner};
    if (const std::uint64_t kind = random.below(8); kind != 0) {
      made.include(kind == 1 ? point() : corner + glm::round(random_vector(random, 2)));
    }
    return made;
  }

  void change() {
    const auto id = static_cast<Bvh::Id>(random.below(200));
    const std::uint64_t kind = random.below(400);
    if (kind == 0) {
      std::vector<Bvh::Item> items;
      items.reserve(model.size());
      for (const auto& [each, its_box] : model) {
        items.emplace_back(each, its_box);
      }
      bvh.build(items);
    } else if (kind < 100) {
      model.erase(id);
      bvh.remove(id);
    } else if (kind < 250 && model.contains(id)) {
      const Vec3 nudge = random_vector(random, 0.15F);
      bvh.set(id, model[id] = {model[id].min + nudge, model[id].max + nudge});
    } else {
      bvh.set(id, model[id] = box());
    }
  }

  void expect_same_touching(const auto& volume) {
    Ids found;
    bvh.each_touching(volume, [&](Bvh::Id id) { found.push_back(id); });
    std::ranges::sort(found);
    Ids expected;
    for (const auto& [id, its_box] : model) {
      if (touches(volume, its_box)) {
        expected.push_back(id);
      }
    }
    EXPECT_EQ(found, expected);
    matches += expected.size();
  }

  Hits first_by(const std::function<double(const Box&)>& measure, double limit, std::size_t count) {
    Hits all;
    for (const auto& [id, its_box] : model) {
      if (some_rank(id) && measure(its_box) <= limit) {
        all.emplace_back(measure(its_box), *some_rank(id), id);
      }
    }
    std::ranges::sort(all);
    all.resize(std::min(all.size(), count));
    matches += all.size();
    return all;
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
  Bvh bvh;
  std::map<Bvh::Id, Box> model;
  std::size_t matches = 0;
};

TEST_P(BvhAndModel, EveryQueryFindsWhatTestingEachBoxDoes) {
  Hits hits;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    for (int i = 0; i < std::min(round, 20); ++i) {
      change();
    }
    ASSERT_EQ(bvh.size(), model.size());
    expect_same_touching(box());
    expect_same_touching(Sphere{point(), static_cast<float>(random.below(4))});
    expect_same_touching(Frustum(point(), random_pose(random).rotation, {.far = 9}));

    const Vec3 from = point();
    const std::size_t count = random.below(6);
    const double limit = random.below(2) == 0 ? out_of_reach : static_cast<double>(random.below(3));
    bvh.nearest(from, limit, count, some_rank, hits);
    EXPECT_EQ(hits, first_by([&](const Box& box) { return distance_to(box, from); }, limit, count));

    Vec3 along_axis = from;
    along_axis[round % 3] = point().x;
    for (const Ray& ray : {Ray(from, point()), Ray(from, along_axis), Ray(from, from)}) {
      bvh.along(ray, count, some_rank, hits);
      EXPECT_EQ(hits, first_by([&](const Box& box) { return ray.distance_to(box); }, 1e300, count));
    }
  }
  EXPECT_GT(matches, 2000);
}

INSTANTIATE_TEST_SUITE_P(Seeds, BvhAndModel, ::testing::Range(0, 4));

TEST(Bvh, NoOrderOfInsertionMakesItTall) {
  constexpr Bvh::Id count = 4096;  // A balanced tree is 12 high.
  const std::function<Box(float)> patterns[] = {
      [](float i) { return box_around({i, 0, 0}, Vec3(0.5F)); },
      [](float /*i*/) { return box_around({1, 2, 3}, Vec3(0)); },
      [](float i) { return box_around(Vec3(0), Vec3(i)); },
      [](float i) { return box_around(Vec3(0), Vec3(count - i)); },
      [](float i) { return box_around({std::pow(1.02F, i), 1e30F, 1e30F}, Vec3(0)); },
      [](float i) { return box_around(Vec3(std::pow(1.02F, i)), Vec3(1)); },
  };
  for (const auto& pattern : patterns) {
    Bvh bvh;
    for (Bvh::Id id = 0; id < count; ++id) {
      bvh.set(id, pattern(static_cast<float>(id)));
    }
    EXPECT_LE(bvh.height(), 30) << &pattern - patterns;
  }
}

struct CountedBox {
  Box box;
  int& tests;
};

bool touches(const CountedBox& counted, const Box& box) {
  ++counted.tests;
  return touches(counted.box, box);
}

TEST(Bvh, ASmallQueryTestsFewOfTheBoxesHoweverTheyGotThere) {
  Random random{5};
  std::vector<Bvh::Item> items;
  Bvh moved;
  for (Bvh::Id id = 0; id < 4096; ++id) {
    items.emplace_back(id, box_around(random_vector(random, 100), Vec3(0.5F)));
    moved.set(id, box_around(random_vector(random, 100), Vec3(0.5F)));
  }
  for (const auto& [id, box] : items) {
    moved.set(id, box);
  }
  Bvh built;
  built.build(items);
  EXPECT_EQ(built.height(), 12);
  for (const Bvh* const bvh : {&built, &moved}) {
    int tests = 0;
    for (const auto& [id, box] : std::span(items).first(100)) {
      bvh->each_touching(CountedBox{box, tests}, [](Bvh::Id /*id*/) {});
    }
    EXPECT_LT(tests / 100, 60);  // Straight down to one leaf takes 25.
  }
}

TEST(Volumes, ARayIsMeasuredToWhereItEnters) {
  const Box box{{3, 4, -1}, {9, 9, 1}};
  EXPECT_EQ(Ray({0, 0, 0}, {6, 8, 0}).distance_to(box), 5);
  EXPECT_EQ(Ray({0, 0, 0}, {6, 8, 0}).point_at(5), Vec3(3, 4, 0));
  EXPECT_EQ(Ray({13, 4, 1}, {5, 4, 1}).distance_to(box), 4);  // Along an edge.
  EXPECT_EQ(Ray({0, 5, 0}, {3, 5, 0}).distance_to(box), 3);   // It just reaches.
  EXPECT_EQ(Ray({5, 5, 0}, {50, 5, 0}).distance_to(box), 0);
  EXPECT_EQ(Ray({5, 5, 0}, {5, 5, 0}).distance_to(box), 0);
  EXPECT_EQ(Ray({-largest_float, 5, 0}, {largest_float, 5, 0}).distance_to(box), largest_float);
  for (const Vec3 to : {Vec3(2.9F, 4, 0), Vec3(-6, -8, 0), Vec3(20, 0, 0), Vec3(6, 8, 3)}) {
    EXPECT_EQ(Ray({0, 0, 0}, to).distance_to(box), out_of_reach);
  }
}

TEST(Volumes, ASphereTouchesABoxByItsNearestPoint) {
  const Box box{{2, 3, 6}, {9, 9, 9}};
  EXPECT_EQ(distance_to(box, {0, 0, 0}), 7);
  EXPECT_EQ(distance_to(box, {5, 5, 7}), 0);
  EXPECT_TRUE(touches(Sphere{{0, 0, 0}, 7}, box));
  EXPECT_FALSE(touches(Sphere{{0, 0, 0}, 6.99F}, box));
}

/// Whether anything is left of a polygon in clip space, by Sutherland and Hodgman's method.
bool survives_clipping(std::vector<Vec4> polygon) {
  for (const Vec4 plane : {Vec4(1, 0, 0, 1), Vec4(-1, 0, 0, 1), Vec4(0, 1, 0, 1), Vec4(0, -1, 0, 1),
                           Vec4(0, 0, 1, 0), Vec4(0, 0, -1, 1)}) {
    std::vector<Vec4> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec4 next = polygon[(i + 1) % polygon.size()];
      const float here = glm::dot(plane, polygon[i]);
      const float there = glm::dot(plane, next);
      if (here >= 0) {
        kept.push_back(polygon[i]);
      }
      if (here * there < 0) {
        kept.push_back(glm::mix(polygon[i], next, here / (here - there)));
      }
    }
    polygon = kept;
  }
  return !polygon.empty();
}

TEST(Volumes, AFrustumTouchesTheBoxesThatARasteriserWouldNotClipAway) {
  Random random{6};
  int seen = 0;
  for (int round = 0; round < 1500; ++round) {
    const Pose pose = random_pose(random);
    const Mat4 to_clip = glm::perspectiveRH_ZO(0.9F, 1.7F, 1.0F, 8.0F) *
                         glm::inverse(glm_matrix({pose.position, pose.rotation}));
    // Too small to hold the frustum, so they meet only if a face of the box is in view.
    const Box box = box_around(random_vector(random, 8), glm::abs(random_vector(random, 3)));
    bool expected = false;
    for (int face = 0; face < 6; ++face) {
      std::vector<Vec4> corners;
      for (const Vec2 corner : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
        Vec3 share(static_cast<float>(face % 2));
        share[(face + 1) % 3] = corner.x;
        share[(face + 2) % 3] = corner.y;
        corners.push_back(to_clip * Vec4(glm::mix(box.min, box.max, share), 1));
      }
      expected = expected || survives_clipping(corners);
    }
    ASSERT_EQ(touches(Frustum(pose.position, pose.rotation, {0.9F, 1.7F, 1, 8}), box), expected)
        << round;
    seen += expected ? 1 : 0;
  }
  EXPECT_GT(seen, 100);
}

}  // namespace
}  // namespace helio::testing
