#include "helio/player/testing/screenshots.hpp"

#include "helio/platform/png.hpp"
#include "helio/sim/save_slots.hpp"

namespace helio::detail {
namespace {

/// Of 255, in any channel. Drivers differ by less, but for the edges of triangles.
constexpr int visible_difference = 16;

constexpr double default_tolerance = 0.002;
/// An edge that has moved by a pixel weighs 8 in a square of this side, and a changed digit 13.
constexpr int patch_side = 8;
constexpr int dense_patch = 12;
/// Of a pixel that differs and that no moved edge explains, as in a small dot that is missing.
constexpr std::uint8_t foreign_weight = 3;

struct Comparison {
  Image marked;  ///< Red where the two differ, on a faint grey of the rest.
  double share = 1;
  std::optional<glm::ivec2> patch;  ///< The middle of the first one that is dense.
};

glm::ivec2 size_of(const Image& image) {
  return {image.size.width, image.size.height};
}

std::size_t index_of(const Image& image, glm::ivec2 place) {
  const glm::ivec2 inside = glm::clamp(place, glm::ivec2(0), size_of(image) - 1);
  return static_cast<std::size_t>(inside.y) * image.size.width + inside.x;
}

glm::ivec3 color_at(const Image& image, glm::ivec2 place) {
  const std::uint8_t* const pixel = &image.pixels[4 * index_of(image, place)];
  return {pixel[0], pixel[1], pixel[2]};
}

/// Whether `color` is within the colours that `image` has up to `reach` pixels from `place`.
bool is_among(glm::ivec3 color, const Image& image, glm::ivec2 place, int reach) {
  glm::ivec3 low(255);
  glm::ivec3 high(0);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const glm::ivec3 other = color_at(image, place + glm::ivec2(x, y));
      low = glm::min(low, other);
      high = glm::max(high, other);
    }
  }
  return color == glm::clamp(color, low - visible_difference, high + visible_difference);
}

std::uint8_t weight_at(const Image& image, const Image& expected, glm::ivec2 place) {
  const glm::ivec3 color = color_at(image, place);
  if (is_among(color, expected, place, 0)) {
    return 0;
  }
  return is_among(color, expected, place, 1) && is_among(color_at(expected, place), image, place, 1)
             ? 1
             : foreign_weight;
}

std::optional<glm::ivec2> find_dense_patch(std::span<const std::uint8_t> weights, glm::ivec2 size) {
  std::vector<int> columns(size.x);  // The sums of the last `patch_side` rows.
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0, sum = 0; x < size.x; ++x) {
      const int above = y >= patch_side ? weights[(y - patch_side) * size.x + x] : 0;
      columns[x] += weights[y * size.x + x] - above;
      sum += columns[x] - (x >= patch_side ? columns[x - patch_side] : 0);
      if (sum >= dense_patch) {
        return glm::max(glm::ivec2(x, y) - patch_side / 2, 0);
      }
    }
  }
  return std::nullopt;
}

Comparison compare(const Image& image, const Image& expected) {
  const glm::ivec2 size = size_of(image);
  Image marked = image;
  std::vector<std::uint8_t> weights;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const bool differs = weights.emplace_back(weight_at(image, expected, {x, y})) != 0;
      const glm::ivec3 color = color_at(expected, {x, y});
      std::uint8_t* const mark = &marked.pixels[4 * index_of(marked, {x, y})];
      std::fill_n(mark, 3, differs ? 0 : 170 + (color.r + color.g + color.b) / 9);
      *mark = differs ? 255 : *mark;
    }
  }
  const auto differing = static_cast<double>(std::ssize(weights) - std::ranges::count(weights, 0));
  return {std::move(marked), differing / static_cast<double>(weights.size()),
          find_dense_patch(weights, size)};
}

}  // namespace

Result<Image> cropped(Image image, std::span<const Value, 4> region) {
  if (std::ranges::all_of(region, &Value::is_null)) {
    return image;
  }
  const auto part = [&](std::size_t index) {
    return static_cast<int>(
        std::clamp<std::int64_t>(region[index].integer().value_or(-1), -1, 1 << 20));
  };
  const glm::ivec2 start(part(0), part(1));
  const glm::ivec2 size(part(2), part(3));
  if (std::min(start.x, start.y) < 0 || std::min(size.x, size.y) < 1 ||
      glm::any(glm::greaterThan(start + size, size_of(image)))) {
    return fail("screenshot: a region is {{ left, top, width, height }}, in whole pixels of {}x{}",
                image.size.width, image.size.height);
  }
  Image piece{{static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)}};
  for (int row = 0; row < size.y; ++row) {
    piece.pixels.append_range(
        std::span(image.pixels).subspan(4 * index_of(image, {start.x, start.y + row}), 4 * size.x));
  }
  return piece;
}

Status check_screenshot(const Image& image, std::string_view name, std::optional<double> tolerance,
                        const TestOptions& options) {
  if (!SaveSlots::check_name(name)) {
    return fail("screenshot: \"{}\" cannot be the name of a file", name);
  }
  const std::string file = text("tests/screenshots/{}.png", name);
  const Result<Image> expected = load_png(options.project / file);
  const bool comparable = expected && expected->size == image.size;
  const auto [marked, share, patch] = comparable ? compare(image, *expected) : Comparison();
  const double allowed = tolerance.value_or(default_tolerance);
  if (comparable && share <= allowed && (!patch || allowed > default_tolerance)) {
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
  if (patch && share <= allowed) {
    return fail("a patch of the picture near ({}, {}) differs from {}; see {} and {}", patch->x,
                patch->y, file, actual.string(), difference.string());
  }
  return fail("{:.2f}% of the picture differs from {}, where {:.2f}% may; see {} and {}",
              100 * share, file, 100 * allowed, actual.string(), difference.string());
}

}  // namespace helio::detail
