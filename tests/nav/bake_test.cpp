#include "helio/nav/tile_data.hpp"
#include "tests/nav/level.hpp"

namespace helio::testing {
namespace {

constexpr std::string_view streams =
    R"("streaming": true, "cells": {"size": 16, "load_radius": 12, "unload_radius": 16},)";

/// Cooks, and says how many tiles were baked.
std::ptrdiff_t tiles_baked(Cooked& project, const Blueprint& blueprint) {
  project.save(blueprint);
  JobPool jobs(2);
  KeptLog kept;
  jobs.trace().start();
  EXPECT_EQ(must(cook_project(project.path(), project.registry, jobs, kept.log)).failed, 0)
      << kept.lines;
  const std::string trace = jobs.trace().to_json();
  return std::ranges::distance(
             std::views::split(trace, std::string_view("bake a navigation tile"))) -
         1;
}

/// Whether an agent gets from one room to the other, through a doorway that has this in it.
bool passes(std::string_view components, Vec3 place, std::string_view mesh = "{}") {
  const Cooked project(Blueprint(mesh)
                           .floor(10)
                           .wall({-5, 0}, {-1, 0})
                           .wall({1, 0}, {5, 0})
                           .node("thing", place, components));
  return Level(project).path({0, 0, 4}, {0, 0, -4}).complete;
}

TEST(NavBake, AnEditBakesOnlyTheTilesThatItTouchesAndGivesWhatAColdCookDoes) {
  for (const std::string_view top : {std::string_view(), streams}) {
    const auto with_box_at = [&](Vec3 place) {
      Blueprint blueprint = Blueprint().floor(60).box({-25, 1, -25}, Vec3(2)).box(place, Vec3(2));
      blueprint.top = top;
      return blueprint;
    };
    Cooked project;
    EXPECT_EQ(tiles_baked(project, with_box_at({8, 1, 8})), 16);
    EXPECT_EQ(tiles_baked(project, with_box_at({9, 1, 8})), 1);
    EXPECT_EQ(tiles_baked(project, with_box_at({9, 1, 8}).node("marker", {}, {})), 0);
    EXPECT_EQ(tiles_baked(project, with_box_at({0, 1, 8})), 2);
    project.must_cook();
    EXPECT_EQ(project.catalog(), Cooked(with_box_at({0, 1, 8})).catalog());
  }
}

TEST(NavBake, StepsHeadroomAndSlopesAreHeldToTheAgents) {
  constexpr std::string_view slab = R"("Collider": {"size": [2, 1, 2]})";
  EXPECT_TRUE(passes(slab, {0, 0.34F - 0.5F, 0}));
  EXPECT_FALSE(passes(slab, {0, 0.37F - 0.5F, 0}));
  EXPECT_TRUE(passes(slab, {0, 0.6F - 0.5F, 0}, R"({"step_height": 0.6})"));
  EXPECT_TRUE(passes(slab, {0, 1.82F + 0.5F, 0}));
  EXPECT_FALSE(passes(slab, {0, 1.78F + 0.5F, 0}));
  for (const float slope : {0.78F, 0.82F}) {
    const float rise = 4 * std::tan(slope);
    const Cooked project(
        Blueprint()
            .floor(20)
            .box({0, rise / 2, -4}, {4, rise, 4})
            .node("ramp", {0, rise / 2, 0},
                  text(R"("Collider": {{"shape": "ramp", "size": [4, {}, 4]}})", rise)));
    EXPECT_EQ(Level(project).path({0, 0, 5}, {0, rise, -4}).complete, slope < 0.8F);
  }
}

TEST(NavBake, TakesEachShapeOfStaticColliderAndNothingThatMayMove) {
  const Vec3 middle(0, 0.9F, 0);
  for (const std::string_view shape : {"sphere", "capsule", "cylinder"}) {
    EXPECT_FALSE(passes(text(R"("Collider": {{"shape": "{}", "height": 1.8}})", shape), middle))
        << shape;
  }
  EXPECT_FALSE(passes(R"("Collider": {}, "RigidBody": {"kind": "static"})", middle));
  EXPECT_FALSE(passes(R"("Collider": {"layer": "glass"})", middle));
  EXPECT_TRUE(passes(R"("Collider": {"layer": "glass"})", middle, R"({"mask": ["!glass"]})"));
  EXPECT_TRUE(passes(R"("Collider": {"trigger": true})", middle));
  EXPECT_TRUE(passes(R"("Collider": {}, "RigidBody": {})", middle));
  EXPECT_TRUE(passes(R"("Collider": {}, "RigidBody": {"kind": "kinematic"})", middle));
}

TEST(NavBake, AModelsTrianglesAreGroundAndItsHullIsSolidAndAnEditOfItIsBaked) {
  Cooked project;
  const auto write_tent = [&](int half) {
    project.write("assets/tent.obj",
                  text("v -{0} 0 -{0}\nv -{0} 0 {0}\nv {0} 0 {0}\nv {0} 0 -{0}\nv 0 1 0\n"
                       "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n",
                       half));
  };
  write_tent(4);
  project.build(
      Blueprint().node("tent", {}, R"("Collider": {"shape": "mesh", "asset": "assets/tent.obj"})"));
  EXPECT_TRUE(near(Level(project).graph().nearest({2, 0.6F, 0}, 1)->at, {2, 0.5F, 0}, 0.05F));
  write_tent(8);
  project.must_cook();
  EXPECT_TRUE(near(Level(project).graph().nearest({6, 0.3F, 0}, 1)->at, {6, 0.25F, 0}, 0.05F));

  project.build(Blueprint().floor(30).box({0, 2, 0}, {10, 4, 10}));
  EXPECT_FALSE(Level(project).graph().nearest({0, 0, 0}, 3.9F)) << "there is no floor inside a box";
}

TEST(NavBake, MeshesForAgentsOfTwoSizesAreApartAndCanBeKeptWithinABox) {
  const Cooked project(
      Blueprint()
          .floor(20)
          .wall({-10, 0}, {-0.7F, 0})
          .wall({0.7F, 0}, {10, 0})
          .node("big", {}, R"("NavMesh": {"name": "ogre", "radius": 0.9, "size": [12, 0, 0]})"));
  Level level(project);
  EXPECT_TRUE(level.path({0, 0, 5}, {0, 0, -5}).complete);
  EXPECT_FALSE(level.path({0, 0, 5}, {0, 0, -5}, "ogre").complete);
  EXPECT_NEAR(level.path({0, 0, 5}, {9, 0, 5}, "ogre").points.back().at.x, 6 - 0.92, 0.3);
  EXPECT_TRUE(contains(error_of(level.nav().mesh("ogr")), "did you mean \"ogre\"?"));
}

TEST(NavBake, WhatCannotBeBakedIsRefusedWithTheNodesName) {
  const auto fault_of = [](const Blueprint& blueprint) {
    Cooked project;
    project.save(blueprint);
    EXPECT_EQ(project.cook().failed, 1);
    return project.said;
  };
  EXPECT_TRUE(contains(
      fault_of(Blueprint()),
      R"(assets/main.scene: node "mesh": NavMesh: there is nothing to walk on: the scene has no)"));
  EXPECT_TRUE(contains(fault_of(Blueprint().floor(0.7F)), "wide, level and clear enough"));
  EXPECT_TRUE(contains(fault_of(Blueprint().floor(9000)), "limit the mesh with `size`"));
  EXPECT_TRUE(
      contains(fault_of(Blueprint().box({9e4F, 0, 0}, Vec3(1e5))), "limit the mesh with `size`"));
  EXPECT_TRUE(
      contains(fault_of(Blueprint(R"({"cell_size": 1})").floor(9)), "cell_size must be from"));
  EXPECT_TRUE(contains(fault_of(Blueprint(R"({"step_height": 1})").floor(9)), "over twice a step"));
  EXPECT_TRUE(
      contains(fault_of(Blueprint(R"({"mask": ["glas"]})").floor(9)), "did you mean \"glass\""));
  EXPECT_TRUE(contains(fault_of(Blueprint().floor(9).node("twin", {}, R"("NavMesh": {})")),
                       R"(node "twin": NavMesh: the node "mesh" has one named "default" too)"));
}

TEST(NavBake, APatchThatIsCutShortIsRefused) {
  const Cooked project(Blueprint().floor(4));
  const ByteSpan whole = project.cooked("assets/main.scene#nav_1");
  EXPECT_TRUE(decode_patch(whole));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(decode_patch(whole.first(size)));
  }
}

TEST(NavStreaming, TilesComeAndGoWithTheirCellsAndAnAgentWalksOnAsTheyCome) {
  Blueprint blueprint = Blueprint().box({60, -0.5F, 8}, {128, 1, 12}).wall({60, 2}, {60, 11});
  blueprint.node("walker", {2, 0, 8}, R"("NavAgent": {"speed": 8}, "Observer": {})").top = streams;
  const Cooked project(blueprint);
  Level level(project);
  const Entity walker = level.node("walker");
  EXPECT_FALSE(level.graph().nearest({120, 0, 8}, 50));
  level.nav().send(walker, {120, 0, 8});
  level.step(400);
  EXPECT_FALSE(level.agent(walker).reachable);
  Level restored(project, 2, must(level.simulation.save()));
  const int ticks =
      level.step_until(1200, [&] { return level.agent(walker).status == NavStatus::Arrived; });
  EXPECT_TRUE(near(level.place_of(walker), {120, 0, 8}, 0.11F));
  EXPECT_FALSE(level.graph().nearest({2, 0, 8}, 50));
  restored.step(ticks);
  EXPECT_EQ(must(restored.simulation.state_hash()), must(level.simulation.state_hash()));
}

TEST(NavStreaming, AnAgentInACellWithNoMeshIsReportedByTheCook) {
  Blueprint blueprint = Blueprint().floor(10).node("stray", {90, 0, 0}, R"("NavAgent": {})");
  blueprint.top = streams;
  Cooked project;
  project.save(blueprint);
  project.cook();
  EXPECT_TRUE(contains(project.said, R"(node "stray": NavAgent: its cell has no navigation mesh)"));
}

}  // namespace
}  // namespace helio::testing
