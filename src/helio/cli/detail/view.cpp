// `view` plays a project that it makes for the one model, so what it shows is what a game would.
#include <algorithm>
#include <cmath>

#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/run.hpp"
#include "helio/command/options.hpp"
#include "helio/cook/inspect.hpp"
#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"

namespace helio::detail {
namespace {

struct ViewArguments {
  cooking::Inspection model{.time = -1};  ///< Below zero if no time is given.
  Path sky;
  Vec2 turn{0.45F, -0.3F};  ///< The camera's yaw and pitch.
  Arguments play;
};

std::string sky_in_project(const Path& sky) {
  return "assets/the sky" + sky.extension().string();
}

/// A clip with no time is played, unless all that is asked for is one picture.
bool plays(const ViewArguments& given) {
  const RunOptions& run = given.play.run;
  return !given.model.animation.empty() && given.model.time < 0 &&
         (run.ticks || (!run.headless && run.screenshot.empty()));
}

/// The model is scaled to fit a ball of radius 1 at the origin, so one stage suits any.
std::string stage_scene(const std::string& model, const Box& bounds, const ViewArguments& given) {
  const Extent size = given.play.run.size;
  constexpr float fov = 0.6F;
  const float radius = glm::length(bounds.size()) / 2;
  const float scale = radius > 0 ? 1 / radius : 1;
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  const float narrowest = std::atan(std::tan(fov / 2) * std::min(aspect, 1.0F));
  const float distance = 1.05F / std::sin(narrowest);
  const bool plain = given.sky.empty();
  const auto json = [](const Value& value) { return write_json(value, JsonLayout::Compact); };
  std::string clip = given.model.animation;
  std::ranges::replace(clip, '/', '_');
  const std::string animator =
      plays(given) ? text(R"(, "Animator": {{"start": {}}})", json(clip)) : "";
  return text(R"({{"format": "helio.scene", "version": 1, "nodes": [
    {{"uid": "model", "components": {{
      "Transform": {{"position": {}, "scale": {}}}, "Model": {{"asset": {}}}{}}}}},
    {{"uid": "eye", "components": {{
      "Camera": {{"fov": {}, "far": {}, "bloom": 0.1, "occlusion_radius": 0.15}},
      "CameraRig": {{"distance": {}, "yaw": {}, "pitch": {}}}}}}},
    {{"uid": "sun", "components": {{
      "Transform": {{"rotation": [-0.37, -0.16, -0.06, 0.91]}},
      "Light": {{"kind": "directional", "intensity": {}, "shadow_distance": {}}},
      "Sky": {{"zenith": [0.42, 0.45, 0.5], "horizon": [0.3, 0.31, 0.33],
               "ground": [0.16, 0.16, 0.17], "ambient": {}, "texture": {}}}}}}}]}})",
              json(to_value(-bounds.center() * scale)), json(to_value(Vec3(scale))), json(model),
              animator, fov, distance + 100, distance, given.turn.x, given.turn.y,
              plain ? 1.8 : 0.0, distance + 1, plain ? 2.3 : 1.0,
              plain ? "null" : json(sky_in_project(given.sky)));
}

/// Copies the model, and the files that it names, so that its paths to them hold. Gives its path.
Result<std::string> copy_model(const Path& file, const Value& used, const Path& project) {
  const Path source = absolute(file).lexically_normal();
  std::vector<Path> files = {source};
  Path shared = source.parent_path();
  for (const Value& relative : used.elements()) {
    files.push_back((source.parent_path() / *relative.as<std::string>()).lexically_normal());
    while (*files.back().lexically_relative(shared).begin() == "..") {
      shared = shared.parent_path();
    }
  }
  for (const Path& each : files) {
    HELIO_TRY(write_file(project / "assets" / each.lexically_relative(shared),
                         HELIO_TRY(read_file(each)), Durability::Cache));
  }
  return (Path("assets") / source.lexically_relative(shared)).string();
}

/// Empty if there is none.
std::string first_clip(const Value& facts) {
  const Value* const clips = facts.find("animations");
  if (clips == nullptr || clips->elements().empty()) {
    return "";
  }
  const auto* const name = clips->elements()[0].find("name")->as<std::string>();
  return name != nullptr ? *name : "0";
}

