#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

/// Version 1 had `r` for `radius`.
struct Disc {
  float radius = 1;
};

struct Square {
  float side = 1;
  Entity corner;
};

/// Version 1 had `low` and `high` for `span`, and a `power` of 1 unless it was given.
struct Zone {
  Vec2 span{0, 1};
  float power = 2;
  std::variant<Disc, Square> outline;
};

void describe(Description<Disc>& type) {
  type.version(2)
      .migrate(1, [](Migration& old) { old.rename("r", "radius"); })
      .field("radius", &Disc::radius);
}

void describe(Description<Square>& type) {
  type.field("side", &Square::side).field("corner", &Square::corner);
}

void describe(Description<Zone>& type) {
  type.version(2)
      .migrate(1,
               [](Migration& old) -> Status {
                 if (old.has("low") || old.has("high")) {
                   Value low = HELIO_TRY(old.take("low", 0));
                   old.fields().set("span", Value::Array{low, HELIO_TRY(old.take("high", 1))});
                 }
                 old.keep_default("power", 1);
                 return {};
               })
      .field("span", &Zone::span)
      .field("power", &Zone::power)
      .field("outline", &Zone::outline);
}

struct SceneVersions : ::testing::Test, TestProject {
  SceneVersions() { registry.component<Zone>(); }

  static std::string stating(std::string_view versions, std::string_view nodes) {
    return text(R"({{"format": "helio.scene", "version": 1, "nodes": [{}], "versions": {}}})",
                nodes, versions);
  }

  static std::string zone(std::string_view fields) {
    return text(R"({{"uid": "zone", "components": {{"Zone": {}}}}})", fields);
  }

  static std::string overriding(std::string_view changes) {
    return text(R"({{"uid": "a", "prefab": "assets/zone.scene", "overrides": {{"zone": {}}}}})",
                changes);
  }

  Zone cook_zone(std::string_view file) {
    write("assets/a.scene", file);
    must_cook();
    return component_of<Zone>(scene("assets/a.scene").back());
  }
};

TEST_F(SceneVersions, ASceneThatStatesNoneIsMigratedFromTheFirst) {
  const Zone read = cook_zone(scene_file(zone(R"({"high": 5, "outline": {"Disc": {"r": 3}}})")));
  EXPECT_EQ(read.span, Vec2(0, 5));
  EXPECT_EQ(read.power, 1);
  EXPECT_EQ(std::get<Disc>(read.outline).radius, 3);
}

TEST_F(SceneVersions, AVersionIsStatedForTheFileOrForOneComponent) {
  EXPECT_EQ(cook_zone(stating(R"({"Zone": 2, "Disc": 2})", zone("{}"))).power, 2);
  EXPECT_EQ(cook_zone(scene_file(zone(R"({"$version": 2})"))).power, 2);
  EXPECT_EQ(cook_zone(stating(R"({"Zone": 2})", zone(R"({"$version": 1})"))).power, 1);
}

TEST_F(SceneVersions, OldOverridesChangeANewPrefab) {
  write("assets/zone.scene", stating(R"({"Zone": 2})", zone(R"({"power": 7})")));
  const Zone read = cook_zone(
      scene_file(overriding(R"({"Zone.low": 3, "Zone.high": 4, "Zone.outline.Disc.r": 5})")));
  EXPECT_EQ(read.span, Vec2(3, 4));
  EXPECT_EQ(read.power, 7);
  EXPECT_EQ(std::get<Disc>(read.outline).radius, 5);
  EXPECT_TRUE(contains(
      fault_of("assets/a.scene", scene_file(overriding(R"({"Zone.low": 3})"))),
      R"(node "a": override of "zone": Zone: from version 1 of Zone to 2: this override must give "high" as well)"));
}

TEST_F(SceneVersions, NewOverridesChangeAnOldPrefab) {
  write_scene("assets/zone.scene",
              zone(R"({"outline": {"Square": {"corner": {"node": "zone"}}}})"));
  const Zone read = cook_zone(stating(
      R"({"Zone": 2})", overriding(R"({"Zone.span": [3, 4], "Zone.outline.Square.side": 5})")));
  EXPECT_EQ(read.span, Vec2(3, 4));
  EXPECT_EQ(read.power, 1);
  EXPECT_EQ(std::get<Square>(read.outline).side, 5);
  EXPECT_EQ(std::get<Square>(read.outline).corner, cooked_reference(1));
}

TEST_F(SceneVersions, ALaterVersionOfAComponentIsRefusedNamingBoth) {
  for (const std::string& file :
       {stating(R"({"Zone": 3})", ""), scene_file(zone(R"({"$version": 3})"))}) {
    EXPECT_TRUE(contains(fault_of("assets/a.scene", file),
                         "version 3 of Zone, and this build reads up to version 2"));
  }
  EXPECT_TRUE(contains(fault_of("assets/a.scene", stating(R"({"Dsic": 2})", "")),
                       R"(did you mean "Disc"?)"));
}

TEST_F(SceneVersions, ALaterVersionOfEachKindOfFileIsRefusedNamingBoth) {
  const auto later = [](std::string_view format) {
    return text(R"({{"nodes": [{{"new": 1}}], "format": "{}", "version": 7}})", format);
  };
  write_scene("assets/b.scene", "");
  for (const auto& [path, format] : {std::pair("assets/a.scene", "helio.scene"),
                                     {"assets/input.json", "helio.input"},
                                     {"assets/b.scene.meta", "helio.meta"}}) {
    write(path, later(format));
    cook();
    EXPECT_TRUE(
        contains(said, text("version 7 of {}, and this helio reads up to version 1", format)));
  }
  write("helio.json", later("helio.project"));
  KeptLog kept;
  JobPool jobs(1);
  EXPECT_TRUE(contains(error_of(cook_project(path(), registry, jobs, kept.log)),
                       "version 7 of helio.project, and this helio reads up to version 1"));
}

}  // namespace
}  // namespace helio::testing
