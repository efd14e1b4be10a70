#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/core/registry.hpp"
#include "helio/core/serialize.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

enum class Mood : std::uint8_t { Calm, Angry };

struct Monster {
  bool awake = false;
  float health = 100;
  Mood mood = Mood::Calm;
  Color tint;
  std::string title;
  std::vector<Vec3> path;
  std::optional<Quat> facing;
  std::int32_t secret = 7;
};

void describe(Description<Mood>& type) {
  type.choices({"calm", "angry"});
}

void describe(Description<Monster>& type) {
  type.field("awake", &Monster::awake)
      .field("health", &Monster::health, {}, {.min = 0})
      .field("mood", &Monster::mood)
      .field("tint", &Monster::tint)
      .field("title", &Monster::title)
      .field("path", &Monster::path)
      .field("facing", &Monster::facing)
      .field("secret", &Monster::secret, {}, {.hidden = true});
}

Result<Monster> read(std::string_view json) {
  return in_file("m.json", from_value<Monster>(HELIO_TRY(parse_json(json, "m.json")), "Monster"));
}

Bytes binary(const Monster& monster) {
  ByteWriter out;
  write_binary(monster, out);
  return out.take();
}

TEST(Reflection, ReadsWhatIsGivenAndKeepsTheDefaultsOfTheRest) {
  const Monster monster = must(
      read(R"({"mood": "angry", "tint": "#ff8000", "path": [[1, 2, 3]], "facing": [0, 2, 0, 0]})"));
  EXPECT_EQ(monster.health, 100);
  EXPECT_EQ(monster.mood, Mood::Angry);
  EXPECT_NEAR(monster.tint.g, std::pow((128 / 255.0 + 0.055) / 1.055, 2.4), 1e-6);
  EXPECT_EQ(monster.path, std::vector{Vec3(1, 2, 3)});
  EXPECT_EQ(monster.facing, quat_xyzw(0, 1, 0, 0));
}

TEST(Reflection, AnErrorGivesThePlaceThePathAndTheCause) {
  for (const auto& [json, place, cause] : std::to_array<std::array<const char*, 3>>({
           {"{\n  \"helth\": 1}", "m.json:2:3", "did you mean \"health\""},
           {R"({"modo": 1})", "m.json:1:2", "did you mean \"mood\""},
           {" \n", "m.json", "empty"},
           {R"({"health": -1})", "m.json:1:12", "Monster.health"},
           {R"({"health": 1e60})", "m.json:1:12", "Monster.health"},
           {R"({"mood": "angy"})", "m.json:1:10", "did you mean \"angry\""},
           {R"({"path": [[1, 2]]})", "m.json:1:11", "Monster.path[0]"},
           {R"({"facing": [0, 0, 0, 0]})", "m.json:1:12", "Monster.facing"},
           {R"({"secret": 1})", "m.json:1:2", "secret"},
           {R"({"awake": 1, "awake": 2})", "m.json:1:14", "awake"},
           {"{\"awake\": true,\n}", "m.json:2:1", "comma"},
       })) {
    EXPECT_TRUE(contains(error_of(read(json)), place));
    EXPECT_TRUE(contains(error_of(read(json)), cause));
  }
}

TEST(Reflection, JsonAndBinaryFormsReadBackTheSame) {
  const Monster monster{true, 0.1F, Mood::Angry, {1, 0.3F, 0, 0.5F}, "微\"光\n", {{1, 1e-20F, 3}}};
  const Bytes bytes = binary(monster);
  EXPECT_EQ(binary(must(read(write_json(to_value(monster))))), bytes);
  ByteReader in(bytes);
  EXPECT_EQ(read_binary<Monster>(in).title, monster.title);
  EXPECT_TRUE(in.finished());
  EXPECT_TRUE(contains(write_json(to_value(monster)), "\"health\": 0.1,"));
}

TEST(Reflection, EveryTruncationOfTheBinaryFormIsNoticed) {
  const Bytes bytes = binary({.title = "ogre", .path = {{1, 2, 3}}});
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ByteReader in({bytes.data(), size});
    read_binary<Monster>(in);
    EXPECT_FALSE(in.ok()) << size;
  }
}

TEST(Reflection, PaddingNeverReachesTheBinaryForm) {
  const auto over = [](int filler) {
    alignas(Monster) std::array<std::byte, sizeof(Monster)> memory{};
    std::memset(memory.data(), filler, memory.size());
    Monster* const monster = new (memory.data()) Monster;
    const Bytes bytes = binary(*monster);
    monster->~Monster();
    return bytes;
  };
  EXPECT_EQ(over(0), over(0xab));
}

TEST(Reflection, ATypesIdIsTheFnv1aHashOfItsName) {
  EXPECT_EQ(hash_name("foobar"), 0x85944171f73967e8U);  // From the FNV test suite.
  EXPECT_EQ(type_of<Monster>().id, hash_name("Monster"));
}

TEST(Registry, CallsAFunctionByItsDescriptionAndPassesOnItsFailure) {
  Registry registry;
  registry.function("maths", "half", "", {"number"}, [](std::int32_t number) -> Result<float> {
    return number < 0 ? fail("negative") : Result<float>(static_cast<float>(number) / 2);
  });
  const Function& half = registry.functions().front();
  std::int32_t argument = 5;
  float result = 0;
  const std::array<void*, 1> arguments = {&argument};
  must(half.invoke(arguments, &result));
  EXPECT_EQ(result, 2.5F);
  EXPECT_EQ(half.parameters.front().type->kind, Kind::Int32);
  argument = -1;
  EXPECT_EQ(error_of(half.invoke(arguments, &result)), "negative");
}

TEST(Json, AByteOrderMarkAndCarriageReturnsChangeNothing) {
  EXPECT_EQ(must(parse_json("\xef\xbb\xbf{\r\n\"a\": [1, 2.5]\r\n}\r\n", "")),
            must(parse_json(R"({"a":[1,2.5]})", "")));
}

TEST(Json, ANumberThatIsNotFiniteIsNamedWithItsPath) {
  for (const std::string_view word : {"NaN", "nan", "-Infinity", "inf", "1e999", "-1E+999"}) {
    EXPECT_EQ(error_of(parse_json(text(R"({{"a": [0, {{"b": [1, {}]}}]}})", word), "f")),
              text("f:1:21: a[1].b[1]: {} is not a finite number", word));
  }
}

TEST(Json, AStreamTakesTheElementsOfItsArrayAndNoOthers) {
  Value::Array taken;
  const JsonStream stream{"list", "item", "id", [&](Value& element) {
                            taken.push_back(element);
                            return Status();
                          }};
  const Value rest =
      must(parse_json(R"({"a": [1], "list": [2, {"list": [3]}], "b": [4]})", "", stream));
  EXPECT_EQ(write_json(rest, JsonLayout::Compact), R"({"a":[1],"list":[],"b":[4]})");
  EXPECT_EQ(write_json(taken, JsonLayout::Compact), R"([2,{"list":[3]}])");
  EXPECT_EQ(
      error_of(parse_json(R"({"list": [{"a": {"id": "no"}, "b": NaN, "c": "id", "id": "yes"}]})",
                          "f", stream)),
      R"(f:1:36: item "yes": b: NaN is not a finite number)");
}

TEST(Text, AMisspellingIsAtMostTwoSlipsAway) {
  for (const std::string_view typed :
       {"Position", "positoin", "postion", "possitionn", "opsitino"}) {
    EXPECT_TRUE(is_misspelling(typed, "position")) << typed;
  }
  for (const std::string_view typed : {"rotation_", "posit", "opistino", ""}) {
    EXPECT_FALSE(is_misspelling(typed, "position")) << typed;
  }
  EXPECT_EQ(suggest("node12x", std::to_array<std::string_view>({"node13", "node12"})),
            R"(; did you mean "node12"?)");
}

TEST(Json, NestingPastTheLimitIsRefused) {
  EXPECT_TRUE(contains(error_of(parse_json(std::string(1'000'000, '['), "deep.json")), "128"));
}

}  // namespace
}  // namespace helio::testing