Status write_project(const ViewArguments& given, const Path& project) {
  JobPool jobs(given.play.threads);
  cooking::Inspection asked = given.model;
  asked.jobs = &jobs;
  if (asked.animation.empty() && asked.time >= 0) {
    asked.animation = first_clip(HELIO_TRY(inspect_file(asked)));
  }
  asked.time = std::max(asked.time, 0.0F);
  const Value facts = HELIO_TRY(inspect_file(asked));
  const Value* const bounds = facts.find("bounds");
  if (bounds == nullptr || bounds->is_null()) {
    return fail_at(asked.file.string(), {}, "{}",
                   bounds == nullptr ? "this is not a model file" : "it has nothing to show");
  }
  const Box box{HELIO_TRY(from_value<Vec3>(*bounds->find("min"))),
                HELIO_TRY(from_value<Vec3>(*bounds->find("max")))};
  const std::string model = HELIO_TRY(copy_model(asked.file, *facts.find("files"), project));
  const auto write = [&](const std::string& path, std::string_view format, Value::Object members) {
    members.insert(members.begin(), {{"format", format}, {"version", 1}});
    return write_file(project / path, write_json(std::move(members)), Durability::Cache);
  };
  HELIO_TRY(
      write(model + ".meta", "helio.meta",
            {{"guid", to_hex(derive_guid(model).value)},
             {"settings", Value::Object{{"animation", asked.animation}, {"time", asked.time}}}}));
  HELIO_TRY(write(
      "assets/input.json", "helio.input",
      {{"actions", Value::Object{{"look", Value::Array{"mouse/delta", "pad/right_stick"}}}}}));
  HELIO_TRY(
      write("helio.json", "helio.project",
            {{"name", asked.file.filename().string()}, {"start_scene", "assets/stage.scene"}}));
  if (!given.sky.empty()) {
    HELIO_TRY(write_file(project / sky_in_project(given.sky), HELIO_TRY(read_file(given.sky)),
                         Durability::Cache));
  }
  return write_file(project / "assets/stage.scene", stage_scene(model, box, given),
                    Durability::Cache);
}

Result<Outcome> view(const ViewArguments& given, const Context& context) {
  const TemporaryFolder project = HELIO_TRY(TemporaryFolder::create());
  HELIO_TRY(write_project(given, project.path()));
  Arguments play = given.play;
  play.project = project.path();
  play.reload = false;
  // Nothing moves, so one tick is enough where nobody watches.
  if (!play.run.ticks && (play.run.headless || !play.run.screenshot.empty())) {
    play.run.headless = true;
    play.run.ticks = 1;
  }
  return cook_and_play(play, context);
}

}  // namespace

Command view_command() {
  const auto given = std::make_shared<ViewArguments>();
  std::vector<Option> options = pose_options(given->model.animation, given->model.time);
  options.insert(options.begin(),
                 path_option("FILE", "FILE", "A glTF, FBX or OBJ file", given->model.file));
  options.insert(
      options.end(),
      {path_option("--sky", "FILE.hdr", "Light it with this panorama alone", given->sky),
       number_option("--yaw", "RADIANS", "Round the model, from its front (default 0.45)", -7.0F,
                     7.0F, given->turn.x),
       number_option("--pitch", "RADIANS", "Below zero looks down on it (default -0.3)", -1.4F,
                     1.4F, given->turn.y)});
  for (Option& option : run_options(given->play)) {
    constexpr auto of_a_game = std::to_array<std::string_view>(
        {"PROJECT", "--scene", "--record", "--snapshot", "--restore", "--reload", "--no-reload",
         "--schedule", "--debug", "--mount", "--late-loads", "--user-dir"});
    if (!std::ranges::contains(of_a_game, option.name)) {
      options.push_back(std::move(option));
    }
  }
  return {"view", "Show one model, framed and lit", std::move(options),
          [given](const Context& context) { return view(*given, context); },
          [given] { return check_options(given->play); }};
}

}  // namespace helio::detail
