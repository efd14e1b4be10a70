#include "tests/player/crossing.hpp"

#include <cmath>
#include <numbers>

#include "helio/cook/cook.hpp"
#include "helio/core/hash.hpp"
#include "helio/core/random.hpp"
#include "helio/player/engine.hpp"
#include "helio/sim/loop.hpp"

namespace helio::testing {
namespace {

constexpr float flying_height = 30;

float land_height(Vec2 at) {
  return 8 * std::sin(at.x / 47) * std::cos(at.y / 61) + 2 * std::sin(at.x / 9 + at.y / 13) +
         0.3F * std::sin(at.x * 0.9F) * std::sin(at.y * 1.1F);
}

std::string cell_file(int x, int z, std::string_view extension) {
  return text("assets/land/{}/{}.{}", x, z, extension);
}

std::string ground_texture(const Land& land, int x, int z) {
  std::string file = text("P6 {0} {0} 255\n", land.texels);
  Random random{hash_number(x, z)};
  const Vec3 mean = mean_color_of_cell(x, z);
  for (int at = 0; at < land.texels * land.texels; ++at) {
    const bool furrow = (at % land.texels + at / land.texels) * 32 / land.texels % 2 == 0;
    const Vec3 color = mean + random.between(-8, 8) + (furrow ? -12.0F : 12.0F);
    for (const char channel : std::bit_cast<std::array<char, 3>>(glm::u8vec3(color))) {
      file += channel;
    }
  }
  return file;
}

Status write_ground(const Path& project, const Land& land, int x, int z) {
  struct Point {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
  };
  const auto side = static_cast<std::uint32_t>(land.quads) + 1;
  std::vector<Point> points;
  std::vector<std::uint32_t> indices;
  Box bounds;
  for (std::uint32_t at = 0; at < side * side; ++at) {
    const Vec2 uv = Vec2(glm::uvec2(at % side, at / side)) / static_cast<float>(land.quads);
    const Vec2 place = (Vec2(x, z) + uv) * float{Land::cell_size};
    const auto slope = [&](Vec2 way) {
      return land_height(place - way) - land_height(place + way);
    };
    const Vec2 local = (uv - 0.5F) * float{Land::cell_size};
    points.push_back({{local.x, land_height(place), local.y},
                      glm::normalize(Vec3(slope({0.5F, 0}), 1, slope({0, 0.5F}))),
                      uv});
    bounds.include(points.back().position);
    if (uv.x < 1 && uv.y < 1) {
      indices.insert(indices.end(), {at, at + side, at + 1, at + 1, at + side, at + side + 1});
    }
  }
  Bytes buffer(std::from_range, std::as_bytes(std::span(points)));
  const std::size_t split = buffer.size();
  buffer.append_range(std::as_bytes(std::span(indices)));
  const std::string gltf = text(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}},
                                   "indices": 3, "material": 0}}]}}],
      "materials": [{{"pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}},
                                               "metallicFactor": 0}}}}],
      "textures": [{{"source": 0}}], "images": [{{"uri": "{0}.ppm"}}],
      "buffers": [{{"uri": "{0}.bin", "byteLength": {1}}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {2}, "byteStride": 32}},
                      {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}}}],
      "accessors": [
        {{"bufferView": 0, "componentType": 5126, "count": {4}, "type": "VEC3",
          "min": [-{6}, {7}, -{6}], "max": [{6}, {8}, {6}]}},
        {{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": {4}, "type": "VEC3"}},
        {{"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": {4}, "type": "VEC2"}},
        {{"bufferView": 1, "componentType": 5125, "count": {5}, "type": "SCALAR"}}]}})",
      z, buffer.size(), split, buffer.size() - split, points.size(), indices.size(), bounds.max.x,
      bounds.min.y, bounds.max.y);
  HELIO_TRY(write_file(project / cell_file(x, z, "bin"), buffer, Durability::Cache));
  HELIO_TRY(write_file(project / cell_file(x, z, "gltf"), gltf, Durability::Cache));
  return write_file(project / cell_file(x, z, "ppm"), ground_texture(land, x, z),
                    Durability::Cache);
}

std::string cell_nodes(int x, int z) {
  const Vec2 middle = (Vec2(x, z) + 0.5F) * float{Land::cell_size};
  std::string nodes = text(
      R"(, {{"uid": "ground {} {}", "components": {{"Transform": {{"position": [{}, 0, {}]}},
      "Model": {{"asset": "{}"}}, "Collider": {{"shape": "mesh"}}}}}})",
      x, z, middle.x, middle.y, cell_file(x, z, "gltf"));
  Random random{hash_number(z, x)};
  for (int prop = 0; prop < Land::props_in_cell; ++prop) {
    const Vec2 place = middle + Vec2{random.between(-14, 14), random.between(-14, 14)};
    nodes += text(
        R"(, {{"uid": "prop {} {} {}", "components": {{"Transform": {{"position": [{}, {}, {}]}},
        "Model": {{"asset": "assets/marker.obj"}}, "Collider": {{"shape": "box"}}}}}})",
        x, z, prop, place.x, land_height(place), place.y);
  }
  return nodes;
}

/// It keeps far enough from the edges to have as many cells round it in a world of any size.
Pose pose_on_the_way(const Land& land, float metres) {
  const float low = static_cast<float>(land.load_radius) + 0.5F * Land::cell_size;
  const float high = static_cast<float>(land.cells * Land::cell_size) - low;
  const std::array<Vec3, 3> corners = {
      {{low, flying_height, low}, {high, flying_height, high}, {low, flying_height, high}}};
  for (std::size_t leg = 0;; ++leg) {
    const Vec3 from = corners[leg % 3];
    const Vec3 way = corners[(leg + 1) % 3] - from;
    if (metres < glm::length(way)) {
      const Vec3 ahead = glm::normalize(way);
      return {from + ahead * metres, look_rotation(ahead - Vec3(0, 0.3F, 0))};
    }
    metres -= glm::length(way);
  }
}

