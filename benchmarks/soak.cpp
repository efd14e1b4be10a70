// Glimmer Isle for two hours of its time, in one run that draws nothing, under the monkey's input.
// Any fault ends the program. HELIO_SOAK_MINUTES and HELIO_SOAK_SEED give another length or run.
#include <algorithm>

#include "benchmarks/race.hpp"
#include "helio/cook/cook.hpp"
#include "helio/platform/heap.hpp"
#include "helio/player/detail/run.hpp"
#include "helio/player/testing/gestures.hpp"

namespace helio::bench {
namespace {

constexpr std::uint64_t ticks_in_minute = 60 * ticks_per_second;
constexpr std::uint64_t periods = 12;

std::uint64_t number_from(const char* variable, std::uint64_t otherwise) {
  const std::optional<std::string> given = environment_variable(variable);
  return given ? std::strtoull(given->c_str(), nullptr, 10) : otherwise;
}

/// The run must be one, so in this copy Quit only says so.
void copy_without_quit(const Path& to) {
  const Path game = Path(HELIO_SOURCE_DIR) / "games/glimmer-isle";
  std::filesystem::copy(game, to, std::filesystem::copy_options::recursive);
  constexpr std::string_view quit = "world.quit()";
  for (const std::string& name : must(list_files(to / "assets"))) {
    const Path file = to / "assets" / name;
    std::string code = name.ends_with(".lua") ? std::string(as_text(must(read_file(file)))) : "";
    for (std::size_t at = 0; (at = code.find(quit)) != std::string::npos;) {
      must(write_file(file, code.replace(at, quit.size(), R"(print("quit"))")));
    }
  }
}

std::int64_t live_heap() {
  std::int64_t bytes = 0;
  for (const HeapUse& use : heap_use()) {
    bytes += use.live_bytes;
  }
  return bytes;
}

double megabytes(auto bytes) {
  return static_cast<double>(bytes) / 1e6;
}

/// What shows that the game was played, and not left in a menu.
class Evidence {
 public:
  explicit Evidence(Scene& scene) : scene_(scene), current_(scene.scenes().current()) {
    scene.on_restored([this](std::span<const Entity> /*nodes*/) { restored_ = true; });
  }

  void after_tick() {
    if (!scene_.valid(title_)) {
      const Scene::Nodes found = scene_.find_all([&](Entity node, const Node& /*identity*/) {
        return scene_.name_of(node) == "title" && scene_.uid_of(node) == "ui/title";
      });
      title_ = found.empty() ? Entity() : found.front();
    }
    ++ticks_;
    const bool paused = scene_.simulation().time().paused;
    played_ += !paused && title_ && !scene_.active(title_) ? 1 : 0;
    const std::size_t cells = scene_.scenes().counts().cells_loaded;
    cells_ += cells - std::min(std::exchange(cells_now_, cells), cells);
    const bool was_changing = std::exchange(changing_, scene_.scenes().changing());
    const Guid current = scene_.scenes().current();
    const bool is_other = !changing_ && std::exchange(current_, current) != current;
    scenes_ += !changing_ && (was_changing || is_other) ? 1 : 0;
    restores_ += std::exchange(restored_, false) ? 1 : 0;
  }

  [[nodiscard]] std::string describe() const {
    return text(
        "{:.0f}% of {} ticks were neither paused nor on the title; at least {} cells "
        "loaded, {} changes of scene, {} saves restored",
        100 * static_cast<double>(played_) / static_cast<double>(ticks_), ticks_, cells_, scenes_,
        restores_);
  }

