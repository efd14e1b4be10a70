// Planning a frame graph, with no device.
#include "helio/gpu/frame_plan.hpp"

#include "helio/core/random.hpp"
#include "tests/support/support.hpp"

namespace helio::gpu {
namespace {

using enum Access;
using testing::must;

constexpr ImageShape small{{8, 8}, VK_FORMAT_R8G8B8A8_UNORM};
constexpr VkDeviceSize alignment = 64;

Result<FramePlan> plan(const FrameGraph& graph) {
  return plan_frame(graph, [](const ResourceInfo& info, VkFlags /*usage*/) {
    const Extent size = info.shape.size;
    return VkMemoryRequirements{info.bytes + VkDeviceSize{4} * size.width * size.height, alignment,
                                1};
  });
}

std::string order_of(const FrameGraph& graph) {
  std::vector<std::string_view> names;
  for (const Step& step : must(plan(graph)).steps) {
    names.push_back(graph.passes()[step.pass].name);
  }
  return join(names, " ");
}

Resource add_screen(FrameGraph& graph) {
  return graph.import_image("screen", small, nullptr, nullptr);
}

TEST(FramePlan, ItsDrawingHasLifetimesBytesAndCulledPassesAndKeepsNamesAsText) {
  FrameGraph graph;
  const Resource first = graph.add_image("<first>", small);
  const Resource second = graph.add_image("second", small);
  const Resource third = graph.add_image("third", small);
  graph.add_pass({"a \"&\" b", {{first, ColorTarget}}});
  graph.add_pass({"c", {{first, GraphicsRead}, {second, ColorTarget}}});
  graph.add_pass({"d", {{second, GraphicsRead}, {third, ColorTarget}}});
  graph.add_pass({"e", {{third, GraphicsRead}, {add_screen(graph), ColorTarget}}});
  graph.add_pass({"idle", {{graph.add_image("unread", small), ColorTarget}}});
  const std::string dot = to_dot(graph, must(plan(graph)));
  for (
      const std::string_view part :
      {"take 512 bytes, and would take 768 unaliased: 33.3% is saved", "idle <i>culled</i>",
       "a &#34;&#38;&#34; b", "p0 -> p1 [label=< &#60;first&#62;<br/>>]",
       R"(<td bgcolor="#f2f2f2"></td><td bgcolor="#5b9bd5"></td><td bgcolor="#5b9bd5"></td><td bgcolor="#f2f2f2"></td></tr>)"}) {
    EXPECT_TRUE(testing::contains(dot, part));
  }
}

TEST(FramePlan, TheOrderOfDeclarationDoesNotMatter) {
  std::array<std::size_t, 5> order = {0, 1, 2, 3, 4};
  do {
    FrameGraph graph;
    const Resource color = graph.add_image("color", small);
    const Resource copy = graph.add_image("copy", small);
    const Resource screen = add_screen(graph);
    const std::array<Pass, 5> passes = {{
        {"walls", {{color, ColorTarget}}},
        {"copy", {{color, CopyFrom}, {copy, CopyTo}}},
        {"glass", {{color.next(), ColorTarget}}},  // It overwrites what "copy" reads.
        {"final", {{color.next(), GraphicsRead}, {copy, GraphicsRead}, {screen, ColorTarget}}},
        {"present", {{screen, Present}}},
    }};
    for (const std::size_t index : order) {
      graph.add_pass(passes[index]);
    }
    ASSERT_EQ(order_of(graph), "walls copy glass final present");
  } while (std::ranges::next_permutation(order).found);
}

TEST(FramePlan, PassesThatNothingNeedsAreDroppedWithTheirMemory) {
  FrameGraph graph;
  const Resource color = graph.add_image("color", small);
  const Resource blur = graph.add_image("blur", small);
  const Resource halo = graph.add_image("halo", small);
  graph.add_pass({"walls", {{color, ColorTarget}}});
  graph.add_pass({"blur", {{color, GraphicsRead}, {blur, ColorTarget}}});
  graph.add_pass({"halo", {{blur, GraphicsRead}, {halo, ColorTarget}}});
  graph.add_pass({"glass", {{color.next(), ColorTarget}}});
  graph.add_pass({"final", {{color.next(), GraphicsRead}, {add_screen(graph), ColorTarget}}});
  EXPECT_EQ(order_of(graph), "walls glass final");
  EXPECT_EQ(must(plan(graph)).transients.size(), 1);
}

TEST(FramePlan, BarriersStandBetweenHazardsAndNotBetweenReads) {
  FrameGraph graph;
  const Resource image = graph.add_image("image", small);
  const auto output = [&] { return Use{graph.import_buffer("out", nullptr), ComputeWrite}; };
  graph.add_pass({"draw", {{image, ColorTarget}}});
  graph.add_pass({"read", {{image, ComputeRead}, output()}});
  graph.add_pass({"read again", {{image, ComputeRead}, output()}});
  graph.add_pass({"overwrite", {{image.next(), CopyTo}, output()}});
  const std::vector<Step> steps = must(plan(graph)).steps;

  EXPECT_EQ(steps[0].barriers[0].from_layout, VK_IMAGE_LAYOUT_UNDEFINED);
  const Barrier& read = steps[1].barriers[0];
  EXPECT_EQ(read.from_stages, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT);
  EXPECT_EQ(read.from_access, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT);
  EXPECT_EQ(read.to_stages, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
  EXPECT_EQ(read.to_layout, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
  EXPECT_EQ(std::ranges::count(steps[2].barriers, image.index, &Barrier::resource), 0);
  const Barrier& write = steps[3].barriers[0];
  EXPECT_EQ(write.from_stages, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
  EXPECT_EQ(write.from_layout, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
  EXPECT_EQ(write.to_layout, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
}

TEST(FramePlan, AChainOfFiltersNeedsMemoryForTwo) {
  FrameGraph graph;
  Resource last = graph.add_image("first", small);
  graph.add_pass({"draw", {{last, ColorTarget}}});
  for (int filter = 0; filter < 10; ++filter) {
    const Resource next = filter < 9 ? graph.add_image("next", small) : add_screen(graph);
    graph.add_pass({"filter", {{std::exchange(last, next), GraphicsRead}, {next, ColorTarget}}});
  }
  const std::vector<HeapPlan> heaps = must(plan(graph)).heaps;
  ASSERT_EQ(heaps.size(), 1);
  EXPECT_EQ(heaps[0].needs.size, 2 * 8 * 8 * 4);
}

TEST(FramePlan, ResourcesInUseTogetherNeverShareMemory) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random{seed};
    FrameGraph graph;
    std::vector<Resource> buffers = {graph.import_buffer("in", nullptr)};
    std::vector<std::pair<int, int>> lives(1);  // The first and last pass, by buffer.
    for (int pass = 0; pass < 20; ++pass) {
      const std::size_t source = random.below(buffers.size());
      lives[source].second = pass;
      lives.emplace_back(pass, pass);
      buffers.push_back(graph.add_buffer("buffer", 1 + random.below(1000)));
      graph.add_pass({"pass",
                      {{buffers[source], ComputeRead},
                       {buffers.back(), ComputeWrite},
                       {graph.import_buffer("out", nullptr), CopyTo}}});
    }
    const FramePlan planned = must(plan(graph));
    ASSERT_EQ(planned.transients.size(), 20);
    for (std::size_t one = 0; one < 20; ++one) {
      const Transient& own = planned.transients[one];
      EXPECT_EQ(own.offset % alignment, 0);
      EXPECT_LE(own.offset + own.size, planned.heaps[own.heap].needs.size);
      for (std::size_t other = 0; other < one; ++other) {
        const Transient& older = planned.transients[other];
        EXPECT_TRUE(lives[1 + other].second < lives[1 + one].first ||
                    older.offset + older.size <= own.offset ||
                    own.offset + own.size <= older.offset)
            << "seed " << seed;
      }
    }
  }
}

TEST(FramePlan, ABrokenPreconditionNamesThePass) {
  FrameGraph base;
  const Resource a = base.add_image("a", small);
  const Resource b = base.add_image("b", small);
  const Resource wide = base.add_image("wide", {{16, 8}, VK_FORMAT_D32_SFLOAT});
  const auto error_with = [&](std::vector<Use> one, std::vector<Use> two = {}) {
    FrameGraph graph = base;
    graph.add_pass({"one", std::move(one)});
    graph.add_pass({"two", std::move(two)});
    return testing::error_of(plan(graph));
  };
  EXPECT_EQ(error_with({{a, GraphicsRead}}),
            R"(pass "one" needs version 0 of "a", which no pass writes)");
  EXPECT_EQ(error_with({{a, CopyTo}}, {{a.next().next(), CopyTo}}),
            R"(pass "two" needs version 1 of "a", which no pass writes)");
  EXPECT_EQ(error_with({{a, CopyTo}}, {{a, ColorTarget}}),
            R"(passes "one" and "two" both write version 0 of "a")");
  EXPECT_EQ(error_with({{a, CopyTo}, {b, CopyFrom}}, {{b, CopyTo}, {a, CopyFrom}}),
            "passes need each other: one -> two -> one");
  EXPECT_EQ(error_with({{a, CopyFrom}, {a.next(), CopyTo}}), R"(pass "one" uses "a" twice)");
  EXPECT_EQ(error_with({{a, Indirect}}),
            R"(pass "one" uses "a" in a way that does not fit its kind)");
  EXPECT_EQ(error_with({{Resource(), CopyTo}}),
            R"(pass "one" uses a resource that is not in the graph)");
  EXPECT_EQ(error_with({{a, ColorTarget}, {wide, DepthTarget}}),
            R"(pass "one" draws to "a" and "wide", which differ in size)");
}

}  // namespace
}  // namespace helio::gpu
