#include "helio/command/parser.hpp"

#include <ranges>

#include <CLI/CLI.hpp>

#include "helio/core/version.hpp"

namespace helio::detail {
namespace {

constexpr const char* json_help = "Print exactly one JSON object on standard output";

void add_option(CLI::App& parser, const Option& option) {
  const std::string name(option.name);
  const auto set = [&option, name](const CLI::results_t& given) {
    for (const std::string& value : given) {
      if (const Status status = option.set(value); !status) {
        throw CLI::ValidationError(name, status.error().message);
      }
    }
    return true;
  };
  CLI::Option* const added = parser.add_option(name, set, std::string(option.help));
  added->type_name(std::string(option.value))->required(!name.starts_with('-'));
  if (option.value.empty()) {
    added->expected(0)->disable_flag_override()->take_last();
  }
  if (option.repeats) {
    added->take_all();
  }
}

/// The last subcommand that was named.
CLI::App& innermost(CLI::App& parser) {
  return parser.get_subcommands().empty() ? parser : innermost(*parser.get_subcommands().front());
}

}  // namespace

Result<Request> parse_command_line(std::span<const char* const> arguments, const Syntax& syntax) {
  CLI::App parser(syntax.summary, syntax.name);
  parser.set_version_flag("--version", text("helio {}", version()));
  parser.require_subcommand(1);
  parser.footer("Exit status: 0 success, 1 a fault in the project or its input, 2 wrong usage.");
  std::map<CLI::App*, const Command*> command_of;
  for (const Command& command : syntax.commands) {
    const std::string name(command.name);
    const std::size_t space = name.find(' ');
    CLI::App& parent =
        space != std::string::npos ? *parser.get_subcommand(name.substr(0, space)) : parser;
    CLI::App& subparser =
        name.empty() ? parser
                     : *parent.add_subcommand(name.substr(space + 1), std::string(command.summary));
    command_of[&subparser] = &command;
    subparser.require_subcommand(command.run ? 0 : 1);
    for (const Option& option : command.options) {
      add_option(subparser, option);
    }
  }
  command_of.try_emplace(&parser);
  for (CLI::App* const each : std::views::keys(command_of)) {
    each->add_flag("--json")->description(json_help);
  }

  try {
    parser.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::CallForHelp&) {
    return Request{.answer = parser.help()};
  } catch (const CLI::CallForVersion&) {
    return Request{.answer = parser.version() + "\n"};
  } catch (const CLI::ParseError& error) {
    CLI::App& reached = innermost(parser);
    const Command* const command = command_of[&reached];
    const std::string help = &reached != &parser ? text("{} {} --help", syntax.name, command->name)
                                                 : syntax.name + " --help";
    if (command != nullptr && command->run) {
      return fail("{}; see `{}`", error.what(), help);
    }
    std::vector<std::string_view> names;
    for (const CLI::App* const choice : std::as_const(reached).get_subcommands({})) {
      names.emplace_back(choice->get_name());
    }
    if (const std::vector<std::string> unknown = reached.remaining(); !unknown.empty()) {
      return fail("there is no command \"{}\"{}", unknown.front(), suggest(unknown.front(), names));
    }
    return fail("give a command: {}; see `{}`", join(names, ", "), help);
  }
  const CLI::Option* const project = innermost(parser).get_option_no_throw("PROJECT");
  return Request{
      command_of[&innermost(parser)], {}, project != nullptr ? project->results().front() : ""};
}

}  // namespace helio::detail
