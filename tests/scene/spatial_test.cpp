#include "helio/scene/spatial.hpp"

#include "helio/platform/heap.hpp"
#include "helio/scene/model_data.hpp"
#include "tests/support/random_values.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {
namespace {

using Found = std::vector<Entity>;

struct SpatialWorld : ::testing::Test, TestWorld {
  SpatialWorld() { start(); }

  static Found listed(const Result<std::span<const Entity>>& found) {
    return {std::from_range, must(found)};
  }
  Found at(Vec3 point) { return listed(spatial.touching(Sphere{point, 0})); }
  Found everything() { return listed(spatial.touching(Sphere{Vec3(0), 1e9F})); }

  /// Where the one node that there is begins, for someone who comes from far along `side`.
  Vec3 face(Vec3 side) { return must(spatial.nearest(side * 100.0F))[0].point; }

  Spatial& spatial = add_module<Spatial>();
};

TEST_F(SpatialWorld, KeepsNothingUntilTheFirstQuery) {
  add_node("a", Vec3(0), Shape());
  add_node("bare", Vec3(0));
  step(2);
  EXPECT_EQ(spatial.indexed(), 0);
  const std::uint64_t hash = must(simulation.state_hash());
  EXPECT_EQ(everything().size(), 1);
  EXPECT_EQ(spatial.indexed(), 1);
  EXPECT_EQ(must(simulation.state_hash()), hash);
}

TEST_F(SpatialWorld, TheBoxIsThatOfBoundsOrElseOfTheShapeAndTheModel) {
  const std::array<Vertex, 3> vertices = {{{Vec3(0)}, {Vec3(1, 0, 0)}, {Vec3(1)}}};
  const std::array<std::uint32_t, 3> indices = {0, 1, 2};
  const Guid model =
      add_asset("m.glb", asset_type::model,
                encode_model(vertices, indices, {}, to_affine(Pose{.position = {5, 0, 0}})));

  const Entity node = add_node("a", {10, 0, 0}, Shape{.kind = ShapeKind::Plane, .size = Vec3(4)});
  EXPECT_EQ(face({1, 1, 1}), Vec3(12, 0, 2));
  world().add(node, Model{model});
  EXPECT_EQ(face({1, 1, 1}), Vec3(16, 1, 2));
  world().add(node, Bounds{{0, 7, 0}, Vec3(2)});
  EXPECT_EQ(face({1, 1, 1}), Vec3(11, 8, 1));
  world().remove<Bounds>(node);
  world().remove<Shape>(node);
  EXPECT_EQ(face({-1, -1, -1}), Vec3(15, 0, 0));
  world().edit<Model>(node)->asset = add_asset("hum.wav", asset_type::sound, {});
  EXPECT_TRUE(contains(error_of(spatial.nearest(Vec3(0))), "hum.wav"));
  world().remove<Model>(node);
  EXPECT_EQ(everything(), Found());
}

TEST_F(SpatialWorld, ANodeBeyondWhatAFloatHoldsIsLeftOutUntilItComesBack) {
  const Entity node = add_node("a", Vec3(0), Shape{.size = Vec3(1e30F)});
  world().edit<Transform>(node)->scale = Vec3(1e30F);
  EXPECT_EQ(everything(), Found());
  world().edit<Transform>(node)->scale = Vec3(1);
  EXPECT_EQ(everything(), Found{node});
}

TEST_F(SpatialWorld, TiesGoToTheNodeThatWasMadeFirstWhateverItsIndex) {
  const Entity gone = add_node("gone", Vec3(0), Shape());
  const Entity older = add_node("older", Vec3(0), Shape());
  scene.destroy(gone);
  step();
  const Entity newer = add_node("newer", Vec3(0), Shape());
  ASSERT_LT(newer.index, older.index);
  EXPECT_EQ(at(Vec3(0)), (Found{older, newer}));
  EXPECT_EQ(must(spatial.nearest({9, 0, 0}))[0].entity, older);
  const Ray ray({9, 0, 0}, {-9, 0, 0});
  EXPECT_EQ(must(spatial.first_along(ray))->entity, older);
  const SpatialHit hit = must(spatial.first_along(ray, {.ignore = older})).value();
  EXPECT_EQ(hit.entity, newer);
  EXPECT_EQ(hit.point, Vec3(0.5F, 0, 0));
  EXPECT_EQ(hit.distance, 8.5F);
}

TEST_F(SpatialWorld, ACameraSeesWhatIsBeforeItForThatAspect) {
  // A right angle from top to bottom, turned to look down +X.
  const Entity eye = add_node("eye", {0, 5, 0}, Camera{.fov = pi / 2, .far = 50});
  world().edit<Transform>(eye)->rotation = axis_angle({0, 1, 0}, -pi / 2);
  const Entity ahead = add_node("ahead", {10, 14, 0}, Bounds{.size = Vec3(0)});
  const Entity aside = add_node("aside", {10, 5, 15}, Bounds{.size = Vec3(0)});
  for (const Vec3 unseen : {Vec3(10, 16, 0), Vec3(-10, 5, 0), Vec3(51, 5, 0)}) {
    add_node("unseen", unseen, Bounds{.size = Vec3(0)});
  }
  EXPECT_EQ(listed(spatial.seen_by(eye, 1)), Found{ahead});
  EXPECT_EQ(listed(spatial.seen_by(eye, 2)), (Found{ahead, aside}));
}

TEST_F(SpatialWorld, WarmQueriesOfMovingNodesAllocateNothing) {
  const Entity eye = add_node("eye", {0, 0, 500}, Camera());
  Found nodes;
  for (int i = 0; i < 100; ++i) {
    nodes.push_back(add_node("n", Vec3(0), Shape()));
  }
  Random random{8};
  const auto move_and_query = [&] {
    for (const Entity node : nodes) {
      world().edit<Transform>(node)->position = random_vector(random, 20);
    }
    EXPECT_EQ(must(spatial.touching(Sphere{Vec3(0), 50})).size(), 100);
    EXPECT_EQ(must(spatial.seen_by(eye, 1)).size(), 100);
    EXPECT_EQ(must(spatial.nearest(Vec3(0), {.count = 8})).size(), 8);
    must(spatial.first_along(Ray(Vec3(-20), Vec3(20))));
  };
  move_and_query();
  move_and_query();
  const std::uint64_t warm = thread_allocations();
  for (int round = 0; round < 5; ++round) {
    move_and_query();
  }
  EXPECT_EQ(thread_allocations(), warm);
}

/// Changes the world in every way that can move, add or take away a box.
struct ChangingWorld : SpatialWorld {
  void change() {
    const Scene::Nodes nodes = scene.find_all([](Entity, const Node&) { return true; });
    const auto any = [&] { return nodes[random.below(nodes.size())]; };
    switch (nodes.size() < 8 ? 0 : random.below(12)) {
      case 0:
      case 1:
      case 2:
        world().add(scene.create_node("n", nodes.empty() || random.below(2) == 0 ? Entity() : any(),
                                      random_pose(random)),
                    Shape());
        return;
      case 3:
        return scene.destroy(any());
      case 4:
        return scene.set_active(any(), random.below(4) != 0);
      case 5:
        std::ignore = scene.set_parent(any(), any());
        return;
      case 6:
        world().add(any(), Bounds{random_vector(random, 2), glm::abs(random_vector(random, 2))});
        return;
      case 7:
        return random.below(2) == 0 ? world().remove<Bounds>(any()) : world().remove<Shape>(any());
      case 8:
        return step();
      default:
        *world().edit<Transform>(any()) = {random_pose(random)};
    }
  }

