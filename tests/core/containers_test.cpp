#include "helio/core/graph.hpp"
#include "helio/core/handle.hpp"
#include "helio/core/random.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

using Numbers = SlotMap<struct NumberTag, int>;

TEST(Handles, AStaleHandleNeverFindsWhatTookItsSlot) {
  Numbers numbers;
  const auto first = numbers.insert(1);
  numbers.erase(first);
  const auto second = numbers.insert(2);
  EXPECT_EQ(second.index, first.index);
  EXPECT_EQ(numbers.find(first), nullptr);
  EXPECT_FALSE(numbers.erase(first));
  EXPECT_FALSE(numbers.contains({}));
  EXPECT_EQ(numbers[second], 2);
}

TEST(Handles, ARestoredMapHandsOutWhatTheSavedOneWould) {
  Numbers saved;
  const std::array handles = {saved.insert(0), saved.insert(0), saved.insert(0)};
  saved.erase(handles[2]);
  saved.erase(handles[0]);
  ByteWriter out;
  saved.save_handles(out);
  ByteReader in(out.bytes());
  Numbers restored;
  restored.restore_handles(in);
  for (int round = 0; round < 4; ++round) {
    EXPECT_EQ(restored.insert(0), saved.insert(0));
  }
}

TEST(Handles, ASlotWhoseGenerationWrapsIsNeverUsedAgain) {
  ByteWriter out;
  out.write_count(1);
  out.write<std::uint32_t>(0xffffffff);
  out.write_count(0);
  ByteReader in(out.bytes());
  Numbers numbers;
  numbers.restore_handles(in);
  ASSERT_TRUE(numbers.erase({0, 0xffffffff}));
  EXPECT_EQ(numbers.insert(1).index, 1U);
  EXPECT_FALSE(numbers.contains({0, 1}) || numbers.contains({0, 0xffffffff}));
}

TEST(Graph, TheOrderKeepsEveryEdge) {
  Random random{4};
  constexpr std::size_t count = 40;
  std::vector<Edge> edges;
  for (int edge = 0; edge < 100; ++edge) {
    const std::size_t early = random.below(count - 1);
    const std::size_t late = early + 1 + random.below(count - 1 - early);
    edges.push_back({early * 7 % count, late * 7 % count});
  }
  const std::vector<std::size_t> order = topological_order(count, edges).value();
  ASSERT_EQ(order.size(), count);
  for (const Edge edge : edges) {
    EXPECT_LT(std::ranges::find(order, edge.before), std::ranges::find(order, edge.after));
  }
}

TEST(Graph, ACycleIsNamedWithoutTheNodesThatOnlyWaitForIt) {
  const std::array<Edge, 4> edges = {{{1, 2}, {2, 3}, {3, 1}, {3, 0}}};
  std::vector<std::size_t> cycle = topological_order(4, edges).error().nodes;
  std::ranges::sort(cycle);
  EXPECT_EQ(cycle, (std::vector<std::size_t>{1, 2, 3}));
}

}  // namespace
}  // namespace helio::testing
