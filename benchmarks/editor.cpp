// What the editor's work costs in a scene of 100,000 nodes, against one of 1,000.
#include <algorithm>

#include "benchmarks/race.hpp"
#include "helio/core/json.hpp"
#include "helio/editor/shell.hpp"

namespace helio::bench {
namespace {

using namespace editing;

constexpr Extent window{800, 500};

/// Groups of ten, on a grid: a root, and nine boxes below it.
std::string level_of(std::size_t nodes, const CanonicalForm& form) {
  Value::Array all;
  for (std::size_t index = 0; index < nodes; ++index) {
    const std::size_t group = index / 10;
    Value& node = all.emplace_back(Value::Object{{"uid", text("n{}", index)}});
    if (index % 10 == 0) {
      node.set("components", {})
          .set("Transform", {})
          .set("position", Value::Array{group % 100 * 12, 0, group / 100 * 12});
      continue;
    }
    node.set("parent", text("n{}", group * 10));
    Value& components = node.set("components", {});
    components.set("Transform", {}).set("position", Value::Array{index % 10, 0.5, 0});
    components.set("Shape", {}).set("color", Value::Array{0.2, 0.4, 0.6});
  }
  const Value scene =
      Value::Object{{"format", "helio.scene"}, {"version", 1}, {"nodes", std::move(all)}};
  return write_scene(must(read_scene(write_json(scene), {}, form)));
}

struct Costs {
  double open_seconds = 0;
  double first_frame_seconds = 0;
  std::vector<double> model;  ///< For each operation, in nanoseconds, as the next.
  std::vector<double> with_frame;
};

double nanoseconds(Duration duration) {
  return static_cast<double>(duration.count());
}

/// ImGui has one context at a time, so the two scenes cannot take turns.
Costs measure(std::size_t nodes) {
  const TemporaryFolder project = must(TemporaryFolder::create());
  must(write_file(project.path() / "helio.json", R"({"format": "helio.project", "version": 1})"));
  must(make_folder(project.path() / "assets"));
  const EditOptions options{
      .project = project.path(), .headless = true, .threads = processor_count()};
  const GameModules game;
  Log quiet([](Severity /*severity*/, std::string_view /*line*/) {});
  Console console(quiet);
  Display display(quiet, {});
  const auto work = must(Workspace::open(options, game, console, display));
  must(write_file(project.path() / "assets/level.scene", level_of(nodes, work->library().form)));
  work->cook().cook_soon();
  work->wait_for_cook();
  Layout layout;
  Shell shell(*work, display, nullptr, layout, {});
  const auto frame = [&] { must(shell.frame(window, Duration(1))); };

  Costs costs;
  const Duration start = monotonic_time();
  must(work->open_scene("assets/level.scene"));
  costs.open_seconds = nanoseconds(monotonic_time() - start) / 1e9;
  Tab& tab = *work->tab();
  tab.eye.emplace();
  frame();
  costs.first_frame_seconds = nanoseconds(monotonic_time() - start) / 1e9;
  must(shell.capture(window));

  constexpr std::size_t rounds = 31;
  const auto uid_in = [&](std::size_t round) {
    return text("n{}", round * (nodes / rounds) / 10 * 10);
  };
  const std::vector<std::function<void(std::size_t)>> operations = {
      [&](std::size_t round) { tab.selection.set({uid_in(round)}); },
      [&](std::size_t round) {
        must(set_property(tab.context, uid_in(round), "Transform.position.y", 1));
      },
      [&](std::size_t /*round*/) { tab.context.document.undo(); },
      [&](std::size_t round) { must(duplicate_nodes(tab.context, {uid_in(round)})); },
      [&](std::size_t /*round*/) { tab.context.document.undo(); }};
  for (const auto& operation : operations) {
    std::vector<double> model;
    std::vector<double> whole;
    for (std::size_t round = 0; round < rounds; ++round) {
      const Duration before = thread_cpu_time();
      operation(round);
      work->sync();
      model.push_back(nanoseconds(thread_cpu_time() - before));
      frame();
      whole.push_back(nanoseconds(thread_cpu_time() - before));
    }
    std::ranges::sort(model);
    std::ranges::sort(whole);
    costs.model.push_back(model[rounds / 2]);
    costs.with_frame.push_back(whole[rounds / 2]);
  }
  return costs;
}

}  // namespace

void editor() {
  prepare_vulkan();
  const Costs small = measure(1000);
  const Costs large = measure(100'000);
  constexpr std::array names = {"select", "edit", "undo that", "duplicate ten nodes", "undo that"};
  for (std::size_t index = 0; index < names.size(); ++index) {
    print_row(text("editor, 100,000 nodes: {}", names[index]), large.with_frame[index],
              "1,000 nodes", small.with_frame[index], 0.5);
    print_row("  the same, without its frame", large.model[index], "1,000 nodes",
              small.model[index], 0);
  }
  print_note(text("it opens in {:.2f} s, and its first frame is submitted by {:.2f} s",
                  large.open_seconds, large.first_frame_seconds));
}

}  // namespace helio::bench
