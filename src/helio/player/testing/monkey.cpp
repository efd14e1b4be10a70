// Random play, and the shrinking of a run that meets a fault.
#include <algorithm>
#include <ranges>

#include "helio/player/detail/run.hpp"
#include "helio/player/testing/gestures.hpp"
#include "helio/player/testing/side_by_side.hpp"

namespace helio {
namespace {

using detail::Gesture;
using detail::Gestures;

struct Outcome {
  std::optional<std::string> fault;
  std::uint64_t ticks = 0;
  std::uint64_t quits = 0;
};

/// What two runs share that meet the same fault: its file and line, or else its words.
std::string kind_of(std::string_view fault) {
  const std::string_view line = fault.substr(0, fault.find('\n'));
  if (const std::size_t place = line.find(".lua:"); place != std::string_view::npos) {
    return std::string(line.substr(0, line.find(' ', place)));
  }
  std::string words(line);
  std::erase_if(words, [](unsigned char letter) { return std::isdigit(letter) != 0; });
  return words;
}

class Monkey {
 public:
  Monkey(const TestOptions& options, const std::string& scene, std::int64_t seed)
      : options_(options), scene_(scene), seed_(seed) {}

  /// It stops at the first fault. A game that quits is started again, with the saves and settings
  /// that it left, and the recording is then of its last start.
  Outcome play(const Gestures& gestures, std::uint64_t ticks, const Path& recording = {}) {
    Outcome outcome;
    Log log([&](Severity severity, std::string_view line) {
      if (severity == Severity::Fault && !outcome.fault) {
        outcome.fault = line;
      }
    });
    const Result<TemporaryFolder> user_folder = TemporaryFolder::create();
    if (!user_folder) {
      return {user_folder.error().describe()};
    }
    RunOptions options{
        .scene = scene_, .headless = true, .size = detail::monkey_window, .seed = seed_};
    options.record = recording;
    options.user_folder = user_folder->path();
    for (; true; ++outcome.quits) {
      const std::uint64_t start = outcome.ticks;
      const auto run = detail::Run::open(options_.content, options, jobs_, log, options_.game,
                                         {.events = detail::events_of(gestures, start)});
      if (!run) {
        log.fault(run.error());
        return outcome;
      }
      for (; outcome.ticks < ticks && !(*run)->finished() && log.faults() == 0; ++outcome.ticks) {
        (*run)->advance();
      }
      (*run)->finish();
      if (outcome.ticks == start && start < ticks && log.faults() == 0) {
        log.fault({.message = "the game quits before its first tick, so it cannot be played"});
      }
      if (outcome.ticks == ticks || log.faults() != 0) {
        return outcome;
      }
    }
  }

  /// Leaves out all that the fault can do without, and brings the rest forward.
  Gestures shrink(Gestures gestures, const Outcome& first) {
    best_ = std::move(gestures);
    ticks_ = first.ticks;
    kind_ = kind_of(*first.fault);
    std::erase_if(best_, [&](const Gesture& gesture) { return gesture.tick >= ticks_; });
    for (std::pair<std::size_t, std::uint64_t> before;
         std::exchange(before, {best_.size(), ticks_}) != std::pair(best_.size(), ticks_);) {
      leave_out();
      hurry();
    }
    return best_;
  }

 private:
  static constexpr int most_tries = 600;

  bool still_fails(Gestures gestures) {
    const Outcome outcome = ++tries_ <= most_tries ? play(gestures, ticks_) : Outcome();
    if (!outcome.fault || kind_of(*outcome.fault) != kind_) {
      return false;
    }
    ticks_ = outcome.ticks;
    best_ = std::move(gestures);
    std::erase_if(best_, [&](const Gesture& gesture) { return gesture.tick >= ticks_; });
    return true;
  }

