// A flight over a world that is many times the memory budget, under the validation layer.
#include "tests/player/crossing.hpp"

#include "helio/asset/asset_store.hpp"
#include "helio/cook/cook.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

struct Crossing : ::testing::Test, KeptLog, Folder {
  Crossing() { prepare_vulkan(); }

  Flown fly_with(std::int64_t budget, int frames, bool drawn = true) {
    Flight flight{.budget = budget, .frames = frames, .metres_in_tick = 4};
    if (drawn) {
      flight.render = {.size = {49, 33}, .validate = true};
    }
    return must(fly(path(), land, flight, log));
  }

  Land land{.cells = 14, .quads = 16, .load_radius = 48, .stand_in_radius = 96};
};

Vec3 middle_of(const Image& image) {
  const std::uint8_t* const pixel = &image.pixels[image.pixels.size() / 8 * 4];
  return {pixel[0], pixel[1], pixel[2]};
}

TEST_F(Crossing, StaysWithinTheBudgetAndEndsInTheSameStateUnderAny) {
  constexpr std::int64_t budget = 1 << 20;
  constexpr int frames = 150;
  must(make_land(path(), land, log));
  const Flown tight = fly_with(budget, frames);
  EXPECT_GE(tight.unique_bytes, 10 * budget);
  EXPECT_LE(tight.peak, budget);
  std::uint64_t read = 0;
  for (const FlownFrame& frame : tight.frames) {
    read += frame.loads.bytes;
  }
  EXPECT_GT(read, 2 * budget);

  const FlownFrame& last = tight.settled;
  EXPECT_TRUE(last.ground_drawn);
  EXPECT_GT(last.drawn.stand_ins, 10U);
  EXPECT_EQ(last.drawn.instances, last.models + last.drawn.stand_ins);
  const glm::ivec3 cell(tight.end / float{Land::cell_size});
  EXPECT_TRUE(near(glm::normalize(middle_of(tight.below)),
                   glm::normalize(mean_color_of_cell(cell.x, cell.z)), 0.1F));

  const Flown ample = fly_with(100 * budget, frames);
  EXPECT_GT(ample.peak, budget);
  EXPECT_EQ(ample.state_hash, tight.state_hash);
  EXPECT_EQ(fly_with(budget, frames, false).state_hash, tight.state_hash);
  EXPECT_EQ(log.faults(), 0U) << lines;
}

TEST_F(Crossing, ACellThatCannotBeReadShowsAsThePlaceholder) {
  land = {.cells = 7, .quads = 4, .texels = 16, .load_radius = 32, .stand_in_radius = 96};
  must(make_land(path(), land, log));
  constexpr int frames = 33;
  const Flown whole = fly_with(1 << 20, frames);
  const glm::ivec3 cell(whole.end / float{Land::cell_size});
  AssetStore store;
  must(store.mount(cooked_folder(path())));
  const Guid ground = store.catalog().find(text("assets/land/{}/{}.gltf", cell.x, cell.z))->guid;
  for (const AssetRecord* const record : store.catalog().all()) {
    if (record->type == asset_type::cell && std::ranges::contains(record->dependencies, ground)) {
      must(write_file(content_file(cooked_folder(path()), record->content), "damaged"));
    }
  }
  const Image broken = fly_with(1 << 20, frames).below;
  const auto count_magenta = [](const Image& image) {
    int count = 0;
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
      count += image.pixels[at] > 200 && image.pixels[at + 1] < 100 && image.pixels[at + 2] > 200;
    }
    return count;
  };
  EXPECT_EQ(count_magenta(whole.below), 0);
  EXPECT_GT(count_magenta(broken), 100);
  EXPECT_EQ(log.faults(), 1U) << lines;
}

}  // namespace
}  // namespace helio::testing
