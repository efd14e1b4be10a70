#include "helio/player/detail/debugger.hpp"

#include <charconv>

#include "helio/player/detail/run.hpp"

namespace helio::detail {
namespace {

constexpr auto debug_keys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"key/f4", ":take"},
    {"key/f5", ":back 300"},
    {"key/f6", ":skip 300"},
    {"key/f7", ":back"},
    {"key/f9", ":toggle"},
    {"key/f10", ":step"},
});

constexpr std::string_view console_help =
    R"(Lua runs in the game, such as: world.find("Player").Transform.position
:hold and :go stop and start the ticks (F9)
:step N and :back N hold, and go that many ticks, or one (F10, F7)
:skip N goes forwards in a recording (F6; F5 goes back), and :seek TICK to any tick
:take drops what comes after this tick, and plays on from here (F4))";

}  // namespace

bool Debugger::takes(const DeviceEvent& event) {
  for (const auto& [key, line] : debug_keys) {
    if (event.is(key)) {
      if (event.value != Vec2(0)) {
        pressed_.push_back(line);
      }
      return true;
    }
  }
  return panel_.takes(event);
}

void Debugger::between_frames() {
  for (const std::string_view line : std::exchange(pressed_, {})) {
    std::ignore = obey(line);
  }
  for (const std::string& line : panel_.take_entered()) {
    run_.simulation().log().info("> " + line);
    std::ignore = obey(line);
  }
  show_status();
}

void Debugger::show_status() {
  const std::uint64_t tick = run_.simulation().tick();
  const auto span = run_.timeline().span();
  const bool held = run_.loop().held() || run_.finished();
  panel_.progress = span.transform([&](auto range) {
    const auto [first, end] = range;
    return static_cast<float>(tick - std::min(tick, first)) /
           static_cast<float>(std::max<std::uint64_t>(end - first, 1));
  });
  panel_.status = !held && !span
                      ? ""
                      : text("Tick {}{}{}      F9 {}    F7 F10 step    F5 F6 skip{}    ` console",
                             tick, span ? text(" of {}", span->second) : "", held ? ", held" : "",
                             held ? "go" : "hold", span ? "    F4 take over" : "");
}

Result<std::string> Debugger::obey(std::string_view line) {
  line = without_blanks(line);
  Result<std::string> answer = [&]() -> Result<std::string> {
    if (!line.starts_with(':') || line.starts_with("::")) {
      return line.empty() ? "" : evaluate(line);
    }
    const std::size_t space = std::min(line.find(' '), line.size());
    const std::string_view digits = without_blanks(line.substr(space));
    std::uint32_t number = 0;
    const char* const end = std::to_address(digits.end());
    const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number);
    if (!digits.empty() && (error != std::errc() || stop != end)) {
      return fail("expected a number of ticks, not \"{}\"", digits);
    }
    return command(line.substr(1, space - 1),
                   digits.empty() ? std::nullopt : std::optional(number));
  }();
  Log& log = run_.simulation().log();
  if (!answer) {
    log.warn(answer.error().describe());
  } else if (!answer->empty()) {
    log.info(*answer);
  }
  return answer;
}

Result<std::string> Debugger::command(std::string_view name, std::optional<std::uint64_t> number) {
  Loop& loop = run_.loop();
  const std::uint64_t now = run_.simulation().tick();
  const std::uint64_t count = number.value_or(1);
  if (name == "help") {
    return std::string(console_help);
  }
  if (name == "hold" || name == "go" || name == "toggle") {
    loop.hold(name == "hold" || (name == "toggle" && !loop.held()));
  } else if (name == "step") {
    loop.hold(true);
    for (std::uint64_t left = count; left > 0 && !run_.finished() && !interrupted(); --left) {
      run_.advance();
    }
    if (run_.simulation().tick() == now + 1) {
      return text("tick {}: one step", now);
    }
  } else if (name == "back") {
    loop.hold(loop.held() || count < ticks_per_second);
    HELIO_TRY(go_to(now - std::min(now, count)));
  } else if (name == "skip" || (name == "seek" && number)) {
    HELIO_TRY(go_to(name == "seek" ? count : now + count));
  } else if (name == "take") {
    HELIO_TRY(run_.take_over());
    loop.hold(false);
  } else {
    return fail("there is no command \":{}\"{}; try :help", name,
                name == "seek" ? " without a tick" : "");
  }
  return text("tick {}: {}", run_.simulation().tick(), loop.held() ? "held" : "running");
}

Status Debugger::go_to(std::uint64_t tick) {
  if (run_.timeline().is_live() && tick > run_.simulation().tick()) {
    return fail("tick {} has not been played yet; use :step", tick);
  }
  if (run_.simulation().journal().interjected() && tick < run_.simulation().tick()) {
    run_.advance();  // Which takes the last lines into the past.
  }
  return run_.seek(tick);
}

Result<std::string> Debugger::evaluate(std::string_view code) {
  Simulation& simulation = run_.simulation();
  ScriptHost& scripts = simulation.module<ScriptHost>();
  if (run_.timeline().is_live()) {
    return scripts.evaluate(code, Wording::Readable);
  }
  // A recording's future is settled, so whatever the line does is undone.
  const Result<Bytes> before = simulation.save();
  Result<std::string> result = scripts.peek(code, Wording::Readable);
  const bool changed = before && simulation.save().value_or(Bytes()) != *before;
  simulation.journal().drop_waiting();
  HELIO_TRY(before ? simulation.restore(*before) : run_.seek(simulation.tick(), true));
  if (changed) {
    simulation.log().warn("what that changed is undone, as this is a recording; use :take first");
  }
  return result;
}

}  // namespace helio::detail
