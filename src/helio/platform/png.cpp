#include "helio/platform/png.hpp"

#include <memory>

#include <SDL3/SDL.h>

namespace helio {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)>;
using Stream = std::unique_ptr<SDL_IOStream, decltype(&SDL_CloseIO)>;

/// SDL keeps errors for each thread, and frees them itself only on the threads that it has started.
void clean_up_with_this_thread() {
  struct Cleaner {
    ~Cleaner() { SDL_CleanupTLS(); }
  };
  thread_local const Cleaner cleaner;
}

}  // namespace

Status save_png(const Path& path, const Image& image) {
  clean_up_with_this_thread();
  const auto width = static_cast<int>(image.size.width);
  const Surface surface(
      SDL_CreateSurfaceFrom(width, static_cast<int>(image.size.height), SDL_PIXELFORMAT_RGBA32,
                            const_cast<std::uint8_t*>(image.pixels.data()), width * 4),
      SDL_DestroySurface);
  const Stream memory(SDL_IOFromDynamicMem(), SDL_CloseIO);
  if (!SDL_SavePNG_IO(surface.get(), memory.get(), false)) {
    return fail_at(path.string(), {}, "cannot encode the picture: {}", SDL_GetError());
  }
  const void* const encoded = SDL_GetPointerProperty(
      SDL_GetIOProperties(memory.get()), SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, nullptr);
  return write_file(path, ByteSpan(static_cast<const std::byte*>(encoded),
                                   static_cast<std::size_t>(SDL_GetIOSize(memory.get()))));
}

Result<Image> load_png(const Path& path) {
  clean_up_with_this_thread();
  const Surface loaded(SDL_LoadPNG(path.c_str()), SDL_DestroySurface);
  const Surface rgba(loaded ? SDL_ConvertSurface(loaded.get(), SDL_PIXELFORMAT_RGBA32) : nullptr,
                     SDL_DestroySurface);
  if (!rgba) {
    return fail_at(path.string(), {}, "cannot read the picture: {}", SDL_GetError());
  }
  const auto* const pixels = static_cast<const std::uint8_t*>(rgba->pixels);
  return Image{{static_cast<std::uint32_t>(rgba->w), static_cast<std::uint32_t>(rgba->h)},
               {pixels, pixels + static_cast<std::ptrdiff_t>(rgba->pitch) * rgba->h}};
}

}  // namespace helio
