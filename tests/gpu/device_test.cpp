// Frame graphs and uploads on a real device, under the validation layer.
#include "helio/core/random.hpp"
#include "helio/gpu/graph_runner.hpp"
#include "helio/gpu/readback.hpp"
#include "helio/gpu/resident_buffer.hpp"
#include "tests/support/support.hpp"

namespace helio::gpu {
namespace {

using enum Access;
using testing::must;
using Words = std::vector<std::uint32_t>;

std::unique_ptr<Device> open_device(Log& log) {
  add_bundled_drivers();
  return must(Device::create(log, {.validate = true}));
}

struct Rig : testing::KeptLog {
  /// Runs the graph in the frame that has begun, and gives what `source` then holds.
  Words finish(FrameGraph& graph, Resource source) {
    const Buffer copy = must(read_back(*device, graph, source));
    must(runner.run(graph, frame));
    must(device->wait(must(frame.submit())));
    Words words(copy.size / 4);
    std::memcpy(words.data(), copy.mapped, copy.size);
    return words;
  }

  std::unique_ptr<Device> device = open_device(log);
  FrameRing frame = must(FrameRing::create(*device));
  GraphRunner runner;
};

Pass fill(Resource buffer, std::uint32_t value) {
  return {"fill", {{buffer, CopyTo}}, [=](Commands& commands) {
            vkCmdFillBuffer(commands.handle(), commands.buffer(buffer), 0, VK_WHOLE_SIZE, value);
          }};
}

/// The regions are in words.
Pass copy(Resource from, Resource to, VkBufferCopy words) {
  return {"copy", {{from, CopyFrom}, {to, CopyTo}}, [=](Commands& commands) {
            const VkBufferCopy bytes{words.srcOffset * 4, words.dstOffset * 4, words.size * 4};
            vkCmdCopyBuffer(commands.handle(), commands.buffer(from), commands.buffer(to), 1,
                            &bytes);
          }};
}

Pass paint(Resource image, std::int32_t row, std::uint32_t rows, std::uint32_t value) {
  return {"paint", {{image, ColorTarget}}, [=](Commands& commands) {
            const VkClearAttachment color{
                VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {.uint32 = {value}}}};
            const VkClearRect part{{{0, row}, {4, rows}}, 0, 1};
            vkCmdClearAttachments(commands.handle(), 1, &color, 1, &part);
          }};
}

Pass copy_row(Resource from, Resource to, std::int32_t row) {
  return {"copy a row", {{from, CopyFrom}, {to, CopyTo}}, [=](Commands& commands) {
            constexpr VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
            const VkImageCopy part{color, {0, row, 0}, color, {0, row, 0}, {4, 1, 1}};
            vkCmdCopyImage(commands.handle(), commands.image(from), traits_of(CopyFrom).layout,
                           commands.image(to), traits_of(CopyTo).layout, 1, &part);
          }};
}

void add_shuffled(FrameGraph& graph, std::vector<Pass> passes, Random& random) {
  for (; !passes.empty(); passes.pop_back()) {
    std::swap(passes.back(), passes[random.below(passes.size())]);
    graph.add_pass(passes.back());
  }
}

TEST(GraphRunner, ShuffledRandomGraphsComputeWhatTheCpuDoes) {
  constexpr std::size_t length = 16;
  Rig rig;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random{seed};
    FrameGraph graph;
    std::vector<Pass> passes;
    std::vector<Resource> buffers;
    std::vector<Words> expected;
    for (std::uint32_t step = 0; step < 40; ++step) {
      if (step % 4 == 0 || step == 1) {
        buffers.push_back(graph.add_buffer("buffer", length * 4));
        expected.emplace_back(length, step);
        passes.push_back(fill(buffers.back(), step));
        continue;
      }
      const std::size_t to = buffers.size() - 1 - random.below(2);
      const std::size_t from = (to + 1 + random.below(buffers.size() - 1)) % buffers.size();
      const VkBufferCopy words{random.below(8), random.below(8), 1 + random.below(8)};
      std::copy_n(&expected[from][words.srcOffset], words.size, &expected[to][words.dstOffset]);
      buffers[to] = buffers[to].next();
      passes.push_back(copy(buffers[from], buffers[to], words));
    }
    add_shuffled(graph, std::move(passes), random);
    must(rig.frame.begin());
    EXPECT_EQ(rig.finish(graph, buffers.back()), expected.back()) << "seed " << seed;
  }
  EXPECT_EQ(rig.log.faults(), 0) << rig.lines;
}

