// Cells coming and going, and what they remember.
#include "helio/core/random.hpp"
#include "helio/physics/physics.hpp"
#include "tests/player/read_counts.hpp"
#include "tests/player/streamed_world.hpp"

namespace helio::testing {
namespace {

struct Streaming : StreamedWorld {};

constexpr std::string_view dynamic_box = R"(, "RigidBody": {}, "Collider": {})";

float distance_to_tile(Vec3 eye, int x, int z) {
  const Vec2 from_centre = glm::abs(Vec2(eye.x, eye.z) - Vec2(10 * x + 5, 10 * z + 5));
  return glm::length(glm::max(from_centre - 5.0F, 0.0F));
}

TEST_F(Streaming, CellsWithinTheLoadRadiusOfAnyObserverAreThereAndNoneBeyondTheOther) {
  write_world(9, 9, R"(, {"uid": "second", "components": {"Observer": {"reach": 0.5}}})");
  LiveGame game(*this);
  EXPECT_TRUE(game.node("tile_1_1"));  // Before the first tick.
  Random random{1};
  const auto anywhere = [&] { return static_cast<float>(random.below(1100)) / 10 - 10; };
  for (int round = 0; round < 25; ++round) {
    const Vec3 first(anywhere(), 0, anywhere());
    const Vec3 second(anywhere(), 0, anywhere());
    game.scene().teleport(game.node("second"), second);
    go_to(game, first.x, first.z);
    for (int cell = 0; cell < 81; ++cell) {
      const int x = cell / 9;
      const int z = cell % 9;
      const float distance =
          std::min(distance_to_tile(first, x, z), 2 * distance_to_tile(second, x, z));
      const bool there = static_cast<bool>(game.node(text("tile_{}_{}", x, z)));
      EXPECT_TRUE(there ? distance < unload_radius + 0.01 : distance > load_radius - 0.01)
          << round << ": " << x << ", " << z;
    }
  }
}

TEST_F(Streaming, AfterAChangeOnStartFindsTheCellsRoundTheObservers) {
  write("assets/look.lua", R"(return { on_start = function()
      print(world.find("tile_1_1") ~= nil, world.find("tile_4_4") ~= nil) end })");
  write_world(5, 5,
              R"(, {"uid": "look", "components": {"Scripts": [{"asset": "assets/look.lua"}]}})");
  LiveGame game(*this);
  must(game.scenes().change(game.guid("assets/main.scene"), {}));
  game.step(10);
  EXPECT_EQ(game.said(), "true\tfalse\ntrue\tfalse\n");
}

TEST_F(Streaming, WalkingToAndFroOverABorderLoadsNothingTwice) {
  write_world(10, 3);
  ReadCounts reads;
  LoaderOptions options = reads.options();
  options.memory_budget = 12'000;  // The cache holds one cell or two, so it explains nothing.
  LiveGame game(*this, {}, {}, {}, options);
  const auto pace = [&] {
    for (int tick = 0; tick < 120; ++tick, game.step()) {
      move_eye(game, 50 + 3.5F * std::sin(static_cast<float>(tick) * 0.0524F));
    }
  };
  pace();
  const int read = reads.total();
  const SceneCounts counts = game.scenes().counts();
  for (int round = 0; round < 5; ++round) {
    pace();
  }
  EXPECT_EQ(reads.total(), read);
  EXPECT_EQ(game.scenes().counts().nodes_in, counts.nodes_in);
  EXPECT_EQ(game.scenes().counts().nodes_out, counts.nodes_out);
  EXPECT_EQ(reads.of("assets/main.scene#cell_3_0"), 1);
  EXPECT_EQ(reads.of("assets/main.scene#cell_6_0"), 1);
}

TEST_F(Streaming, CrossingAnUntouchedWorldLeavesNothingBehind) {
  write_world(60, 1);
  LiveGame game(*this);
  const auto state_size = [&] { return must(game.simulation.save()).size(); };
  for (int x = 5; x <= 105; x += 10) {
    go_to(game, static_cast<float>(x));
  }
  const std::size_t early = state_size();
  const std::size_t handles = game.world().index_limit();
  for (int x = 115; x <= 505; x += 10) {
    go_to(game, static_cast<float>(x));
  }
  EXPECT_EQ(game.scenes().counts().units_remembered, 0U);
  EXPECT_EQ(game.world().index_limit(), handles);
  EXPECT_LE(state_size(), early + 16);  // The tiles' names are a digit longer.
}

TEST_F(Streaming, AScriptSleepsWithItsStateTimersAndHandles) {
  write("assets/chest.lua", R"(
      local Chest = { props = { lid = prop.entity() } }
      function Chest:on_create()
        print("create")
        self.loot = {}
        world.state.loot, world.state.chest = self.loot, self.entity
        self:after(1, "ring")
        self:listen("noise")
        self.awake = 0
      end
      function Chest:on_update() self.awake = self.awake + 1 end
      function Chest:ring() print("ring", self.awake) end
      function Chest:on_noise() print("noise") end
      function Chest:on_stream_out() print("out") self.lid.name = "shut" end
      function Chest:on_stream_in() print("in", self.lid.name, self.loot == world.state.loot) end
      function Chest:on_destroy() print("destroy") end
      return Chest)");
  write("assets/ask.lua", R"(return { on_start = function(self)
      print(world.state.chest.valid) world.emit("noise") self.entity:destroy() end })");
  write_scene("assets/ask.scene",
              R"({"uid": "a", "components": {"Scripts": [{"asset": "assets/ask.lua"}]}})");
  write_world(
      10, 1,
      thing("chest", {5, 0, 5},
            R"(, "Scripts": [{"asset": "assets/chest.lua", "props": {"lid": {"node": "lid"}}}])") +
          thing("lid", {}, "", R"("parent": "chest",)"));
  LiveGame game(*this);
  game.step(30);
  go_to(game, 90);
  game.step(100);
  game.spawn("assets/ask.scene");
  EXPECT_EQ(game.said(), "create\nout\nfalse\n");
  go_to(game, 5);
  game.spawn("assets/ask.scene");
  game.step(60);
  EXPECT_EQ(game.said(), "in\tshut\ttrue\ntrue\nnoise\nring\t60\n");

