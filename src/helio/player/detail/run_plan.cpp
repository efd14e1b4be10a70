#include "helio/player/detail/run_plan.hpp"

#include "helio/asset/shipping.hpp"
#include "helio/core/json.hpp"
#include "helio/core/version.hpp"
#include "helio/player/detail/asset_changes.hpp"

namespace helio::detail {
namespace {

Result<const AssetRecord*> choose_scene(const RunOptions& options, const RunOrigin* earlier,
                                        const Catalog& catalog) {
  if (!options.scene.empty()) {
    return catalog.resolve({}, options.scene, asset_type::scene)
        .transform_error([](const Error& error) { return error.within("--scene"); });
  }
  if (earlier == nullptr && catalog.start_scene && catalog.find(catalog.start_scene) == nullptr) {
    return fail("the project cannot run, as its start scene failed to cook");
  }
  if (earlier == nullptr) {
    return in_file("helio.json", catalog.resolve(catalog.start_scene, {}, asset_type::scene));
  }
  const Guid guid{from_hex(earlier->scene_guid).value_or(0)};
  return in_file((options.restore.empty() ? options.replay : options.restore).string(),
                 catalog.resolve(catalog.find(guid) != nullptr ? guid : Guid(), earlier->scene_path,
                                 asset_type::scene));
}

/// Bindings are outside the simulation, so of the input map only its rules count.
std::string content_hash(const Registry& registry, const Catalog& catalog, const InputMap& map) {
  const std::uint64_t hash = hash_number(catalog.limits.bytes_per_frame, registry.fingerprint());
  return to_hex(hash_number(map.rules_hash(), hash_number(assets_hash(catalog), hash)));
}

Status plan_settings(const RunOptions& options, const Catalog& catalog, Log& log, RunPlan& plan) {
  plan.user_folder = options.user_folder.empty() && !options.headless && !plan.replay
                         ? user_folder(catalog.project_name)
                         : options.user_folder;
  plan.settings_file = SettingsFile(plan.user_folder, log);
  // Either way they are read from this text, so that a run and its replay have the very same.
  const std::string json =
      plan.replay ? plan.replay->origin.settings : write_json(plan.settings_file.values());
  plan.settings = HELIO_TRY(parse_json(json, options.replay.string()));
  if (plan.settings.as<Value::Object>() == nullptr) {
    return fail_at(options.replay.string(), {}, "the recording's settings are damaged");
  }
  return {};
}

}  // namespace

Result<RunPlan> plan_run(const RunOptions& options, const Catalog& catalog, Log& log) {
  RunPlan plan;
  const RunOrigin* earlier = nullptr;
  if (!options.input.empty()) {
    const Bytes json = HELIO_TRY(read_file(options.input));
    plan.timed_events = HELIO_TRY(parse_timed_events(as_text(json), options.input.string()));
  }
  if (!options.replay.empty()) {
    earlier = &plan.replay.emplace(HELIO_TRY(read_recording(options.replay))).origin;
    if (plan.replay->cut_short) {
      log.warn(text("{}: the file is cut short; it plays up to tick {}", options.replay.string(),
                    plan.replay->end_tick()));
    }
    if (!options.input.empty()) {
      log.warn("--input has no effect on a replay, whose input is the recording's");
    }
  }
  if (!options.restore.empty()) {
    earlier = &plan.restore.emplace(HELIO_TRY(read_recording(options.restore))).origin;
    if (!plan.restore->snapshot) {
      return fail_at(options.restore.string(), {},
                     "this holds no snapshot; make one with --snapshot");
    }
  }
  plan.scene = *HELIO_TRY(choose_scene(options, earlier, catalog));
  if (earlier != nullptr) {
    plan.seed = earlier->seed;
  } else if (!options.headless) {
    plan.seed = static_cast<std::int64_t>(entropy() >> 32);  // Short enough to type.
  }
  plan.seed = options.seed.value_or(plan.seed);
  HELIO_TRY(plan_settings(options, catalog, log, plan));
  return plan;
}

Status rewind_assets(RunPlan& plan, AssetStore& assets, Log& log, JobPool& jobs,
                     const GameModules& game) {
  Recording& recording = *plan.replay;
  const Replacements at_start = HELIO_TRY(assets_before(recording, 0));
  if (at_start.empty()) {
    return {};
  }
  const Catalog present = assets.catalog();
  const auto rewind = [&]() -> Result<std::string> {
    for (const auto& [hash, file] : recording.attachments) {
      HELIO_TRY(assets.give(file));
    }
    assets.set_catalog(HELIO_TRY(with_replacements(present, at_start)));
    return content_hash(HELIO_TRY(IdleEngine::start(log, jobs, game))->registry(), assets.catalog(),
                        HELIO_TRY(load_input_map(assets)));
  };
  if (recording.origin.simulation_version != simulation_version ||
      rewind() != recording.origin.content) {
    assets.set_catalog(present);
    drop_reloads(recording);
    plan.replay_content = "";  // Without its reloads it is another run, whatever it starts from.
    return {};
  }
  plan.replay_content = recording.origin.content;
  if (plan.restore) {
    assets.set_catalog(HELIO_TRY(with_replacements(
        present, HELIO_TRY(assets_before(recording, plan.restore->origin.first_tick)))));
  }
  return {};
}

RunOrigin origin_of(const RunPlan& plan, const Simulation& simulation) {
  return {
      .engine = std::string(version()),
      .simulation_version = simulation_version,
      .content = content_hash(simulation.registry(), simulation.module<Scene>().assets().catalog(),
                              simulation.module<Input>().map()),
      .scene_guid = to_hex(plan.scene.guid.value),
      .scene_path = plan.scene.path,
      .seed = plan.seed,
      .settings = write_json(plan.settings, JsonLayout::Compact)};
}

std::string mismatch(const RunOrigin& theirs, const RunOrigin& ours) {
  if (theirs.simulation_version != ours.simulation_version) {
    return text("another version of the simulation ({}, in helio {}; this is {})",
                theirs.simulation_version, theirs.engine, ours.simulation_version);
  }
  return theirs.content != ours.content ? "other content than the project has now" : "";
}

}  // namespace helio::detail