// Each image is cleared, drawn over, tested against and copied, in a random order of such uses.
// Some are kept, and start the next frame as this one leaves them.
TEST(GraphRunner, ShuffledRandomGraphsOfImagesComputeWhatTheCpuDoes) {
  constexpr ImageShape shape{{4, 4}, VK_FORMAT_R32_UINT};
  constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                      VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                      VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  Rig rig;
  const Texture kept = must(make_texture(*rig.device, shape, usage));
  std::vector<Words> expected = {Words(16)};
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    Random random{seed};
    FrameGraph graph;
    std::vector images = {graph.keep_image("kept", shape, kept.image.get(), kept.view.get())};
    Resource depth = graph.add_image("depth", {shape.size, VK_FORMAT_D32_SFLOAT});
    std::vector<Pass> passes = {{"depth", {{depth, DepthTarget}}}};
    expected.resize(1);
    if (seed == 0) {
      passes.push_back(paint(images[0], 0, 4, 0));
    }
    for (std::uint32_t step = 1; step < 30; ++step) {
      const auto row = static_cast<std::int32_t>(random.below(4));
      const std::size_t to = random.below(images.size());
      const std::size_t from = random.below(images.size());
      if (step % 5 == 1) {
        images.push_back(graph.add_image("image", shape));
        expected.emplace_back(16, step);
        passes.push_back(paint(images.back(), 0, 4, step));
      } else if (from != to && step % 2 == 0) {
        std::copy_n(&expected[from][4UZ * row], 4, &expected[to][4UZ * row]);
        passes.push_back(copy_row(images[from], images[to] = images[to].next(), row));
      } else {
        std::fill_n(&expected[to][4UZ * row], 4, 100 * seed + step);
        passes.push_back(paint(images[to] = images[to].next(), row, 1, 100 * seed + step));
        passes.back().uses.push_back(step % 3 == 0 ? Use{depth = depth.next(), DepthTarget}
                                                   : Use{depth, DepthTest});
      }
    }
    add_shuffled(graph, std::move(passes), random);
    const std::size_t read = random.below(images.size());
    must(rig.frame.begin());
    EXPECT_EQ(rig.finish(graph, images[read]), expected[read]) << "seed " << seed;
  }
  EXPECT_EQ(rig.log.faults(), 0) << rig.lines;
}

TEST(FrameRingDeathTest, UsingASlotThatTheGpuMayStillReadIsCaught) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto stage_after_submit = [] {
    Rig rig;
    must(rig.frame.begin());
    must(rig.frame.submit());
    must(rig.frame.stage_one(1));
  };
  EXPECT_DEATH(stage_after_submit(), "while the GPU may still read it");
  const auto bind_in_a_later_frame = [] {
    Rig rig;
    const Layout layout = must(make_layout(*rig.device, {Input::Storage}));
    must(rig.frame.begin());
    const Slice old = must(rig.frame.stage_one(1));
    must(rig.frame.submit());
    FrameGraph graph;
    const Resource buffer = graph.add_buffer("buffer", 4);
    graph.add_pass(
        {"late", {{buffer, CopyTo}}, [&](Commands& commands) { commands.bind(layout, {old}); }});
    must(rig.frame.begin());
    rig.finish(graph, buffer);
  };
  EXPECT_DEATH(bind_in_a_later_frame(),
               "pass \"late\" binds bytes that were staged for another frame");
}

TEST(PipelineCache, IsReadBackUnlessItIsDamaged) {
  const testing::Folder folder;
  testing::KeptLog kept;
  add_bundled_drivers();
  const auto loaded_bytes = [&] {
    const auto device =
        must(Device::create(kept.log, {.validate = true, .pipeline_file = folder / "a/cache"}));
    must(device->pipelines().save());
    return device->pipelines().loaded_bytes();
  };
  EXPECT_EQ(loaded_bytes(), 0);
  EXPECT_GE(loaded_bytes(), sizeof(VkPipelineCacheHeaderVersionOne));
  std::string bytes = folder.read("a/cache");
  bytes.back() ^= 1;
  for (const std::string& damaged : {bytes, bytes.substr(0, 5)}) {
    folder.write("a/cache", damaged);
    EXPECT_EQ(loaded_bytes(), 0);
    EXPECT_GT(loaded_bytes(), 0);
  }
  EXPECT_EQ(kept.log.faults(), 0) << kept.lines;
}