  go_to(game, 90);
  must(game.scenes().change(game.guid("assets/main.scene"), {}));
  game.step(12);
  EXPECT_EQ(game.said(), "out\ncreate\n");
}

TEST_F(Streaming, AReferenceToAnotherCellIsValidExactlyWhileItsNodeIsThere) {
  write("assets/watch.lua", R"(
      local Watch = { props = { door = prop.entity() } }
      function Watch:on_update()
        local state = self.door.valid and self.door.name or "away"
        if state ~= self.state then print(state) self.state = state end
      end
      return Watch)");
  write_world(10, 1, thing("door", {85, 0, 5}) + R"(, {"uid": "watch", "components": {
      "Scripts": [{"asset": "assets/watch.lua", "props": {"door": {"node": "door"}}}]}})");
  LiveGame game(*this);
  for (const float x : {5.0F, 85.0F, 5.0F, 85.0F}) {
    go_to(game, x);
  }
  game.scene().destroy(game.node("door"));
  go_to(game, 5);
  go_to(game, 85);
  EXPECT_EQ(game.said(), "away\ndoor\naway\ndoor\naway\n");
}

TEST_F(Streaming, AThingThatIsCarriedOffStaysWithItsObserverAndSleepsWhereItIsLeft) {
  write_world(12, 1, thing("crate", {5, 0, 5}) + thing("key", {6, 0, 5}));
  LiveGame game(*this);
  const Entity crate = game.node("crate");
  must(game.scene().set_parent(game.node("key"), game.node("eye")));
  for (int x = 5; x <= 55; x += 5) {
    game.scene().teleport(crate, {x, 0, 5});
    go_to(game, static_cast<float>(x));
    ASSERT_TRUE(game.scene().valid(crate)) << x;
  }
  for (const float x : {115.0F, 5.0F}) {
    go_to(game, x);
    EXPECT_FALSE(game.node("crate"));
    EXPECT_EQ(game.scene().hierarchy().parent(game.node("key")), game.node("eye"));
  }
  go_to(game, 55);
  EXPECT_EQ(game.node("crate"), crate);
  EXPECT_EQ(game.get<Transform>(crate).position, Vec3(55, 0, 5));
}

