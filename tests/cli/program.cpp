#include "tests/cli/program.hpp"

#include "helio/core/convert.hpp"

namespace helio::testing {

std::vector<std::string> Program::command(std::string_view words) {
  std::vector<std::string> command = {HELIO_PROGRAM};
  for (const auto word : std::views::split(words, ' ')) {
    command.emplace_back(std::string_view(word));
  }
  return command;
}

Finished Program::helio(std::string_view words) const {
  return Child(command(words), path()).wait();
}

Value Program::succeeds(std::string_view words) const {
  const Finished run = helio(text("{} --json", words));
  if (run.status != 0 || run.err.contains("warning:")) {
    throw std::runtime_error(text("helio {} gave status {}:\n{}", words, run.status, run.err));
  }
  return must(parse_json(run.out, "standard output"));
}

std::string Program::hash_of(std::string_view words) const {
  return must(from_value<std::string>(*succeeds(words).find("state_hash")));
}

std::string Program::taps(std::string_view keys, int first_tick) {
  std::string events = "[";
  for (const auto key : std::views::split(keys, ' ')) {
    for (const int value : {1, 0}) {
      events += text(R"({{"tick": {}, "control": "key/{}", "value": {}}},)", first_tick + 1 - value,
                     std::string_view(key), value);
    }
    first_tick += 3;
  }
  return events;
}

void Program::copy(const Path& project, std::string_view to) const {
  for (const std::string& file : must(list_files(project))) {
    must(write_file(path() / to / file, must(read_file(project / file)), Durability::Cache));
  }
}

void Program::edit(std::string_view file, std::string_view before, std::string_view after) const {
  std::string content = read(file);
  write(file, content.replace(content.find(before), before.size(), after));
}

Value Program::node_in(std::string_view dump, std::string_view uid) const {
  const Value scene = must(parse_json(read(dump), dump));
  for (const Value& node : scene.find("nodes")->elements()) {
    if (*node.find("uid") == Value(uid)) {
      return *node.find("components");
    }
  }
  return {};
}

Vec3 Program::position_in(std::string_view dump, std::string_view uid) const {
  return must(from_value<Vec3>(*node_in(dump, uid).find("Transform")->find("position")));
}

}  // namespace helio::testing
