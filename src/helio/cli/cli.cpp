#include "helio/cli/cli.hpp"

#include <algorithm>
#include <cstdio>

#include "helio/cli/detail/context.hpp"
#include "helio/cli/detail/parser.hpp"
#include "helio/core/json.hpp"
#include "helio/render/renderer.hpp"

namespace helio {

int run_command_line(std::span<const char* const> arguments, const GameModules& game,
                     const EditorEntry& editor) {
  using namespace detail;
  prepare_vulkan();
  std::vector commands = {new_command(),  setup_command(), run_command(),  replay_command(),
                          test_command(), cook_command(),  pack_command(), inspect_command(),
                          view_command(), edit_command(),  merge_command()};
  commands.append_range(assets_commands());
  commands.push_back(memory_diff_command());
  commands.push_back(reference_command());
  Console console;
  const Result<Request> request =
      parse_command_line(arguments, commands).and_then([](Request asked) -> Result<Request> {
        if (asked.command != nullptr && asked.command->check) {
          HELIO_TRY(asked.command->check());
        }
        return asked;
      });
  Result<Outcome> outcome = request.and_then([&](const Request& asked) -> Result<Outcome> {
    if (asked.command == nullptr) {
      return Outcome{Value::Object{{"text", asked.answer}}, asked.answer};
    }
    return asked.command->run({console, game, editor, arguments});
  });
  console.hide_progress();
  if (!outcome) {
    console.log().fault(outcome.error());
    outcome = Outcome();
  }

  // Looked for here, so that even wrong usage is answered in JSON.
  if (std::ranges::contains(arguments, std::string_view("--json"))) {
    outcome->json.set("errors", Value::Array(console.faults().begin(), console.faults().end()));
    outcome->text = write_json(outcome->json);
  }
  const bool printed = std::fputs(outcome->text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0;
  if (!request) {
    return 2;
  }
  return console.log().faults() == 0 && printed ? 0 : 1;
}

}  // namespace helio
