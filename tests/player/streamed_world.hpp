// A streaming scene of square tiles, and an observer to carry about in it.
#pragma once

#include "tests/player/live_game.hpp"

namespace helio::testing {

struct StreamedWorld : ::testing::Test, TestProject {
  static constexpr float side = 10;
  static constexpr float load_radius = 12;
  static constexpr float unload_radius = 20;

  /// Cell (x, z) has the tile "tile_x_z", whose top is at 0. The observer "eye" starts over the
  /// first. `more` are further nodes, each after a comma.
  void write_world(int columns, int rows, std::string_view more = {},
                   float cell_size = side) const {
    std::string nodes =
        R"({"uid": "eye", "components": {"Transform": {"position": [5, 9, 5]}, "Observer": {}}})";
    for (int x = 0; x < columns; ++x) {
      for (int z = 0; z < rows; ++z) {
        nodes += text(R"(, {{"uid": "tile_{}_{}", "components": {{
            "Transform": {{"position": [{}, -0.5, {}]}}, "Shape": {{"size": [10, 1, 10]}},
            "Collider": {{"size": [10, 1, 10]}}}}}})",
                      x, z, 10 * x + 5, 10 * z + 5);
      }
    }
    write("assets/main.scene",
          text(R"({{"format": "helio.scene", "version": 1, "streaming": true, "cells": {{
              "size": {}, "load_radius": {}, "unload_radius": {}, "stand_in_radius": 45}},
              "nodes": [{}{}]}})",
               cell_size, load_radius, unload_radius, nodes, more));
  }

  /// A node, after a comma. `components` are further ones, each after a comma; `keys` each before.
  static std::string thing(std::string_view uid, Vec3 at, std::string_view components = {},
                           std::string_view keys = {}) {
    return text(R"(, {{"uid": "{}", {} "components": {{"Transform": {{"position": [{}, {}, {}]}},
        "Shape": {{}} {}}}}})",
                uid, keys, at.x, at.y, at.z, components);
  }

  static void move_eye(LiveGame& game, float x, float z = 5) {
    game.scene().teleport(game.node("eye"), {x, 9, z});
  }
  /// The same, and waits for the cells.
  static void go_to(LiveGame& game, float x, float z = 5) {
    move_eye(game, x, z);
    game.step(12);
    game.step_until([&] { return game.scenes().counts().cells_loading == 0; });
  }
};

}  // namespace helio::testing
