#include "helio/core/durable.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"
#include "tests/core/every_kind.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

const ReferenceWriter naming{.uid = [](Entity node) { return std::to_string(node.index); },
                             .path = [](Guid /*asset*/) { return "a.png"; }};
const ReferenceReader finding{
    .entity = [](std::string_view uid) -> Result<Entity> {
      return Entity{static_cast<std::uint32_t>(std::stoul(std::string(uid))), 1};
    },
    .asset = [](Guid guid, std::string_view, std::string_view) -> Result<Guid> { return guid; }};

Bytes compact(const auto& object) {
  ByteWriter out;
  write_binary(object, out);
  return out.take();
}

Bytes durable(const EveryKind& object, const ReferenceWriter& references = {}) {
  ByteWriter out;
  write_durable(object, out, references);
  return out.take();
}

bool same_bits(const auto& left, const auto& right) {
  return std::ranges::equal(std::as_bytes(std::span(left)), std::as_bytes(std::span(right)));
}

bool same_figure(const Figure& left, const Figure& right) {
  if (left.index() != right.index()) {
    return false;
  }
  if (const auto* const leash = std::get_if<Leash>(&left)) {
    return leash->holder == std::get<Leash>(right).holder &&
           leash->knots == std::get<Leash>(right).knots;
  }
  return left.index() != 0 || std::get<Ball>(left).radius == std::get<Ball>(right).radius;
}

/// Member by member, with no help from reflection.
bool same_kinds(const EveryKind& a, const EveryKind& b) {
  const auto numbers = [](const EveryKind& of) {
    const Quat facing = of.facing.value_or(Quat());
    return std::array<double, 8>{of.single, of.wide,  of.flat.x, of.flat.y,
                                 facing.x,  facing.y, facing.z,  facing.w};
  };
  const auto rest = [](const EveryKind& of) {
    return std::tuple(of.small, of.large, of.words, of.facing.has_value(), of.friendly, of.picture,
                      of.anything, of.markers.size(), of.marked.has_value(), of.secret);
  };
  return same_bits(numbers(a), numbers(b)) && rest(a) == rest(b) && same_bits(a.path, b.path) &&
         same_bits(a.tints, b.tints) && same_bits(a.switches, b.switches) &&
         same_figure(a.figure, b.figure) &&
         std::ranges::equal(a.pairs | std::views::join, b.pairs | std::views::join, same_figure);
}

Result<EveryKind> kinds_from(std::string_view json) {
  return from_value<EveryKind>(HELIO_TRY(parse_json(json, {})), {}, finding);
}

TEST(Serialization, RandomValuesComeBackFromEveryFormBitForBit) {
  RandomKinds random(1);
  EveryKind reused;
  for (int round = 0; round < 300; ++round) {
    EveryKind value = random.next();
    const Bytes bytes = compact(value);
    ByteReader in(bytes);
    read_binary(type_of<EveryKind>(), &reused, in);
    ASSERT_TRUE(in.finished() && same_kinds(reused, value)) << round;

    for (const Bytes& lasting : {durable(value), durable(value, naming)}) {
      in = ByteReader(lasting);
      ASSERT_TRUE(same_kinds(must(read_durable<EveryKind>(in, finding)), value)) << round;
      ASSERT_TRUE(in.finished());
    }

    const std::string json = write_json(to_value(value, naming));
    value.secret = 0;
    ASSERT_TRUE(same_kinds(must(kinds_from(json)), value)) << json;
  }
}

TEST(Serialization, DamagedBytesAreRefusedOrGiveAValidValue) {
  RandomKinds kinds(2);
  Random random{3};
  const auto damaged = [&](Bytes bytes) {
    for (std::uint64_t left = 1 + random.below(3); left > 0; --left) {
      bytes[random.below(bytes.size())] = static_cast<std::byte>(random.next());
    }
    return bytes;
  };
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    const EveryKind value = kinds.next();
    Bytes bytes = damaged(compact(value));
    ByteReader in(bytes);
    for (const Switches& read : read_binary<EveryKind>(in).switches) {
      ASSERT_LE(std::bit_cast<std::uint8_t>(read.on), 1);
      ASSERT_LE(read.season, Season::Autumn);
    }
    refused += in.finished() ? 0 : 1;

    bytes = damaged(durable(value));
    in = ByteReader(bytes);
    refused += read_durable<EveryKind>(in) ? 0 : 1;
  }
  EXPECT_GT(refused, 500);
}

