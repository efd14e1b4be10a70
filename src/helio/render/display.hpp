// A window that a tool draws its own panels into, with any number of worlds shown among them.
//
//   Display display(log, {.window = window.get()});
//   Picture picture(display);               // A `Renderer` draws into it: see `RenderOptions`.
//   HELIO_TRY(display.show(canvas));        // Whose triangles may show the picture.
//
// All share one device, so a world is drawn once and then shown for nothing until it changes. The
// device is opened when it is first needed. It is all for one thread.
#pragma once

#include <memory>

#include "helio/core/log.hpp"
#include "helio/platform/files.hpp"
#include "helio/platform/window.hpp"
#include "helio/scene/overlay.hpp"

namespace helio {
namespace detail {
struct DisplayDevice;
class PictureTarget;
}  // namespace detail

class Display;

/// An image on a display's device. It must not outlive the display.
class Picture {
 public:
  explicit Picture(Display& display);
  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;
  ~Picture();

  /// It has straight alpha.
  Status set(const Image& image);
  /// Empty until it has been set or drawn.
  [[nodiscard]] Extent size() const;

 private:
  friend class Display;
  friend class Renderer;

  Result<detail::PictureTarget*> target();

  Display& display_;
  std::unique_ptr<detail::PictureTarget> target_;
};

/// Triangles in pixels, back to front.
struct Canvas {
  /// It mirrors `Corner` in shaders/canvas.vert.
  struct Corner {
    Vec2 position{0};
    Vec2 uv{0};
    std::uint32_t color = 0;  ///< sRGB, with red in the lowest byte and straight alpha.
  };

  struct Batch {
    const Picture* picture = nullptr;
    Area clip;
    std::uint32_t first = 0;  ///< Of `indices`.
    std::uint32_t count = 0;
  };

  std::vector<Corner> corners;
  std::vector<std::uint32_t> indices;
  std::vector<Batch> batches;
};

struct DisplayOptions {
  Window* window = nullptr;  ///< If null, it can only `capture`. It must outlive the display.
  bool validate = false;     ///< As in `RenderOptions`, as the next.
  Path pipeline_file;
};

class Display {
 public:
  Display(Log& log, DisplayOptions options);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// In the window. It draws nothing while that is minimised.
  Status show(const Canvas& canvas);
  Result<Image> capture(const Canvas& canvas, Extent size);

 private:
  friend class Picture;

  Result<detail::DisplayDevice*> open();
  /// For each batch, its picture's place in the texture table.
  static std::vector<std::optional<std::uint32_t>> slots_of(const Canvas& canvas);

  Log& log_;
  DisplayOptions options_;
  std::unique_ptr<detail::DisplayDevice> device_;
};

}  // namespace helio
