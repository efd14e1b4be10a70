// The game that one test plays, and all that the test can ask of it.
#pragma once

#include "helio/player/detail/run.hpp"
#include "helio/player/testing/suite.hpp"

namespace helio::detail {

class Meter;

class TestGame {
 public:
  /// `recording` may be empty. Nothing starts until the test needs it.
  TestGame(const TestOptions& options, Path recording)
      : options_(options), recording_(std::move(recording)) {}

  /// A `TestHost`. script/lua/testing.lua has the actions.
  Result<Value> obey(std::string_view action, std::span<const Value> arguments);
  /// A fault in the game is a failure too. The recording stays only for a failure.
  void finish(TestResult& result);

 private:
  using Arguments = std::span<const Value>;

  Result<Value> act(std::string_view action, Arguments arguments);
  void hear(Severity severity, std::string_view line);
  Status load(const std::string& scene, std::int64_t seed);
  Status step(std::int64_t ticks);
  Status set_action(std::string_view how, Arguments arguments);
  /// Down for one tick, and up for the next.
  Status tap(std::string_view control);
  Status click(Entity widget);
  Status expect_sound(const std::string& path);
  Result<Value> loudness(std::int64_t ticks);

  const TestOptions& options_;
  Path recording_;
  std::string output_;
  std::optional<std::string> fault_;  ///< The game's first.
  Log log_{[this](Severity severity, std::string_view line) { hear(severity, line); }};
  JobPool jobs_{1};
  std::optional<TemporaryFolder> user_folder_;
  std::vector<DeviceEvent> events_;
  std::vector<ActionLevel> to_release_;
  std::set<Guid> heard_;

  std::uint64_t ticks_ = 0;
  Meter* meter_ = nullptr;  ///< The run has it.
  std::unique_ptr<Run> run_;
};

}  // namespace helio::detail
