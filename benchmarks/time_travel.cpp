// Glimmer Isle's tour, on one thread: how fast it simulates, and what recording adds. Then the same
// controls over and over for half an hour, to see how large that recording is and how long a seek
// takes.
#include <algorithm>

#include "benchmarks/race.hpp"
#include "helio/cook/cook.hpp"
#include "helio/player/detail/run.hpp"

namespace helio::bench {
namespace {

constexpr std::uint64_t half_an_hour = 30 * 60 * ticks_per_second;

class Tour {
 public:
  Tour() {
    const Path game = Path(HELIO_SOURCE_DIR) / "games/glimmer-isle";
    must(cook_project(game, must(IdleEngine::start(log_, jobs_, {}))->registry(), jobs_, log_));
    content_ = cooked_folder(game);
    events_ = must(parse_timed_events(as_text(must(read_file(game / "recordings/tour.json"))), {}));
    ticks = must(read_recording(game / "recordings/tour.rec")).end_tick();
  }

  /// With the tour's controls this many times.
  std::unique_ptr<detail::Run> open(RunOptions options, std::uint64_t times = 1) {
    detail::Harness harness;
    for (std::uint64_t round = 0; round < times; ++round) {
      for (const TimedEvent& timed : events_) {
        harness.events.emplace_back(timed.tick + round * ticks, timed.event);
      }
    }
    options.headless = true;
    return must(
        detail::Run::open(content_, std::move(options), jobs_, log_, {}, std::move(harness)));
  }

  std::uint64_t ticks = 0;

 private:
  Log log_{[](Severity severity, std::string_view line) {
    if (severity != Severity::Info) {
      give_up(fail("{}", line).error());
    }
  }};
  JobPool jobs_{1};
  Path content_;
  std::vector<TimedEvent> events_;
};

double milliseconds_for(const std::function<void()>& work) {
  const Duration start = monotonic_time();
  work();
  return std::chrono::duration<double, std::milli>(monotonic_time() - start).count();
}

void measure_recording(Tour& tour, const Path& file) {
  std::array<std::unique_ptr<detail::Run>, 2> runs;
  const auto runner = [&](std::size_t index, const Path& record) {
    return Runner{
        {},
        [&runs, index] { runs[index]->play(); },
        [&, index, record] { runs[index] = tour.open({.ticks = tour.ticks, .record = record}); }};
  };
  const std::vector<double> times = race(std::array{runner(0, {}), runner(1, file)}, tour.ticks, 9);
  if (runs[0]->finish().state_hash != runs[1]->finish().state_hash) {
    give_up(fail("recording changed the run").error());
  }
  print_row("a tick of Glimmer Isle's tour", times[0], "real time", 1e9 / ticks_per_second, 100);
  print_row("the same, recorded", times[1], "not recorded", times[0], 1 / 1.2);
}

void measure_seeks(Tour& tour, const Path& file) {
  {
    const auto run =
        tour.open({.ticks = half_an_hour, .record = file}, 1 + half_an_hour / tour.ticks);
    run->play();
    run->finish();
  }
  std::unique_ptr<detail::Run> replay;
  const double opening = milliseconds_for([&] { replay = tour.open({.replay = file}, 0); });
  std::vector<double> seeks(200);
  std::ranges::generate(seeks, [&, random = Random{1}] mutable {
    // The last tick before a keyframe is the furthest from one.
    const std::uint64_t every = RunOptions().keyframe_ticks;
    const std::uint64_t tick = (1 + random.below(half_an_hour / every)) * every - 1;
    return milliseconds_for([&] { must(replay->seek(tick)); });
  });
  std::ranges::sort(seeks);
  print_note(
      text("30 minutes: {:.1f} MB, opened in {:.0f} ms. The longest seeks take {:.0f} ms at "
           "the median, and {:.0f} ms at most",
           static_cast<double>(stamp_of(file)->size) / 1e6, opening, seeks[seeks.size() / 2],
           seeks.back()));
}

}  // namespace

void time_travel() {
  const TemporaryFolder folder = must(TemporaryFolder::create());
  Tour tour;
  measure_recording(tour, folder.path() / "tour.rec");
  measure_seeks(tour, folder.path() / "long.rec");
}

}  // namespace helio::bench