TEST_F(Streaming, NothingFallsThroughGroundThatHasNotArrived) {
  write_world(12, 1,
              thing("walker", {5, 0, 5}, R"(, "Character": {})", R"("stream": false,)") +
                  thing("far_box", {95, 3, 3}, dynamic_box, R"("stream": false,)") +
                  thing("near_box", {3, 0.5, 3}, dynamic_box, R"("stream": false,)"));
  LiveGame game(*this);
  const auto height = [&](std::string_view uid) {
    return game.get<Transform>(game.node(uid)).position.y;
  };
  const auto watch = [&](int ticks) {
    for (; ticks > 0; --ticks) {
      game.step();
      ASSERT_GT(height("walker"), -0.05);
      ASSERT_GT(height("near_box"), 0.4);
      ASSERT_GT(height("far_box"), 0.4);
    }
  };
  watch(120);
  EXPECT_EQ(height("far_box"), 3);
  game.scene().teleport(game.node("walker"), {95, 0.2, 7});
  move_eye(game, 95);
  watch(120);
  EXPECT_NEAR(height("far_box"), 0.5, 0.03);
  EXPECT_TRUE(game.get<Character>(game.node("walker")).grounded);

  // It is no observer, so the edge of what is loaded is a wall to it.
  game.world().edit<Character>(game.node("walker"))->velocity.x = -10;
  watch(300);
  EXPECT_NEAR(game.get<Transform>(game.node("walker")).position.x, 81.5, 0.2);
  move_eye(game, 5);
  watch(120);
}

TEST_F(Streaming, AWideBodyIsHeldWhileAnyOfWhatItRestsOnIsAway) {
  const auto pillar = [](std::string_view uid, float x) {
    return thing(uid, {x, 4.5, 25}, R"(, "Collider": {})");
  };
  write_world(
      1, 1,
      pillar("west", 36) + pillar("east", 44) +
          thing("plank", {40, 5.5, 25}, R"(, "RigidBody": {}, "Collider": {"size": [9, 1, 1]})",
                R"("stream": false,)"));
  LiveGame game(*this);
  go_to(game, 22, 25);
  game.step(120);
  ASSERT_TRUE(game.node("west") && !game.node("east"));
  EXPECT_EQ(game.get<Transform>(game.node("plank")).position, Vec3(40, 5.5, 25));
}

TEST_F(Streaming, ANodeThatSleptGetsItsExitsBeforeItsNewEnters) {
  write("assets/count.lua", R"(local S = {}
      function S:on_create() self.inside = 0 end
      function S:on_trigger_enter() self.inside = self.inside + 1 print("inside", self.inside) end
      function S:on_trigger_exit() self.inside = self.inside - 1 end
      return S)");
  write_world(
      8, 1,
      thing("crate", {5, 6, 5}, R"(, "Collider": {}, "RigidBody": {"gravity_scale": 0})") +
          thing("plate", {5, 6, 5},
                R"(, "Collider": {"trigger": true}, "Scripts": [{"asset": "assets/count.lua"}])"));
  LiveGame game(*this);
  for (const float x : {5.0F, 75.0F, 5.0F}) {
    go_to(game, x);
    game.step(30);
  }
  EXPECT_EQ(game.lines, "inside\t1\ninside\t1\n");
}

TEST_F(Streaming, AJointedBodyOfTwoPartsComesBackAsItWent) {
  write_world(
      8, 1,
      thing("car", {5, 6, 5}, R"(, "RigidBody": {}, "Joint": {"kind": "slider", "min": -2})") +
          thing("wing", {1, 0, 0}, R"(, "Collider": {})", R"("parent": "car",)"));
  LiveGame game(*this);
  for (const float x : {5.0F, 75.0F, 5.0F}) {
    go_to(game, x);
    game.step(90);
    ASSERT_EQ(static_cast<bool>(game.node("car")), x == 5);
  }
  EXPECT_TRUE(near(game.get<Transform>(game.node("car")).position, {5, 4, 5}, 0.01F));
  const RayHit hit = game.simulation.module<Physics>().raycast({6, 9, 5}, {6, 0, 5}).value();
  EXPECT_EQ(hit.body, game.node("car"));
}

