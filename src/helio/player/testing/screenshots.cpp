#include "helio/player/testing/screenshots.hpp"

#include "helio/platform/png.hpp"
#include "helio/sim/save_slots.hpp"

namespace helio::detail {
namespace {

/// Of 255, in any channel. Drivers differ by less, but for the edges of triangles.
constexpr int visible_difference = 16;

/// Makes `marked` red where the two differ, on a faint grey of the rest. Gives the share of those.
double compare(const Image& image, const Image& expected, Image& marked) {
  marked = image;
  std::size_t differing = 0;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    int apart = 0;
    int sum = 0;
    for (std::size_t channel = at; channel < at + 3; ++channel) {
      apart = std::max(apart, std::abs(image.pixels[channel] - expected.pixels[channel]));
      sum += expected.pixels[channel];
    }
    const bool differs = apart > visible_difference;
    differing += differs ? 1 : 0;
    std::fill_n(&marked.pixels[at], 3, differs ? 0 : 170 + sum / 9);
    marked.pixels[at] = differs ? 255 : marked.pixels[at];
  }
  return 4 * static_cast<double>(differing) / static_cast<double>(image.pixels.size());
}

}  // namespace

Status check_screenshot(const Image& image, std::string_view name, double tolerance,
                        const TestOptions& options) {
  if (!SaveSlots::check_name(name)) {
    return fail("screenshot: \"{}\" cannot be the name of a file", name);
  }
  const std::string file = text("tests/screenshots/{}.png", name);
  const Result<Image> expected = load_png(options.project / file);
  Image marked;
  const bool comparable = expected && expected->size == image.size;
  const double share = comparable ? compare(image, *expected, marked) : 1;
  if (comparable && share <= tolerance) {
    return {};  // Also in an update, so that git sees only the pictures that matter.
  }
  if (options.update) {
    return save_png(options.project / file, image);
  }
  const Path actual = options.results_folder() / text("{}.actual.png", name);
  HELIO_TRY(save_png(actual, image));
  if (!comparable) {
    const std::string why = expected ? text("it is not {}x{}", image.size.width, image.size.height)
                                     : expected.error().message;
    return fail("{}: {}. If {} is right, run `helio test --update`", file, why, actual.string());
  }
  const Path difference = options.results_folder() / text("{}.difference.png", name);
  HELIO_TRY(save_png(difference, marked));
  return fail("{:.2f}% of the picture differs from {}, where {:.2f}% may; see {} and {}",
              100 * share, file, 100 * tolerance, actual.string(), difference.string());
}

}  // namespace helio::detail