  /// Delta debugging: in runs of halving length.
  void leave_out() {
    for (std::ptrdiff_t run = std::ssize(best_); run > 0; run /= 2) {
      for (std::ptrdiff_t first = 0; first < std::ssize(best_);) {
        Gestures fewer(std::from_range, std::views::take(best_, first));
        fewer.append_range(std::views::drop(best_, first + run));
        first += still_fails(std::move(fewer)) ? 0 : run;
      }
    }
  }

  void hurry() {
    for (std::size_t index = 0; index < best_.size(); ++index) {
      const auto gap = [&] { return best_[index].tick - (index > 0 ? best_[index - 1].tick : 0); };
      for (std::uint64_t cut = gap(); cut > 0 && index < best_.size(); cut /= 2) {
        Gestures sooner = best_;
        for (Gesture& gesture : std::span(sooner).subspan(index)) {
          gesture.tick -= std::min(cut, gap());
        }
        if (gap() == 0 || still_fails(std::move(sooner))) {
          cut = index < best_.size() ? std::min(cut, 2 * gap()) : 0;
        }
      }
      if (Gestures tapped = best_;
          index < tapped.size() && std::exchange(tapped[index].length, 1) > 1) {
        still_fails(std::move(tapped));
      }
    }
  }

  const TestOptions& options_;
  const std::string& scene_;
  std::int64_t seed_;
  JobPool jobs_{1};
  Gestures best_;
  std::uint64_t ticks_ = 0;
  std::string kind_;
  int tries_ = 0;
};

std::string describe_gestures(const Gestures& gestures) {
  constexpr std::size_t most_shown = 20;
  std::string lines;
  for (const Gesture& gesture : std::views::take(gestures, most_shown)) {
    lines += text("\n  tick {}: {}, for {}", gesture.tick, all_controls()[gesture.control].name,
                  gesture.length);
  }
  return gestures.size() > most_shown ? lines + "\n  and more" : lines;
}

}  // namespace

Result<std::vector<TestResult>> run_monkeys(const TestOptions& options,
                                            const MonkeyOptions& monkey) {
  HELIO_TRY(remove_path(options.results_folder()));
  const std::vector<Control> controls = HELIO_TRY(detail::controls_to_try(options.content));
  const auto seed_of = [&](std::size_t index) {
    return static_cast<std::int64_t>(monkey.first_seed + index);
  };
  std::vector<TestResult> results(monkey.runs, {"monkey"});
  TestOptions first_pass = options;
  first_pass.report = [&](const TestResult& result) {
    if (!result.failure) {
      options.report(result);
    }
  };
  detail::run_side_by_side(first_pass, results, [&](std::size_t index) {
    const Outcome outcome =
        Monkey(options, monkey.scene, seed_of(index))
            .play(detail::invent_gestures(controls, seed_of(index), monkey.ticks), monkey.ticks);
    results[index] = {"monkey", text("seed {}", seed_of(index)), outcome.fault};
    results[index].ticks = outcome.ticks;
    results[index].quits = outcome.quits;
  });

  std::map<std::string, const TestResult*> by_kind;
  for (std::size_t index = 0; index < results.size(); ++index) {
    TestResult& result = results[index];
    if (!result.failure) {
      continue;
    }
    if (const auto [first, is_new] = by_kind.emplace(kind_of(*result.failure), &result); is_new) {
      Monkey shrinker(options, monkey.scene, seed_of(index));
      const Gestures all = detail::invent_gestures(controls, seed_of(index), monkey.ticks);
      const Gestures few = shrinker.shrink(all, {result.failure, result.ticks});
      const Path file = options.results_folder() / text("monkey-{}.rec", seed_of(index));
      const Outcome shrunk = shrinker.play(few, result.ticks, file);
      result.recording = stamp_of(file) ? file : Path();
      result.failure = text("{}\nshrunk from {} ticks to {}, with {} of its inputs{}",
                            shrunk.fault.value_or(*result.failure), result.ticks, shrunk.ticks,
                            few.size(), describe_gestures(few));
      result.ticks = shrunk.ticks;
    } else {
      result.failure = text("the same fault as with {}", first->second->name);
    }
    options.report(result);
  }
  return results;
}

}  // namespace helio