 private:
  Scene& scene_;
  Guid current_;
  Entity title_;
  bool changing_ = false;
  bool restored_ = false;
  std::size_t cells_now_ = 0;
  std::uint64_t ticks_ = 0;
  std::uint64_t played_ = 0;
  std::uint64_t cells_ = 0;
  std::uint64_t scenes_ = 0;
  std::uint64_t restores_ = 0;
};

/// Memory rises and falls with where the hero is, and a leak raises its floor. So this compares the
/// least of the last third with that of the middle one; the first is left for warming up.
void print_verdict(std::string_view what, std::span<const std::int64_t> floors) {
  constexpr std::size_t third = periods / 3;
  const std::int64_t before = std::ranges::min(floors.subspan(third, third));
  const std::int64_t after = std::ranges::min(floors.last(third));
  print_note(
      text("{}: {}. Its least is {:.2f} MB in the middle third, and {:.2f} MB in the last; "
           "1% more is allowed",
           what, after <= before + before / 100 ? "level" : "NOT LEVEL", megabytes(before),
           megabytes(after)));
}

void print_growth(std::span<const HeapUse> before) {
  std::vector<HeapUse> growth = heap_use();
  for (std::size_t owner = 0; owner < before.size(); ++owner) {
    growth[owner].live_bytes -= before[owner].live_bytes;
  }
  std::ranges::sort(growth, std::greater(), &HeapUse::live_bytes);
  std::string most;
  for (const HeapUse& use : std::span(growth).first(3)) {
    most += text("{}{} {:+.2f} MB", most.empty() ? "" : ", ", use.owner, megabytes(use.live_bytes));
  }
  print_note(text("The owners that grew most in the second half: {}", most));
}

}  // namespace

void soak() {
  const std::uint64_t minutes = std::max<std::uint64_t>(number_from("HELIO_SOAK_MINUTES", 120), 1);
  const std::uint64_t seed = number_from("HELIO_SOAK_SEED", 0);
  const std::uint64_t ticks = minutes * ticks_in_minute;
  std::uint64_t quits = 0;
  Log log([&](Severity severity, std::string_view line) {
    quits += severity == Severity::Info && line.ends_with("quit") ? 1 : 0;
    if (severity == Severity::Fault) {
      give_up(fail("{}", line).error());
    }
  });
  JobPool jobs(processor_count());
  const TemporaryFolder folder = must(TemporaryFolder::create());
  const Path game = folder.path() / "game";
  copy_without_quit(game);
  must(cook_project(game, must(IdleEngine::start(log, jobs, {}))->registry(), jobs, log));

  const Path content = cooked_folder(game);
  RunOptions options{
      .headless = true, .size = detail::monkey_window, .seed = static_cast<std::int64_t>(seed)};
  options.user_folder = folder.path() / "user";
  detail::Harness harness{.events = detail::events_of(detail::invent_gestures(
                              must(detail::controls_to_try(content)), seed, ticks))};
  const auto run =
      must(detail::Run::open(content, std::move(options), jobs, log, {}, std::move(harness)));
  Evidence evidence(run->simulation().module<Scene>());
  std::vector<std::int64_t> least_heap(periods, INT64_MAX);
  std::vector<std::int64_t> least_resident(periods, INT64_MAX);
  std::vector<HeapUse> half_way;
  for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
    run->advance();
    if (run->simulation().tick() != tick) {
      give_up(fail("the game stopped at tick {}", run->simulation().tick()).error());
    }
    evidence.after_tick();
    const std::uint64_t period = (tick - 1) / (ticks / periods);
    if (tick % ticks_per_second == 0) {
      least_heap[period] = std::min(least_heap[period], live_heap());
      least_resident[period] =
          std::min(least_resident[period], static_cast<std::int64_t>(resident_bytes()));
    }
    if (tick == ticks / 2) {
      half_way = heap_use();
    }
    if (tick % (ticks / periods) == 0) {
      print_note(
          text("{:5.1f} min: live heap {:6.2f} MB (least {:6.2f}), resident {:6.1f} MB, {} nodes",
               static_cast<double>(tick) / ticks_in_minute, megabytes(live_heap()),
               megabytes(least_heap[period]), megabytes(resident_bytes()),
               run->simulation().world().size()));
    }
  }
  run->finish();
  print_note(text("No fault. {}; Quit was pressed {} times", evidence.describe(), quits));
  print_verdict("The live heap", least_heap);
  print_verdict("Resident memory", least_resident);
  print_growth(half_way);
}

}  // namespace helio::bench
