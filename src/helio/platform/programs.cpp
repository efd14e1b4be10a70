#include "helio/platform/programs.hpp"

#include <SDL3/SDL.h>
#include <unistd.h>

namespace helio {

Path own_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

Result<std::string> run_program(const std::vector<std::string>& command) {
  std::vector<const char*> words(std::from_range,
                                 std::views::transform(command, &std::string::c_str));
  words.push_back(nullptr);
  const SDL_PropertiesID wishes = SDL_CreateProperties();
  SDL_SetPointerProperty(wishes, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, words.data());
  SDL_SetNumberProperty(wishes, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
  SDL_SetNumberProperty(wishes, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_NULL);
  const std::unique_ptr<SDL_Process, void (*)(SDL_Process*)> process(
      SDL_CreateProcessWithProperties(wishes), SDL_DestroyProcess);
  SDL_DestroyProperties(wishes);
  if (!process) {
    return fail("cannot run {}: {}", command.front(), SDL_GetError());
  }
  std::size_t size = 0;
  int status = -1;
  const std::unique_ptr<void, void (*)(void*)> output(
      SDL_ReadProcess(process.get(), &size, &status), SDL_free);
  if (!output || status != 0) {
    return fail("{} ended with status {}", command.front(), status);
  }
  return std::string(static_cast<const char*>(output.get()), size);
}

Error replace_process(const Path& program, std::span<const char* const> arguments) {
  std::vector words(std::from_range, arguments);
  words.front() = program.c_str();
  words.push_back(nullptr);
  execv(program.c_str(), const_cast<char* const*>(words.data()));
  return {program.string(), {}, text("cannot run: {}", std::generic_category().message(errno))};
}

Status open_on_desktop(const Path& path) {
  std::string address = "file://";
  for (const char letter : std::filesystem::absolute(path).string()) {
    address += letter == '/' || SDL_isalnum(letter) != 0
                   ? std::string(1, letter)
                   : text("%{:02X}", static_cast<unsigned char>(letter));
  }
  return SDL_OpenURL(address.c_str())
             ? Status()
             : fail_at(path.string(), {}, "cannot open it: {}", SDL_GetError());
}

}  // namespace helio
