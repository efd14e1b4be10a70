#include "helio/player/player.hpp"

#include "helio/player/detail/divergence.hpp"
#include "helio/player/detail/run.hpp"

namespace helio {

std::string WatchedChange::describe() const {
  return text("tick {}: {} = {}, by {}", tick, path, value, writer);
}

std::string Explanation::describe() const {
  constexpr std::size_t most_shown = 8;
  std::string words =
      against_keyframe
          ? text(
                "two replays agree with each other, so the recording was made otherwise. Once {} "
                "ticks have run, the replay and the recording's keyframe have",
                ticks)
          : text("the game does not repeat itself. Once {} ticks have run, two replays have",
                 ticks);
  if (differences.empty()) {
    return words + " the same components and scripts' state";
  }
  words += ':';
  for (const auto& [path, one, other] :
       std::span(differences).first(std::min(differences.size(), most_shown))) {
    words += text("\n  {}: {} and {}", path, one, other);
  }
  return differences.size() > most_shown
             ? text("{}\n  and {} more", words, differences.size() - most_shown)
             : words;
}

Result<RunReport> play(const Path& content, const RunOptions& options, JobPool& jobs, Log& log,
                       const GameModules& game) {
  const OwnerScope owner(Owner::named("player"));
  if (!options.trace.empty()) {
    jobs.trace().start();
  }
  std::unique_ptr<detail::Run> run =
      HELIO_TRY(detail::Run::open(content, options, jobs, log, game));
  run->play();
  RunReport report = run->finish();
  run.reset();
  if (report.divergence && !options.replay.empty() && !interrupted()) {
    const auto explanation = detail::explain(*report.divergence, content, options, jobs, game);
    log.info(explanation ? explanation->describe() : explanation.error().describe());
    report.explanation = explanation ? std::optional(*explanation) : std::nullopt;
  }
  return report;
}

}  // namespace helio