TEST(GraphRunner, AHazardThatTheGraphIsNotToldOfIsAFault) {
  Rig rig;
  FrameGraph graph;
  const Resource buffer = graph.add_buffer("buffer", 64);
  graph.add_pass({"fill twice", {{buffer, CopyTo}}, [&](Commands& commands) {
                    fill(buffer, 1).record(commands);
                    fill(buffer, 2).record(commands);
                  }});
  must(rig.frame.begin());
  rig.finish(graph, buffer);
  EXPECT_EQ(rig.log.faults(), 1);
  EXPECT_TRUE(testing::contains(rig.lines, "WRITE_AFTER_WRITE"));
}

TEST(GraphRunnerDeathTest, APassThatTakesWhatItDidNotDeclareIsNamed) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [] {
    Rig rig;
    FrameGraph graph;
    const Resource own = graph.add_buffer("own", 64);
    graph.add_pass({"thief", {{own, CopyTo}}, fill(graph.add_buffer("other", 64), 1).record});
    must(rig.frame.begin());
    rig.finish(graph, own);
  };
  EXPECT_DEATH(run(), "pass \"thief\" uses a resource that it did not declare");
}

TEST(Table, KeepsItsRowsAsItGrowsAndIsEdited) {
  Rig rig;
  Table<std::uint32_t> table("table");
  Random random{3};
  Words expected;
  for (const std::size_t size : {1, 1000, 1025, 1025, 5000}) {
    while (expected.size() < size) {
      table.add();
      expected.push_back(0);
    }
    for (std::uint32_t edit = 0; edit < 200; ++edit) {
      const auto row = static_cast<std::uint32_t>(random.below(size));
      table.edit(row) = expected[row] = edit;
    }
    FrameGraph graph;
    must(rig.frame.begin());
    const Resource rows = graph.add_buffer("rows", size * 4);
    graph.add_pass(copy(must(table.upload(graph, rig.frame)), rows, {.size = size}));
    EXPECT_EQ(rig.finish(graph, rows), expected);
  }
  EXPECT_EQ(rig.log.faults(), 0) << rig.lines;
}

TEST(ResidentBuffer, TakesMoreThanAFramesScratchMemory) {
  Rig rig;
  ResidentBuffer buffer("large", 0);
  Words words(3'000'000);
  words.back() = 42;
  buffer.write(0, std::as_bytes(std::span(words)));
  FrameGraph graph;
  must(rig.frame.begin());
  const Resource end = graph.add_buffer("end", 4);
  graph.add_pass(copy(must(buffer.upload(graph, rig.frame)), end, {words.size() - 1, 0, 1}));
  EXPECT_EQ(rig.finish(graph, end), Words{42});
  EXPECT_EQ(rig.log.faults(), 0) << rig.lines;
}

TEST(Device, DestroysWhatIsReleasedOnlyAfterTheFrameThatCouldUseIt) {
  Rig rig;
  must(rig.frame.begin());
  const std::uint64_t earlier = must(rig.frame.submit());
  bool destroyed = false;
  must(rig.frame.begin());
  rig.device->defer([&] { destroyed = true; });
  const std::uint64_t own = must(rig.frame.submit());
  must(rig.device->wait(earlier));
  EXPECT_FALSE(destroyed);
  must(rig.device->wait(own));
  EXPECT_TRUE(destroyed);
}

TEST(Device, SaysSoOnceIfItIsASoftwareOne) {
  const Rig rig;
  EXPECT_EQ(std::ranges::count(rig.lines, '\n'), rig.device->software() ? 1 : 0);
  EXPECT_EQ(rig.lines.contains("software Vulkan"), rig.device->software());
}

}  // namespace
}  // namespace helio::gpu