  /// By the corners of each node's box, with no index.
  Found scanned(const Box& wanted) {
    const Scene::Nodes found = scene.find_all([&](Entity node, const Node&) {
      const Bounds* const bounds = world().get<Bounds>(node);
      if (!scene.active(node) || (bounds == nullptr && world().get<Shape>(node) == nullptr)) {
        return false;
      }
      const Bounds local = bounds != nullptr ? *bounds : Bounds();
      const Affine matrix = scene.hierarchy().current_world_matrix(node);
      Box box;
      for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side = Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F;
        box.include(matrix.transform_point(local.center + side * local.size));
      }
      return touches(wanted, box);
    });
    return {found.begin(), found.end()};
  }

  void expect_as_scanned() {
    const Vec3 corner = random_vector(random, 3);
    const Box box{corner - 2.0F, corner + 2.0F};
    const Found found = listed(spatial.touching(box));
    EXPECT_EQ(found, scanned(box));
    matches += found.size();
  }

  Random random{7};
  std::size_t matches = 0;
};

TEST_F(ChangingWorld, AQuerySeesTheWorldAsOfNow) {
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    for (std::uint64_t left = random.below(5); left > 0; --left) {
      change();
    }
    for (int i = 0; round == 100 && i < 200; ++i) {  // As a load does.
      add_node("many", random_vector(random, 9), Shape());
    }
    expect_as_scanned();
  }
  EXPECT_GT(matches, 1000);
}

TEST_F(ChangingWorld, AfterARestoreTheAnswersAreThoseOfTheRestoredWorld) {
  for (int round = 0; round < 10; ++round) {
    step();
    const Bytes snapshot = must(simulation.save());
    const Found before = everything();
    for (int i = 0; i < 30; ++i) {
      change();
    }
    step();
    ASSERT_NE(everything(), before);
    const Bytes later = must(simulation.save());
    must(simulation.restore(snapshot));
    EXPECT_EQ(everything(), before);
    expect_as_scanned();
    must(simulation.restore(later));
    change();
    expect_as_scanned();
  }
}

}  // namespace
}  // namespace helio::testing
