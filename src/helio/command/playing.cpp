#include "helio/command/playing.hpp"

#include <iostream>

#include "helio/asset/pack.hpp"
#include "helio/command/options.hpp"
#include "helio/command/picture_options.hpp"

namespace helio::detail {
namespace {

constexpr std::uint64_t max_tick = std::uint64_t{1} << 40;

Option reload_option(std::string_view name, std::string_view help, bool on, Arguments& given) {
  return {name, {}, help, [&given, on](std::string_view /*value*/) {
            return std::exchange(given.reload, on) == !on
                       ? fail("--reload and --no-reload do not go together")
                       : Status();
          }};
}

Value describe_divergence(const RunReport& report) {
  const std::vector<std::string>& parts = report.divergence->parts;
  Value described = Value::Object{{"parts", Value::Array(parts.begin(), parts.end())}};
  if (const std::optional<Explanation>& found = report.explanation) {
    constexpr std::size_t most_listed = 100;
    Value::Array differences;
    for (const auto& [path, one, other] : std::views::take(found->differences, most_listed)) {
      differences.emplace_back(Value::Object{{"path", path}, {"replayed", one}, {"other", other}});
    }
    described.set("against", found->against_keyframe ? "keyframe" : "replay");
    described.set("ticks", found->ticks);
    described.set("differences", std::move(differences));
  }
  return described;
}

/// What `--console` and `--watch` have found goes ahead of the summary.
void add_findings(const RunReport& report, Outcome& outcome) {
  Value::Array answers;
  for (const auto& [line, answer, failed] : report.answers) {
    answers.emplace_back(Value::Object{{"line", line}, {failed ? "error" : "answer", answer}});
  }
  Value::Array changes;
  std::string lines;
  for (const WatchedChange& change : report.watched) {
    changes.emplace_back(Value::Object{{"tick", change.tick},
                                       {"path", change.path},
                                       {"value", change.value},
                                       {"by", change.writer}});
    lines += change.describe() + "\n";
  }
  outcome.json.set("console", std::move(answers));
  outcome.json.set("watched", std::move(changes));
  outcome.text.insert(0, lines);
}

Outcome describe_run(const RunReport& report, bool replay) {
  const auto spread = [](const Spread& times) {
    return Value::Object{{"median", times.median}, {"p99", times.p99}, {"max", times.max}};
  };
  Value::Object memory;
  for (const HeapUse& use : report.memory) {
    memory.push_back({std::string(use.owner), use.live_bytes});
  }
  std::ranges::sort(memory, {}, &Value::Member::key);
  const auto& [allocations, last_tick] = report.tick_allocations;
  const Value::Object tick_allocations{{"total", allocations},
                                       {"last_tick", last_tick ? Value(*last_tick) : Value()}};
  const StreamingSummary& loads = report.streaming;
  const Value::Object streaming{
      {"asset_bytes", loads.asset_bytes},     {"peak_asset_bytes", loads.peak_asset_bytes},
      {"memory_budget", loads.memory_budget}, {"loads", loads.loads},
      {"loaded_bytes", loads.loaded_bytes},   {"worst_frame_ms", loads.worst_frame_ms}};
  const std::optional<std::string> hash = report.state_hash.transform(to_hex);
  Outcome outcome{Value::Object{{"ticks", report.ticks},
                                {"frames", report.frames},
                                {"seed", report.seed},
                                {"state_hash", hash ? Value(*hash) : Value()},
                                {"entities", report.entities},
                                {"resident_bytes", report.resident_bytes},
                                {"memory", memory},
                                {"streaming", streaming},
                                {"tick_allocations", tick_allocations},
                                {"tick_ms", spread(report.tick_ms)},
                                {"frame_cpu_ms", spread(report.frame_cpu_ms)}},
                  text("{} ticks, seed {}, {} entities, state hash {}\n", report.ticks, report.seed,
                       report.entities, hash.value_or("unknown"))};
  if (report.render) {
    outcome.json.set("render", describe_render(*report.render));
  }
  if (const std::optional<SoundReport>& sound = report.sound) {
    outcome.json.set("sound", Value::Object{{"playing", sound->playing},
                                            {"buffer_frames", sound->buffer_frames},
                                            {"latency_ms", sound->latency_frames * 1e3 / mix_rate},
                                            {"device_underruns", sound->device_underruns},
                                            {"stream_underruns", sound->stream_underruns},
                                            {"late_ticks", sound->late_ticks}});
  }
  if (replay) {
    outcome.json.set("checked", report.checked);
    outcome.json.set("diverged_at", report.divergence ? Value(report.divergence->tick) : Value());
    outcome.json.set("divergence", report.divergence ? describe_divergence(report) : Value());
    outcome.text += report.checked && report.ticks > 0 && !report.divergence
                        ? "the replay matches its recording\n"
                        : "";
  }
  add_findings(report, outcome);
  return outcome;
}

}  // namespace

bool Arguments::plays_only_sources() const {
  return run.mounts.empty() && !is_pack(project);
}

std::vector<Option> run_options(Arguments& given) {
  RunOptions& run = given.run;
  std::vector<Option> options = {
      content_option(given.project),
      paths_option("--mount", "PATH", "Lay a patch, pack or cooked folder over it; may be repeated",
                   run.mounts),
      path_option("--scene", "PATH", "Start with this scene of the project", given.scene),
      flag_option("--headless", "No window or sound card; run as fast as possible", run.headless),
      flag_option("--render", "Headless, render every frame all the same", run.render),
      reload_option("--reload", "Take saved files into the running game (default in a window)",
                    true, given),
      reload_option("--no-reload", "Keep the content that the run starts with", false, given),
      number_option("--ticks", "N", "Stop after N ticks (60 a second)", std::uint64_t{0}, max_tick,
                    run.ticks),
      number_option("--fps", "F", "The virtual frame rate (headless default 60)", 1.0, 10'000.0,
                    run.fps),
      threads_option(given.threads),
      number_option("--seed", "N", "The random seed (headless default 0)",
                    std::numeric_limits<std::int64_t>::min(),
                    std::numeric_limits<std::int64_t>::max(), run.seed),
      path_option("--input", "FILE", "Device events to feed in, as JSON", run.input),
      path_option("--user-dir", "DIR", "Keep the player's settings, bindings and saves here",
                  run.user_folder),
      path_option("--record", "FILE", "Write the journal, for `helio replay`", run.record),
      number_option("--keyframes", "S",
                    "Seconds between that recording's snapshots (default 10; 0 for none)",
                    std::uint64_t{0}, std::uint64_t{86'400}, given.keyframe_seconds),
      {"--watch", "NODE.Component.field",
       "Print each change to it, and what made it; may be repeated",
       [&run](std::string_view path) {
         run.watches.emplace_back(path);
         return Status();
       },
       true},
      flag_option("--console", "Headless, first obey Lua and :commands from standard input",
                  given.console),
      path_option("--audio", "FILE.wav", "Write all that was mixed", run.audio),
      number_option("--audio-buffer", "FRAMES",
                    "The sound device's buffer, in place of the project's", least_buffer_frames,
                    most_buffer_frames, run.audio_buffer),
      number_option("--audio-latency", "MS", "What the speakers add, for synchronized sounds", 0,
                    most_audio_latency_ms, run.audio_latency_ms),
      path_option("--dump", "FILE", "Write the final world, as a scene", run.dump),
      path_option("--snapshot", "FILE", "Write the final state, for --restore", run.snapshot),
      path_option("--restore", "FILE", "Go on from a snapshot, and count ticks on from its own",
                  run.restore),
      path_option("--trace", "FILE", "Write a profile, for Perfetto", run.trace),
      path_option("--schedule", "FILE.dot", "Draw the systems and their order, for Graphviz",
                  run.schedule),
      path_option("--memory", "FILE", "Write what is in memory and why, at the end and on F8",
                  run.memory),
      path_option("--streaming", "FILE.csv", "Write what loading did in each frame", run.streaming),
      {"--memory-budget", "MIB", "For assets, in place of the project's",
       [&run](std::string_view size) {
         return parse_number(size, 0.001, 0x1p24).transform([&](double mebibytes) {
           run.memory_budget = std::llround(mebibytes * 0x1p20);
         });
       }},
      number_option("--io-delay", "MS", "Each read of an asset waits a random time up to this", 0.0,
                    60'000.0, run.io_delay_ms),
      flag_option("--late-loads", "Headless, ticks do not wait for loads, as in a window",
                  run.late_loads),
      flag_option("--debug", "In a window, ` opens the console, and F4 to F10 travel in time",
                  run.debug),
  };
  options.append_range(picture_options(run));
  return options;
}

std::vector<Option> seek_options(Arguments& given) {
  return {number_option("--from", "TICK", "Seek to this tick first", std::uint64_t{0}, max_tick,
                        given.run.from),
          number_option("--to", "TICK", "Stop when this many ticks have run", std::uint64_t{0},
                        max_tick, given.to)};
}

Status check_options(const Arguments& given) {
  const RunOptions& run = given.run;
  if (!run.restore.empty() && (run.seed || !given.scene.empty())) {
    return fail(
        "a snapshot has its own scene and random state: --restore goes with neither --scene nor "
        "--seed");
  }
  if (given.console && !run.headless) {
    return fail("--console is for --headless; in a window, --debug has the console under `");
  }
  if (given.reload == true && !run.replay.empty()) {
    return fail("a replay has the reloads of its recording, and takes no --reload");
  }
  if (given.reload == true && !given.plays_only_sources()) {
    return fail("--reload takes a project's own files, so it goes with neither a pack nor --mount");
  }
  std::vector<std::pair<std::string_view, Path>> files = {{"the project", given.project},
                                                          {"the recording", run.replay},
                                                          {"--input", run.input},
                                                          {"--restore", run.restore}};
  for (const Path& mount : run.mounts) {
    files.emplace_back("--mount", mount);
  }
  const std::size_t inputs = files.size();
  files.insert(files.end(), {{"--record", run.record},
                             {"--screenshot", run.screenshot},
                             {"--audio", run.audio},
                             {"--dump", run.dump},
                             {"--snapshot", run.snapshot},
                             {"--trace", run.trace},
                             {"--schedule", run.schedule},
                             {"--frame-graph", run.frame_graph},
                             {"--memory", run.memory},
                             {"--streaming", run.streaming}});
  std::map<Path, std::string_view> users;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto& [option, path] = files[index];
    if (path.empty()) {
      continue;
    }
    std::error_code ignored;
    const auto [other, is_first] = users.emplace(
        std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored), option);
    // A snapshot may take the place of the one that it went on from.
    if (!is_first && index >= inputs && (option != "--snapshot" || other->second != "--restore")) {
      return fail("{} would overwrite {}, which is also {}", option, path.string(), other->second);
    }
  }
  return {};
}

Result<Outcome> play_content(const Path& content, const Arguments& given, JobPool& jobs,
                             const Context& context) {
  RunOptions options = given.run;
  options.scene = path_in_project(given.project, given.scene);
  if (given.to) {
    options.ticks = std::min(*given.to, options.ticks.value_or(max_tick));
  }
  if (given.keyframe_seconds) {
    options.keyframe_ticks = *given.keyframe_seconds * ticks_per_second;
  }
  if (given.console) {
    options.commands = [] {
      std::string line;
      return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
    };
  }
  options.progress = [&](std::uint64_t done, std::uint64_t total) {
    context.console.show_progress("ticks", done, total);
  };
  catch_interrupts();
  const RunReport report =
      HELIO_TRY(play(content, options, jobs, context.console.log(), context.game));
  return describe_run(report, !options.replay.empty());
}

}  // namespace helio::detail