TEST_F(Streaming, GroundThatSleepsWherePlayMovedItHoldsAllThatIsOnIt) {
  write_world(1, 1,
              thing("raft", {5, 4.5, 5}, R"(, "Collider": {"size": [12, 1, 4]})") +
                  thing("box", {5, 5.5, 5}, dynamic_box, R"("stream": false,)"));
  LiveGame game(*this);
  move_eye(game, 39);
  game.scene().teleport(game.node("raft"), {39, 4.5, 5});
  game.scene().teleport(game.node("box"), {44, 5.5, 5});
  for (const float x : {39.0F, 100.0F, 56.0F}) {  // The last is in reach of only the raft's end.
    go_to(game, x);
    game.step(60);
    EXPECT_EQ(static_cast<bool>(game.node("raft")), x != 100) << x;
    EXPECT_NEAR(game.get<Transform>(game.node("box")).position.y, 5.5, 0.05) << x;
  }
}

TEST_F(Streaming, APersistentCharacterFromAnotherSceneIsAnObserver) {
  write_world(12, 1);
  write("assets/world.scene", read("assets/main.scene"));
  write_scene("assets/main.scene", R"({"uid": "hero", "persistent": true, "components": {
      "Transform": {"position": [95, 0, 5]}, "Character": {}}})");
  LiveGame game(*this);
  must(game.scenes().change(game.guid("assets/world.scene"), {}));
  game.step(30);
  EXPECT_TRUE(game.node("tile_9_0") && !game.node("tile_5_0"));
}

TEST_F(Streaming, AStandInShowsExactlyWhereACellIsNotLoaded) {
  write_world(12, 1);
  LiveGame game(*this);
  std::vector<StandIn> found;
  game.scenes().stand_ins({5, 9, 5}, found);
  ASSERT_EQ(found.size(), 5U);  // The sixth starts 45 m away.
  for (int x = 0; x < 5; ++x) {
    EXPECT_EQ(found[x].shown, !game.node(text("tile_{}_0", x))) << x;
  }
  EXPECT_TRUE(found.back().shown && !found.front().shown);
}

TEST_F(Streaming, ADamagedCellIsNamedOnceShownAsBrokenAndHoldsWhatIsOverIt) {
  write_world(12, 1, thing("box", {95, 3, 3}, dynamic_box, R"("stream": false,)"));
  LiveGame game(*this);
  const AssetRecord& cell = *game.assets.catalog().find("assets/main.scene#cell_9_0");
  must(remove_path(content_file(cooked_folder(path()), cell.content)));
  go_to(game, 95);
  game.step(60);
  EXPECT_TRUE(contains(game.lines, "assets/main.scene#cell_9_0: its cooked data is missing"));
  game.expected_faults = 1;
  EXPECT_TRUE(game.node("tile_8_0"));
  EXPECT_EQ(game.get<Transform>(game.node("box")).position.y, 3);
  std::vector<StandIn> found;
  game.scenes().stand_ins({95, 9, 5}, found);
  EXPECT_EQ(std::ranges::count(found, true, &StandIn::broken), 1);
}

/// What a thing should be like, kept apart from the engine.
struct Expected {
  Vec3 position;
  float roughness = Shape().roughness;
  bool lit = false;
  bool gone = false;
};

TEST_F(Streaming, WhateverPlayChangesIsThereOnComingBackAlsoAfterARestore) {
  Random random{5};
  const auto anywhere = [&] { return Vec3(1 + random.below(78), 0, 1 + random.below(38)); };
  std::vector<Expected> things(120);
  std::string nodes;
  for (std::size_t index = 0; index < things.size(); ++index) {
    things[index].position = anywhere();
    nodes += thing(text("t{}", index), things[index].position);
  }
  write_world(8, 4, nodes);
  auto game = std::make_unique<LiveGame>(*this);
  const auto check_near = [&](Vec3 eye) {
    for (std::size_t index = 0; index < things.size(); ++index) {
      const Expected& expected = things[index];
      const Entity node = game->node(text("t{}", index));
      ASSERT_TRUE(node ? !expected.gone
                       : expected.gone || glm::distance(eye, expected.position) > load_radius)
          << index;
      if (node) {
        EXPECT_EQ(game->get<Transform>(node).position, expected.position);
        EXPECT_EQ(game->get<Shape>(node).roughness, expected.roughness);
        EXPECT_EQ(game->world().has<Light>(node), expected.lit);
      }
    }
  };
  for (int round = 0; round < 60; ++round) {
    const Vec3 eye = anywhere();
    move_eye(*game, eye.x, eye.z);
    game->step(static_cast<int>(random.below(12)));  // Often in the middle of loading.
    if (round % 4 == 0) {
      auto restored = std::make_unique<LiveGame>(*this, Devices(), must(game->simulation.save()));
      game->step(15);
      restored->step(15);
      ASSERT_EQ(must(restored->simulation.state_hash()), must(game->simulation.state_hash()));
      game = std::move(restored);
    }
    go_to(*game, eye.x, eye.z);
    check_near(eye);
    for (std::size_t index = 0; index < things.size(); ++index) {
      Expected& expected = things[index];
      const Entity node = game->node(text("t{}", index));
      const std::uint64_t dice = node ? random.below(60) : 60;
      if (dice == 0) {
        expected.gone = true;
        game->scene().destroy(node);
      } else if (dice == 1) {
        game->world().edit<Shape>(node)->roughness = expected.roughness /= 2;
      } else if (dice == 2) {
        expected.lit = true;
        game->world().add<Light>(node);
      } else if (dice == 3) {  // Within sight, so that its own cell need not go for it to be met.
        expected.position = eye + Vec3(random.below(9), 0, random.below(9));
        game->scene().teleport(node, expected.position);
      }
    }
  }
  EXPECT_GT(game->scenes().counts().units_remembered, 10U);
}

