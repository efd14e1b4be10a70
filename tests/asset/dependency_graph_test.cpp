#include "helio/asset/dependency_graph.hpp"

#include "helio/asset/cooked_file.hpp"
#include "helio/core/random.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

using Nodes = DependencyGraph::Nodes;

/// The fewest steps between each two nodes, by Floyd and Warshall's algorithm.
std::vector<Nodes> distances(const std::vector<Nodes>& needs, std::size_t never) {
  std::vector<Nodes> steps(needs.size(), Nodes(needs.size(), never));
  for (std::size_t from = 0; from < needs.size(); ++from) {
    for (const std::size_t to : needs[from]) {
      steps[from][to] = to != from ? 1 : never;
    }
  }
  for (std::size_t via = 0; via < needs.size(); ++via) {
    for (Nodes& from : steps) {
      for (std::size_t to = 0; to < needs.size(); ++to) {
        from[to] = std::min(from[to], from[via] + steps[via][to]);
      }
    }
  }
  return steps;
}

TEST(DependencyGraph, ItAgreesWithTheTableOfDistances) {
  constexpr std::size_t count = 12;
  constexpr std::size_t never = 1000;
  Random random{1};
  for (int round = 0; round < 200; ++round) {
    std::vector<Nodes> needs(count);
    for (std::size_t edges = random.below(24); edges > 0; --edges) {
      const std::size_t from = random.below(count);
      needs[from].push_back(random.below(count));
    }
    const DependencyGraph graph(needs);
    const std::vector<Nodes> steps = distances(needs, never);
    const Nodes order = graph.order();
    ASSERT_EQ(order.size(), count);
    Nodes lowest_in_rings;
    for (std::size_t one = 0; one < count; ++one) {
      const std::array start = {one};
      bool is_lowest = steps[one][one] < never;
      for (std::size_t other = 0; other < count; ++other) {
        const bool needed = one != other && steps[one][other] < never;
        const bool mutual = needed && steps[other][one] < never;
        EXPECT_EQ(std::ranges::contains(graph.all_needs(start), other), needed);
        EXPECT_EQ(std::ranges::contains(graph.all_users(std::array{other}), one), needed);
        EXPECT_EQ(graph.chain(start, other).size(), needed ? steps[one][other] + 1 : one == other);
        EXPECT_TRUE(!needed || mutual ||
                    std::ranges::find(order, other) < std::ranges::find(order, one));
        is_lowest = is_lowest && (!mutual || one < other);
      }
      if (is_lowest) {
        lowest_in_rings.push_back(one);
      }
    }
    Nodes firsts;
    for (const auto& [ring] : graph.cycles()) {
      firsts.push_back(ring[0]);
      EXPECT_EQ(ring.size(), steps[ring[0]][ring[0]]);
      for (std::size_t link = 0; link < ring.size(); ++link) {
        EXPECT_EQ(steps[ring[link]][ring[(link + 1) % ring.size()]], 1);
      }
    }
    EXPECT_EQ(firsts, lowest_in_rings);
  }
}

TEST(DependencyGraph, WhereThereIsAChoiceTheLowestGoesFirst) {
  EXPECT_EQ(DependencyGraph({{4, 2}, {}, {3}, {2}, {}}).order(), (Nodes{1, 2, 3, 4, 0}));
}

TEST(DependencyGraph, ALongChainNeedsNoDeepStack) {
  std::vector<Nodes> needs(100'000);
  for (std::size_t node = 0; node < needs.size(); ++node) {
    needs[node] = {(node + 1) % needs.size()};
  }
  EXPECT_EQ(DependencyGraph(needs).cycles().at(0).nodes.size(), needs.size());
}

TEST(CookedFile, ItNamesItsTypeAndAnyFlippedBitOrCutIsNoticed) {
  const Bytes file = wrap_cooked({"note", as_bytes("some data")});
  EXPECT_EQ(must(unwrap_cooked(file)).type, "note");
  EXPECT_EQ(as_text(must(unwrap_cooked(file)).data), "some data");
  for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
    Bytes flipped = file;
    flipped[bit / 8] ^= std::byte{1} << bit % 8;
    EXPECT_FALSE(unwrap_cooked(flipped)) << bit;
    EXPECT_FALSE(unwrap_cooked(ByteSpan(file).first(bit / 8))) << bit;
  }
}

}  // namespace
}  // namespace helio::testing
