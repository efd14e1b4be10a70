#include "benchmarks/peers/godot.hpp"

#include <algorithm>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace helio::bench {
namespace {

/// Whether the command ran and succeeded. What it prints is dropped.
bool run_quietly(std::vector<std::string> command) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  pid_t process = 0;
  int status = posix_spawnp(&process, words.front(), &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  return status == 0 && waitpid(process, &status, 0) == process && status == 0;
}

}  // namespace

bool has_godot() {
  return run_quietly({"sh", "-c", "command -v godot3-server"});
}

Status make_godot_project(const Path& folder) {
  return write_file(folder / "project.godot", R"(config_version=4
[importer_defaults]
texture={"compress/mode": 2, "flags/mipmaps": true}
[rendering]
vram_compression/import_s3tc=true
vram_compression/import_etc=false
vram_compression/import_etc2=false
)");
}

Status godot_import(const Path& folder) {
  // The editor saves its settings, which must not touch the user's own.
  const std::string home = folder / ".home";
  HELIO_TRY(make_folder(home));
  // No time is spent on a backtrace or a core file.
  run_quietly({"prlimit", "--core=0", "env", "XDG_CONFIG_HOME=" + home, "XDG_DATA_HOME=" + home,
               "XDG_CACHE_HOME=" + home, "godot3-server", "--disable-crash-handler", "--path",
               folder, "--editor", "--quit"});
  return {};
}

}  // namespace helio::bench