TEST_F(Streaming, AfterAnyEditsOfItsFileTheWorldIsTheFilesWithWhatPlayChanged) {
  Random random{6};
  const auto anywhere = [&] { return Vec3(1 + random.below(58), 0, 1 + random.below(18)); };
  struct Written {
    Vec3 position;
    float metallic = 0;
    bool stays = false;
  };
  std::map<std::string, Written> written;
  std::map<std::string, Expected> played;
  float cell_size = side;
  const auto save = [&] {
    std::string nodes;
    for (const auto& [uid, node] : written) {
      nodes += replaced(thing(uid, node.position, "", node.stays ? R"("stream": false,)" : ""),
                        R"("Shape": {})", text(R"("Shape": {{"metallic": {}}})", node.metallic));
    }
    write_world(6, 2, nodes, cell_size);
  };
  int made = 0;
  for (; made < 20; ++made) {
    written[text("t{}", made)] = {anywhere()};
  }
  save();
  LiveGame game(*this);
  for (int round = 0; round < 20; ++round) {
    go_to(game, anywhere().x);
    for (const auto& [uid, node] : written) {
      if (const Entity entity = game.node(uid); entity && random.below(25) == 0) {
        played[uid].gone = true;
        game.scene().destroy(entity);
      } else if (entity && random.below(8) == 0) {
        game.world().edit<Shape>(entity)->roughness = played[uid].roughness /= 2;
      }
    }
    move_eye(game, anywhere().x);
    game.step(static_cast<int>(random.below(12)));
    for (int edit = 0; edit < 3; ++edit) {
      const auto chosen =
          std::next(written.begin(), static_cast<int>(random.below(written.size())));
      switch (random.below(6)) {
        case 0:
          written.erase(chosen);
          break;
        case 1:
          written[text("t{}", made++)] = {anywhere()};
          break;
        case 2:
          chosen->second.position = anywhere();
          break;
        case 3:
          chosen->second.stays = !chosen->second.stays;
          break;
        case 4:
          cell_size = random.below(2) == 0 ? side : 2 * side;
          break;
        default:
          chosen->second.metallic = 1 - chosen->second.metallic;
      }
    }
    save();
    game.reload();

    std::set<std::string> met;
    for (const float x : {5.0F, 25.0F, 45.0F, 60.0F}) {
      go_to(game, x, 10);
      for (int number = 0; number < made; ++number) {
        const std::string uid = text("t{}", number);
        if (const Entity node = game.node(uid)) {
          ASSERT_TRUE(written.contains(uid) && !played[uid].gone) << round << ": " << uid;
          EXPECT_EQ(game.get<Transform>(node).position, written[uid].position) << round << uid;
          EXPECT_EQ(game.get<Shape>(node).metallic, written[uid].metallic) << round << uid;
          EXPECT_EQ(game.get<Shape>(node).roughness, played[uid].roughness) << round << uid;
          met.insert(uid);
        }
      }
    }
    for (const auto& [uid, node] : written) {
      ASSERT_EQ(met.contains(uid), !played[uid].gone) << round << ": " << uid;
    }
  }
}

}  // namespace
}  // namespace helio::testing
