// The exported empty project beside an empty one of Godot's, each as a process that runs one tick
// without a window. The time is from its start to its exit.
#include <algorithm>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "benchmarks/peers/godot.hpp"
#include "benchmarks/race.hpp"

namespace helio::bench {
namespace {

using Words = std::vector<std::string>;

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

/// Gives up unless the command succeeds and prints `proof`. Its only variables are a home and a
/// locale, so that neither program reads or writes the user's files.
void run_to_end(Words command, const Path& home, std::string_view proof) {
  Words variables = {"HOME=" + home.string(), "LANG=en_US.UTF-8"};
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    give_up(fail("cannot make a pipe").error());
  }
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDERR_FILENO);
  pid_t process = 0;
  int status = posix_spawnp(&process, command.front().c_str(), &files, nullptr,
                            pointers_to(command).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  std::string printed;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = read(ends[0], piece.data(), piece.size())) > 0;) {
    printed.append(piece.data(), size);
  }
  close(ends[0]);
  if (status != 0 || waitpid(process, &status, 0) != process || status != 0 ||
      !printed.contains(proof)) {
    give_up(
        fail("{} failed, or did not print \"{}\":\n{}", command.front(), proof, printed).error());
  }
}

/// As the empty template, it has a camera and a sun. Godot stops only if a script tells it to.
Status make_godot_game(const Path& folder) {
  HELIO_TRY(write_file(folder / "project.godot", R"(config_version=4
[application]
run/main_scene="res://main.tscn"
)"));
  return write_file(folder / "main.tscn", R"scene([gd_scene load_steps=2 format=2]
[sub_resource type="GDScript" id=1]
script/source = "extends Spatial
func _physics_process(_delta):
  print('ticked')
  get_tree().quit()
"
[node name="Main" type="Spatial"]
script = SubResource( 1 )
[node name="Eye" type="Camera" parent="."]
[node name="Sun" type="DirectionalLight" parent="."]
)scene");
}

}  // namespace

void startup() {
  if (!has_godot()) {
    print_note("The start-up is skipped: install godot3-server");
    return;
  }
  const TemporaryFolder folder = must(TemporaryFolder::create());
  const Path& home = folder.path();
  run_to_end({HELIO_PROGRAM, "new", home / "empty", "--template", "empty"}, home, "");
  run_to_end({HELIO_PROGRAM, "export", home / "empty", "--out", home / "out"}, home, "");
  must(make_godot_game(home / "godot"));

  const Words ours = {home / "out/empty", "--headless", "--ticks", "1"};
  // With a fixed rate its time is virtual too, so it waits for no tick.
  const Words theirs = {"godot3-server", "--path", home / "godot", "--fixed-fps", "60"};
  const std::array<Runner, 2> runners = {
      {{"helio", [&] { run_to_end(ours, home, "1 ticks, "); }},
       {"Godot 3", [&] { run_to_end(theirs, home, "ticked"); }}}};
  const std::vector<double> times = race(runners, 1, 25);
  print_row("Start, a tick and exit, of an empty export", times[0], runners[1].name, times[1], 2);
}

}  // namespace helio::bench
