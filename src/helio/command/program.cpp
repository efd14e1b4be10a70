#include "helio/command/program.hpp"

#include <algorithm>
#include <cstdio>

#include "helio/core/json.hpp"

namespace helio::detail {

int run_program_commands(const Syntax& syntax, std::span<const char* const> arguments,
                         const GameModules& game,
                         const std::function<Status(const Path&)>& before) {
  Console console;
  const Result<Request> request =
      parse_command_line(arguments, syntax).and_then([](Request asked) -> Result<Request> {
        if (asked.command != nullptr && asked.command->check) {
          HELIO_TRY(asked.command->check());
        }
        return asked;
      });
  Result<Outcome> outcome = request.and_then([&](const Request& asked) -> Result<Outcome> {
    if (asked.command == nullptr) {
      return Outcome{Value::Object{{"text", asked.answer}}, asked.answer};
    }
    if (before && !asked.project.empty()) {
      HELIO_TRY(before(asked.project));
    }
    return asked.command->run({console, game, arguments});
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

}  // namespace helio::detail