FlownFrame observe(Simulation& simulation, Vec3 eye, bool drawn) {
  const AssetStore& assets = simulation.module<Scene>().assets();
  FlownFrame frame{.loads = assets.frame_loads(), .process_bytes = resident_bytes()};
  simulation.world().each<const Model>([&](const Model&) { ++frame.models; });
  const glm::ivec3 cell(eye / float{Land::cell_size});
  frame.ground_drawn = std::ranges::all_of(std::array{"gltf", "ppm"}, [&](const char* extension) {
    const Guid asset = assets.catalog().find(cell_file(cell.x, cell.z, extension))->guid;
    return assets.find(asset, Form::Drawn).made != nullptr;
  });
  frame.drawn = drawn ? simulation.module<Renderer>().stats() : RenderStats();
  return frame;
}

}  // namespace

Vec3 mean_color_of_cell(int x, int z) {
  Random random{hash_number(x, z) + 1};
  return {random.between(60, 200), random.between(100, 220), random.between(40, 120)};
}

Status make_land(const Path& project, const Land& land, Log& log) {
  const Vec3 eye = pose_on_the_way(land, 0).position;
  std::string scene = text(
      R"({{"format": "helio.scene", "version": 1, "streaming": true,
      "cells": {{"size": {}, "load_radius": {}, "unload_radius": {}, "stand_in_radius": {}}},
      "nodes": [
        {{"uid": "eye", "components": {{"Transform": {{"position": [{}, {}, {}]}}, "Camera": {{}}}}}},
        {{"uid": "sun", "components": {{"Transform": {{"rotation": [-0.6, 0, 0, 0.8]}},
                                       "Light": {{"kind": "directional"}}}}}})",
      Land::cell_size, land.load_radius, land.load_radius + Land::cell_size / 2,
      land.stand_in_radius, eye.x, eye.y, eye.z);
  for (int x = 0; x < land.cells; ++x) {
    for (int z = 0; z < land.cells; ++z) {
      HELIO_TRY(write_ground(project, land, x, z));
      scene += cell_nodes(x, z);
    }
  }
  HELIO_TRY(write_file(project / "assets/main.scene", scene + "]}"));
  HELIO_TRY(write_file(project / "assets/marker.obj",
                       "v 0 4 0\nv -1 -1 1\nv 1 -1 1\nv 0 -1 -1\nf 1 2 3\nf 1 3 4\nf 1 4 2\n"));
  HELIO_TRY(write_file(
      project / "helio.json",
      R"({"format": "helio.project", "version": 1, "start_scene": "assets/main.scene"})"));
  JobPool jobs(processor_count());
  const std::unique_ptr<IdleEngine> engine = HELIO_TRY(IdleEngine::start(log, jobs, {}));
  HELIO_TRY(cook_project(project, engine->registry(), jobs, log));
  return {};
}

float lap_of(const Land& land) {
  const int side = (land.cells - 1) * Land::cell_size - 2 * land.load_radius;
  return static_cast<float>(side) * (2 + std::numbers::sqrt2_v<float>);
}

Result<Flown> fly(const Path& project, const Land& land, const Flight& flight, Log& log) {
  AssetStore assets({.memory_budget = flight.budget});
  HELIO_TRY(assets.mount(cooked_folder(project)));
  // With one thread for jobs, the main thread's time is all that a tick takes.
  JobPool jobs(1);
  Simulation simulation(log, jobs, 0);
  Modules modules = simulation_modules(assets, {}, {});
  if (flight.render) {
    modules.push_back(std::make_unique<Renderer>(*flight.render));
  }
  HELIO_TRY(simulation.start(std::move(modules)));
  Scene& scene = simulation.module<Scene>();

  Flown flown;
  flown.frames.resize(flight.frames);
  Pose pose = pose_on_the_way(land, 0);
  Duration tick_cpu{};
  Loop loop(simulation, [&] {
    *simulation.world().edit<Transform>(scene.active_camera()) = {pose};
    const Duration before = thread_cpu_time();
    simulation.step();
    tick_cpu = thread_cpu_time() - before;
  });
  const auto frame = [&] { loop.frame(virtual_frame_length(simulation.tick(), ticks_per_second)); };
  const Duration before = thread_cpu_time();
  HELIO_TRY(scene.load(assets.catalog().start_scene));
  frame();
  flown.start_cpu = thread_cpu_time() - before;

  for (float ticks = 0; FlownFrame& flown_frame : flown.frames) {
    pose = pose_on_the_way(land, ++ticks * flight.metres_in_tick);
    frame();
    flown_frame = observe(simulation, pose.position, flight.render.has_value());
    flown_frame.tick_cpu = tick_cpu;
  }
  flown.state_hash = HELIO_TRY(simulation.state_hash());
  flown.end = pose.position;
  if (flight.render) {
    flown.view = HELIO_TRY(simulation.module<Renderer>().capture());
    pose.rotation = yaw_pitch_roll(0, -pi / 2, 0);
    frame();
    frame();  // Nothing is then drawn on its way.
    flown.below = HELIO_TRY(simulation.module<Renderer>().capture());
    flown.settled = observe(simulation, pose.position, true);
  }
  flown.peak = assets.ledger().peak();
  for (const AssetRecord* const record : assets.catalog().all()) {
    const bool drawn = record->type == asset_type::model || record->type == asset_type::texture;
    const bool whole = record->path.starts_with("assets/land/") && !record->path.contains('#');
    flown.unique_bytes += drawn && whole ? record->facts.size : 0;
  }
  return flown;
}

}  // namespace helio::testing