TEST(Serialization, EveryTruncationOfTheDurableFormIsNoticed) {
  const Bytes bytes = durable(RandomKinds(4).next());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ByteReader in({bytes.data(), size});
    EXPECT_TRUE(contains(error_of(read_durable<EveryKind>(in)), "damaged")) << size;
  }
  ByteReader in(bytes);
  EXPECT_TRUE(contains(error_of(read_durable<Ball>(in)), "EveryKind, not of a Ball"));
}

TEST(Serialization, AnEmptyStructTakesNoBytesAndACountOfThemIsStillBounded) {
  EXPECT_EQ(compact(Marker()), Bytes());
  ByteWriter out;
  out.write_count(std::uint64_t{1} << 40);
  ByteReader in(out.bytes());
  EXPECT_TRUE(read_binary<std::vector<Marker>>(in).empty());
  EXPECT_FALSE(in.ok());
}

TEST(Serialization, AVariantIsWrittenByTheNameOfWhatItHolds) {
  EXPECT_EQ(write_json(to_value(Figure(Ball{2})), JsonLayout::Compact), R"({"Ball":{"radius":2}})");
  EXPECT_EQ(must(kinds_from(R"({"figure": "Marker"})")).figure.index(), 2);
  for (const auto& [json, cause] : std::to_array<std::array<const char*, 2>>({
           {R"({"figure": {"Bal": {}}})", R"(figure: unknown value "Bal"; did you mean "Ball"?)"},
           {R"({"figure": {"Ball": {}, "Leash": {}}})", "one key, which is one of Ball, Leash"},
           {R"({"figure": {"Ball": {"radius": 6}}})", "figure.Ball.radius: 6 is above the maximum"},
           {R"({"pairs": [["Ball"]]})", "pairs[0]: expected an array of 2, not an array of 1"},
       })) {
    EXPECT_TRUE(contains(error_of(kinds_from(json)), cause));
  }
}

TEST(Serialization, ARangeHoldsInTheDurableFormToo) {
  const Bytes bytes = durable({.figure = Ball{-1}});
  ByteReader in(bytes);
  EXPECT_TRUE(contains(error_of(read_durable<EveryKind>(in)), "radius: -1 is below the minimum"));
}

TEST(Serialization, EntitiesAreVisitedAtAnyDepth) {
  EveryKind value{.friendly = {1, 1},
                  .anything = Value::Array{Entity{2, 1}},
                  .figure = Leash{{3, 1}},
                  .pairs = {{Ball(), Leash{{4, 1}}}}};
  std::vector<std::uint32_t> visited;
  visit_entities(type_of<EveryKind>(), &value,
                 [&](Entity& each) { visited.push_back(each.index); });
  EXPECT_EQ(visited, (std::vector<std::uint32_t>{1, 2, 3, 4}));
  EXPECT_FALSE((type_of<std::vector<std::variant<Ball, Marker>>>().may_hold_entities));
}

TEST(Serialization, TheFingerprintTellsAlternativesAndLengthsApart) {
  const std::set prints = {fingerprint(type_of<std::variant<Ball, Marker>>()),
                           fingerprint(type_of<std::variant<Ball, Leash>>()),
                           fingerprint(type_of<std::array<Marker, 2>>()),
                           fingerprint(type_of<std::array<Marker, 3>>())};
  EXPECT_EQ(prints.size(), 4);
}

TEST(Serialization, AFieldExplainsItsUnitAndRange) {
  EXPECT_EQ(type_of<Ball>().fields[0].explanation(), "How big. In m. From 0 to 5.");
}

}  // namespace
}  // namespace helio::testing
