#include <set>

#include "tests/physics/physics_world.hpp"
#include "tests/support/random_values.hpp"

namespace helio::testing {
namespace {

/// A pile that is stirred by its state alone, and a digest of the contact events that it has had.
struct Pile : PhysicsWorld {
  Pile(int count, unsigned threads) : PhysicsWorld(threads), size(count) {
    add_table("assets/layers.json", R"(["debris"])");
  }

  Entity add_body(Vec3 place) {
    Random& random = simulation.random();
    Collider collider{.shape = static_cast<ColliderShape>(random.below(5)), .height = 1.2F};
    collider.contacts = random.below(2) == 0;
    if (random.below(8) == 0) {
      collider.layer = "debris";
      collider.mask = {"!debris"};
    }
    const Entity node = add_node("body", place, collider, RigidBody());
    if (random.below(8) == 0) {
      add_child(node, {{0.5F, 0, 0}}, Collider{.size = Vec3(0.5F), .friction = 0.1F});
    }
    return node;
  }

  void fill() {
    const int side = static_cast<int>(std::sqrt(size / 5));
    Entity last;
    for (int number = 0; number < size; ++number) {
      const Vec3 cell(number % side - side / 2, number / (side * side),
                      number / side % side - side / 2);
      const Entity node =
          add_body(1.3F * cell + Vec3(0, 0.8F, 0) + random_vector(simulation.random(), 0.1F));
      if (number % 10 == 1) {
        world().add(node, Joint{.kind = static_cast<JointKind>(number / 10 % 4),
                                .other = last,
                                .break_force = 300});
      }
      last = node;
    }
    add_child(add_node("hero", {side, 0, 0}, Character{.velocity = {-6, 0, 0}}), {{0, 1, 1}},
              Collider());
    add_node("zone", {0, 1, 0}, Collider{.size = Vec3(2), .trigger = true});
    add_node("blade", {0, 0.3F, 0}, Collider{.size = {6, 0.4F, 0.4F}},
             RigidBody{.kind = BodyKind::Kinematic, .angular_velocity = {0, 1, 0}});
    // Bodies that others move: one that sleeps below a falling one, and one that is stretched.
    const Entity faller =
        add_node("faller", {60, 9, 0}, ball, RigidBody{.angular_velocity = {0, 0, 1}});
    add_child(faller, {{3, 0, 0}}, ball, floating);
    add_child(faller, {{0, 0, 3}}, ball, RigidBody{.kind = BodyKind::Static});
    add_child(add_child({}, {.position = {70, 9, 0}, .scale = {1, 2, 1}}), {}, Collider(),
              RigidBody{.angular_velocity = {0, 0, 1}});
    add_node("sleeper", {50, 0.5F, 0}, Collider{.contacts = true}, RigidBody());
  }

  /// What scripts might do in a tick.
  void stir() {
    Random& random = simulation.random();
    const auto bodies =
        scene.find_all([&](Entity node, const Node&) { return scene.name_of(node) == "body"; });
    const auto any = [&] { return bodies[random.below(bodies.size())]; };
    add_body(random_vector(random, 3) + Vec3(0, 10, 0));
    world().edit<Transform>(any())->position.y += 2;
    if (const Entity node = any(); world().has<RigidBody>(node)) {
      physics.add_force(node, random_vector(random, 200), position(node) + Vec3(0.2F));
      body(node).mass = random.between(1, 2);
    }
    if (const Entity node = any(); simulation.tick() % 4 == 0) {
      world().remove<RigidBody>(node);
    }
    world().add(any(), RigidBody());
    // A platform that moves and changes its shape, also through a pause.
    if (simulation.tick() % 5 == 0) {
      const Entity blade = scene.find("blade");
      world().edit<Transform>(blade)->position.x += 0.01F;
      world().edit<Collider>(blade)->size.x += 0.01F;
    }
    simulation.time().paused = (simulation.tick() + 1) % 30 < 4;
    const Entity switched = any();
    scene.set_active(switched, !scene.active(switched));
    scene.destroy(any());
  }

  /// Each tick is stirred before its hash or snapshot is taken, so those hold what is pending.
  std::uint64_t play_to(std::uint64_t end) {
    if (simulation.tick() == 0) {
      fill();
    }
    while (simulation.tick() < end) {
      step();
      stir();
    }
    return must(simulation.state_hash());
  }

  template <class Event>
  Subscription follow(bool before, bool after) {
    return simulation.events().subscribe<Event>([this, before, after](const Event& event) {
      heard.push_back(hash_bytes(std::as_bytes(std::span(&event, 1))));
      const std::pair pair(event.entity, event.other);
      unpaired += touching.contains(pair) != before ? 1 : 0;
      if (after) {
        touching.insert(pair);
      } else {
        touching.erase(pair);
      }
    });
  }

  int size;
  std::vector<std::uint64_t> heard;
  std::set<std::pair<Entity, Entity>> touching;
  int unpaired = 0;
  std::array<Subscription, 3> following = {follow<ContactEnter>(false, true),
                                           follow<ContactStay>(true, true),
                                           follow<ContactExit>(true, false)};
};

TEST(Determinism, APileOfAThousandHasOneHashOnAnyThreadsAndFromASnapshotHalfWay) {
  Pile first(1000, 1);
  first.play_to(45);
  const Bytes snapshot = must(first.simulation.save());
  const std::size_t heard_before = first.heard.size();
  const std::uint64_t expected = first.play_to(90);
  for (const unsigned threads : {2, 8}) {
    Pile other(1000, threads);
    EXPECT_EQ(other.play_to(90), expected) << threads;
    EXPECT_TRUE(other.heard == first.heard) << threads;
  }
  Pile restored(1000, 2);
  must(restored.simulation.restore(snapshot));
  EXPECT_EQ(restored.play_to(90), expected);
  EXPECT_TRUE(std::ranges::equal(restored.heard, std::span(first.heard).subspan(heard_before)));
  EXPECT_GT(first.touching.size(), 1000U);
  EXPECT_EQ(first.unpaired, 0);
  EXPECT_EQ(first.lines, "");
}

TEST(Determinism, ASmallPileGoesOnAlikeFromASnapshotOfEveryTick) {
  Pile straight(50, 1);
  Pile rewound(50, 1);
  for (std::uint64_t tick = 1; tick <= 100; ++tick) {
    const std::uint64_t expected = straight.play_to(tick);
    ASSERT_EQ(rewound.play_to(tick), expected) << tick;
    must(rewound.simulation.restore(must(straight.simulation.save())));
    ASSERT_EQ(must(rewound.simulation.state_hash()), expected) << tick;
  }
  EXPECT_EQ(rewound.lines, "");
}

}  // namespace
}  // namespace helio::testing
