// A project whose game is questioned in Lua, as from the console.
#pragma once

#include "helio/script/script_host.hpp"
#include "tests/player/streamed_world.hpp"

namespace helio::testing {

struct ScriptedProject : StreamedWorld {
  /// The results, or the error.
  static std::string lua(LiveGame& game, std::string_view code) {
    const auto result = game.simulation.module<ScriptHost>().evaluate(code, Wording::Readable);
    return result ? *result : "error: " + result.error().describe();
  }

  /// `body` may add to the table `S`.
  void write_script(std::string_view name, std::string_view body) const {
    write(text("assets/{}.lua", name), text("local S = {{}}\n{}\nreturn S", body));
  }

  /// A node with one script. `props` is what goes between their braces.
  static std::string scripted(std::string_view uid, std::string_view script,
                              std::string_view props = {}) {
    return text(R"({{"uid": "{}", "components": {{"Scripts": [
                   {{"asset": "assets/{}.lua", "props": {{{}}}}}]}}}})",
                uid, script, props);
  }
};

}  // namespace helio::testing
