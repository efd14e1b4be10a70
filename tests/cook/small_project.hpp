#pragma once

#include "helio/scene/visuals.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {

inline std::string wall_with(std::string_view texture) {
  return text(R"({{"uid": "wall", "components": {{"Shape": {{"texture": {}}}}}}})", texture);
}

/// main.scene has the prefab wall.scene, which has a texture; a script names a sound.
struct Cook : ::testing::Test, TestProject {
  Cook() {
    write("helio.json", R"({"format": "helio.project", "version": 1, "name": "demo",
                            "start_scene": "assets/main.scene"})");
    write_scene("assets/main.scene", R"({"uid": "a", "prefab": "assets/wall.scene"})");
    write_scene("assets/wall.scene", wall_with(R"("assets/props/brick.png")"));
    write("assets/props/brick.png", grey_png(10));
    write("assets/hum.wav", wav_file(1, {1, 2, 3}));
    write("assets/hum.lua", R"(return { props = { hum = asset("assets/hum.wav") } })");
    write("assets/input.json", R"({"actions": {"jump": ["key/space"]}})");
    write("assets/notes.txt", "not an asset");
  }

  Guid wall_texture() { return component_of<Shape>(scene("assets/main.scene")[1]).texture; }

  const Guid brick = derive_guid("assets/props/brick.png");
};

}  // namespace helio::testing
