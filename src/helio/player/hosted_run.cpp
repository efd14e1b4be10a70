#include "helio/player/hosted_run.hpp"

#include "helio/player/detail/live_devices.hpp"
#include "helio/player/detail/run.hpp"

namespace helio {

Result<std::unique_ptr<HostedRun>> HostedRun::open(const Path& content, const RunOptions& options,
                                                   JobPool& jobs, Log& log, const GameModules& game,
                                                   Hosting hosting) {
  auto run = HELIO_TRY(detail::Run::open(content, options, jobs, log, game,
                                         {.pictures = true,
                                          .poll = std::move(hosting.poll),
                                          .picture = &hosting.picture,
                                          .speakers = hosting.speakers}));
  run->loop().limit_catch_up(detail::most_ticks_in_frame);
  return std::make_unique<HostedRun>(std::move(run));
}

HostedRun::HostedRun(std::unique_ptr<detail::Run> run) : run_(std::move(run)) {}
HostedRun::~HostedRun() = default;

void HostedRun::frame(Duration elapsed) {
  run_->frame(elapsed);
}

void HostedRun::step() {
  run_->advance();
}

void HostedRun::hold(bool held) {
  run_->loop().hold(held);
}

bool HostedRun::held() const {
  return run_->loop().held();
}

bool HostedRun::finished() const {
  return run_->finished();
}

std::uint64_t HostedRun::last_tick() const {
  const auto span = run_->timeline().span();
  return span ? span->second : simulation().tick();
}

Status HostedRun::seek(std::uint64_t tick) {
  return run_->seek(tick);
}

Status HostedRun::take_over() {
  return run_->take_over();
}

Simulation& HostedRun::simulation() const {
  return run_->simulation();
}

Renderer& HostedRun::renderer() const {
  return *run_->renderer();
}

Cursor HostedRun::cursor() const {
  return detail::cursor_for(simulation());
}

}  // namespace helio
