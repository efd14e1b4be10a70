#include "helio/core/durable.hpp"
#include "helio/core/json.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

// The same two types, as the first release of a game has them and as a later one does.
namespace early {

struct Hinge {
  float degrees = 90;
};

struct Gate {
  float width = 1;
  float height = 2;
  std::int32_t hp = 10;
  std::vector<Hinge> hinges;
};

void describe(Description<Hinge>& type) {
  type.field("degrees", &Hinge::degrees);
}

void describe(Description<Gate>& type) {
  type.field("width", &Gate::width)
      .field("height", &Gate::height)
      .field("hp", &Gate::hp)
      .field("hinges", &Gate::hinges);
}

}  // namespace early

struct Hinge {
  float turns = 0.25F;
};

struct Gate {
  Vec2 size{1, 2};
  std::int32_t health = 50;
  std::vector<Hinge> hinges;
};

void describe(Description<Hinge>& type) {
  type.version(2)
      .migrate(1,
               [](Migration& old) -> Status {
                 if (const std::optional<Value> degrees = old.fields().take("degrees")) {
                   old.fields().set("turns", HELIO_TRY(from_value<double>(*degrees)) / 360);
                 }
                 return {};
               })
      .field("turns", &Hinge::turns);
}

Status merge_into_size(Migration& old) {
  if (old.has("width") || old.has("height")) {
    Value width = HELIO_TRY(old.take("width", 1));
    old.fields().set("size", Value::Array{std::move(width), HELIO_TRY(old.take("height", 2))});
  }
  old.rename("hp", "health");
  return {};
}

void describe(Description<Gate>& type) {
  type.version(3)
      .migrate(2, [](Migration& old) { old.keep_default("health", 10); })
      .migrate(1, [](Migration& old) { return merge_into_size(old); })
      .field("size", &Gate::size)
      .field("health", &Gate::health)
      .field("hinges", &Gate::hinges);
}

struct Gapped {};

void describe(Description<Gapped>& type) {
  type.version(4).migrate(1, [](Migration&) {}).migrate(3, [](Migration&) {});
}

Result<Gate> gate_from(std::string_view json, const ReadOptions& options = {}, Gate gate = {}) {
  HELIO_TRY(
      from_value(type_of<Gate>(), &gate, HELIO_TRY(parse_json(json, {})), "Gate", {}, options));
  return gate;
}

TEST(Migration, DataThatStatesNoVersionGoesThroughEveryStep) {
  const Gate gate = must(gate_from(R"({"width": 4, "hp": 7, "hinges": [{"degrees": 180}]})"));
  EXPECT_EQ(gate.size, Vec2(4, 2));
  EXPECT_EQ(gate.health, 7);
  EXPECT_EQ(gate.hinges.at(0).turns, 0.5F);
}

TEST(Migration, StartsAtTheVersionThatTheObjectStatesOrElseTheFile) {
  const TypeVersions file = {{&type_of<Gate>(), 3}};
  EXPECT_EQ(must(gate_from(R"({"$version": 2})")).health, 10);
  EXPECT_EQ(must(gate_from(R"({"$version": 3})")).health, 50);
  EXPECT_EQ(must(gate_from("{}", {&file})).health, 50);
  EXPECT_EQ(must(gate_from(R"({"$version": 2})", {&file})).health, 10);
}

TEST(Migration, WhatIsWrittenCarriesVersionsAboveOne) {
  EXPECT_EQ(write_json(to_value(Gate{.hinges = {{}}}), JsonLayout::Compact),
            R"({"$version":3,"size":[1,2],"health":50,"hinges":[{"$version":2,"turns":0.25}]})");
  EXPECT_EQ(write_json(to_value(early::Hinge()), JsonLayout::Compact), R"({"degrees":90})");
}

TEST(Migration, TheDurableFormIsMigratedAndALaterOneRefused) {
  ByteWriter out;
  write_durable(early::Gate{3, 4, 5, {{720}}}, out);
  ByteReader in(out.bytes());
  const Gate gate = must(read_durable<Gate>(in));
  EXPECT_EQ(gate.size, Vec2(3, 4));
  EXPECT_EQ(gate.health, 5);
  EXPECT_EQ(gate.hinges.at(0).turns, 2);

  out.clear();
  write_durable(gate, out);
  in = ByteReader(out.bytes());
  EXPECT_EQ(error_of(read_durable<early::Gate>(in)),
            "Gate: this is version 3 of Gate, and this build reads up to version 1");
}

TEST(Migration, AnOverrideLeavesAloneWhatItDoesNotGive) {
  const Gate gate =
      must(gate_from(R"({"width": 5, "height": 6})", {.partial = true}, {.health = 99}));
  EXPECT_EQ(gate.size, Vec2(5, 6));
  EXPECT_EQ(gate.health, 99);
  EXPECT_TRUE(contains(error_of(gate_from(R"({"width": 5})", {.partial = true})),
                       R"(from version 1 of Gate to 2: this override must give "height" as well)"));
}

TEST(Migration, AnErrorSaysWhichVersionWasRead) {
  for (
      const auto& [json, cause] : std::to_array<std::array<const char*, 2>>({
          {R"({"$version": 4})",
           "1:14: Gate: this is version 4 of Gate, and this build reads up to version 3"},
          {R"({"$version": "2"})", "1:14: Gate: a version is a whole number from 1"},
          {R"({"hp": 1, "health": 2})", R"(1:2: Gate: unknown field "hp")"},
          {R"({"hp": "x"})",
           R"(1:8: Gate.health: expected a whole number of 32 bits, not the string "x" (read as version 1)"},
          {R"({"hinges": [{"degrees": []}]})",
           "Gate.hinges[0]: from version 1 of Hinge to 2: expected a number"},
      })) {
    EXPECT_TRUE(contains(error_of(gate_from(json)), cause));
  }
}

TEST(Migration, AGapInTheChainIsCaughtWhenTheTypeIsBuilt) {
  EXPECT_DEATH(type_of<Gapped>(), "Gapped is version 4, and has no migration from version 2");
}

}  // namespace
}  // namespace helio::testing
