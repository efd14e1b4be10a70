// `completion`: a script for a shell, made from the commands' own options.
#include "helio/cli/detail/commands.hpp"

namespace helio::detail {
namespace {

/// The words that may follow `prefix`, which is empty or a command that has others under it.
std::string commands_under(const Syntax& syntax, std::string_view prefix) {
  std::vector<std::string_view> names;
  for (const Command& command : syntax.commands) {
    const std::size_t space = command.name.find(' ');
    if (command.name.substr(0, space == std::string_view::npos ? 0 : space) == prefix) {
      names.push_back(command.name.substr(space + 1));
    }
  }
  return join(names, " ");
}

/// Each line is a case for `COMMAND/PREVIOUS WORD/CURRENT WORD`. With no words, it is a path.
std::string cases_of(const Syntax& syntax, const Command& command) {
  const auto line = [&](std::string_view rest, std::string_view words) {
    return text("    '{}/'{}) words='{}' ;;\n", command.name, rest, words);
  };
  if (!command.run) {
    return line("*", commands_under(syntax, command.name));
  }
  std::string cases;
  std::string rest;
  std::vector<std::string_view> flags = {"--help", "--json"};
  for (const Option& option : command.options) {
    std::string choices(option.value.contains('|') ? option.value : "");
    std::ranges::replace(choices, '|', ' ');
    if (option.name.starts_with('-')) {
      flags.push_back(option.name);
      cases += choices.empty() ? "" : line(text("{}/*", option.name), choices);
    } else if (!choices.empty()) {
      rest = line("*", choices);
    }
  }
  return cases + line("*/-*", join(flags, " ")) + rest;
}

std::string bash_script(const Syntax& syntax) {
  std::string cases;
  std::vector<std::string_view> groups;
  for (const Command& command : syntax.commands) {
    cases += cases_of(syntax, command);
    if (!command.run) {
      groups.push_back(command.name);
    }
  }
  return text(R"(_helio() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} command='' words=''
  if ((COMP_CWORD > 1)); then command=${{COMP_WORDS[1]}}; fi
  case $COMP_CWORD/$command in
    2/*) ;;
    */{}) command="$command ${{COMP_WORDS[2]}}" ;;
  esac
  case "$command/${{COMP_WORDS[COMP_CWORD - 1]}}/$current" in
    /*/-*) words='--help --version' ;;
    /*) words='{}' ;;
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _helio helio
)",
              join(groups, " | */"), commands_under(syntax, ""), cases);
}

}  // namespace

Command completion_command(const Syntax& syntax) {
  const auto for_zsh = std::make_shared<bool>();
  const auto set_shell = [for_zsh](std::string_view shell) -> Status {
    *for_zsh = shell == "zsh";
    return *for_zsh || shell == "bash" ? Status() : fail("expected bash or zsh, not \"{}\"", shell);
  };
  return {"completion",
          "Print a script that completes helio's commands in a shell",
          {{"SHELL", "bash|zsh", "The shell", set_shell}},
          [for_zsh, &syntax](const Context& /*context*/) {
            const std::string script =
                (*for_zsh ? "autoload -U +X bashcompinit && bashcompinit\n" : "") +
                bash_script(syntax);
            return Outcome{Value::Object{{"text", script}}, script};
          }};
}

}  // namespace helio::detail
