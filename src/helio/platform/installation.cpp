#include "helio/platform/installation.hpp"

#include <SDL3/SDL_error.h>
#include <dlfcn.h>

namespace helio {

std::optional<Path> installed_file(std::string_view path) {
  Dl_info library{};
  if (dladdr(reinterpret_cast<const void*>(&SDL_GetError), &library) == 0) {
    return std::nullopt;
  }
  std::error_code missing;
  Path file = canonical(Path(library.dli_fname).parent_path() / ".." / path, missing);
  return missing ? std::nullopt : std::optional(std::move(file));
}

}  // namespace helio
