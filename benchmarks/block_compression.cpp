// BC1 and BC7 of two photographs on one thread, beside stb_dxt's BC1. The Vulkan driver decodes the
// blocks for their PSNR.
#include "benchmarks/peers/stb_bc1.hpp"
#include "benchmarks/race.hpp"
#include "helio/cook/textures/compress.hpp"
#include "helio/cook/textures/decode_image.hpp"
#include "helio/platform/files.hpp"
#include "helio/platform/process.hpp"
#include "tests/cook/textures/driver/driver_decoder.hpp"

namespace helio::bench {
namespace {

/// With the least PSNR that each format is to reach.
struct Photograph {
  std::string_view name;
  double bc1_decibels;
  double bc7_decibels;
};

void race_encoders(const Path& folder, const Photograph& photograph,
                   testing::DriverDecoder& driver) {
  using enum TextureFormat;
  const Image image = must(cooking::decode_image(must(read_file(folder / photograph.name))));
  JobPool jobs(1);
  Bytes bc1(mip_bytes(image.size, Bc1Srgb));
  Bytes bc7(mip_bytes(image.size, Bc7Srgb));
  Bytes theirs = bc1;
  const std::array<Runner, 3> runners = {
      {{"BC1", [&] { cooking::compress(image, Bc1Srgb, bc1, jobs); }},
       {"BC7", [&] { cooking::compress(image, Bc7Srgb, bc7, jobs); }},
       {"stb_dxt BC1", [&] { stb_bc1(image, theirs); }}}};
  const std::vector<double> times = race(runners, image.pixels.size() / 4, 30);

  const auto quality = [&](ByteSpan blocks, TextureFormat format) {
    return testing::psnr(image, must(driver.decode(blocks, image.size, format)), 3);
  };
  const auto report = [&](std::size_t runner, double speed, double reached, double wanted) {
    print_row(text("{}, {}, a pixel", runners[runner].name, photograph.name), times[runner],
              runners[2].name, times[2], speed);
    print_note(text("PSNR {:.2f} dB, stb_dxt {:.2f} dB; target {:.1f} dB {}", reached,
                    quality(theirs, Bc1Srgb), wanted, reached >= wanted ? "met" : "missed"));
  };
  report(0, 4, quality(bc1, Bc1Srgb), photograph.bc1_decibels);
  report(1, 0.1, quality(bc7, Bc7Srgb), photograph.bc7_decibels);
}

}  // namespace

void block_compression() {
  const std::optional<std::string> samples = environment_variable("HELIO_SAMPLES");
  const Path folder = Path(samples.value_or("")) / "images/photos";
  if (!samples || !is_folder(folder)) {
    print_note("BC1 and BC7 are skipped: set HELIO_SAMPLES to a folder with images/photos");
    return;
  }
  if (!has_stb()) {
    print_note("BC1 and BC7 are skipped: install libstb-dev, and configure the build again");
    return;
  }
  Log log;
  testing::DriverDecoder driver = must(testing::DriverDecoder::create(log));
  race_encoders(folder, {"astronaut.png", 35.1, 43.6}, driver);
  race_encoders(folder, {"coffee.png", 35.3, 42.5}, driver);
}

}  // namespace helio::bench
