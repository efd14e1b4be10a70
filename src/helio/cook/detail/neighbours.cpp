#include "helio/cook/detail/neighbours.hpp"

#include <algorithm>
#include <ranges>

namespace helio::cooking {
namespace {

/// Where the file that was at `path` is now. Empty if that is not known.
std::string follow(const Project& project, const std::string& path) {
  if (project.has_file(path)) {
    return path;
  }
  const AssetRecord* const moved = project.known.find_reference({}, path);
  return moved != nullptr ? moved->path : "";
}

template <class Text>
std::ptrdiff_t common_length(const Text& one, const Text& other) {
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

/// The namesake whose path ends most like `written`, and of those the nearest to `from`.
std::string nearest_namesake(const Project& project, std::string_view from,
                             std::string_view written) {
  const std::string folded = lower_case(written);
  const auto likeness = [&](std::string_view path) {
    const std::string other = lower_case(path);
    const auto folders = [](std::string_view part) { return std::ranges::count(part, '/'); };
    const std::size_t tail =
        common_length(other | std::views::reverse, folded | std::views::reverse);
    return std::tuple(folders(path.substr(0, common_length(path, from))),
                      folders(path.substr(path.size() - tail)), -folders(path));
  };
  const std::span<const std::string_view> namesakes = project.namesakes(written);
  const auto best = std::ranges::max_element(namesakes, {}, likeness);
  return best != namesakes.end() ? std::string(*best) : "";
}

/// For a file that was moved away from those it names: the only path that ends in `written`, or
/// the one beside which the file would have got its GUID.
std::string left_behind(const Project& project, const AssetRecord& from, std::string_view written) {
  std::string tail = "/" + Path(written).lexically_normal().generic_string();
  const bool below = !tail.starts_with("/../");
  while (tail.starts_with("/../")) {
    tail.erase(0, 3);
  }
  std::vector<std::string_view> found;
  for (const std::string_view path : project.namesakes(written)) {
    if (!path.ends_with(tail)) {
      continue;
    }
    const Path folder = path.substr(0, path.size() - tail.size());
    if (below && is_birthplace((folder / Path(from.path).filename()).string(), from.guid)) {
      return std::string(path);
    }
    found.push_back(path);
  }
  return found.size() == 1 ? std::string(found.front()) : "";
}

}  // namespace

std::string path_beside(std::string_view from, std::string_view written) {
  return (Path(from).parent_path() / written).lexically_normal();
}

bool is_birthplace(std::string_view path, Guid guid) {
  constexpr std::uint64_t attempts = 16;
  return std::ranges::any_of(std::views::iota(std::uint64_t{0}, attempts),
                             [&](auto attempt) { return derive_guid(path, attempt) == guid; });
}

Neighbour find_neighbour(const Project& project, const Question& question) {
  const AssetRecord* const from = project.known.find(question.guid);
  if (from == nullptr) {
    return {};
  }
  std::string written = question.path;
  if (question.foreign) {
    std::ranges::replace(written, '\\', '/');
  }
  const std::string expected = path_beside(from->path, written);
  // Whoever edits a shader reads its includes as from where it is now.
  if (from->type == asset_type::shader && project.has_file(expected)) {
    return {expected};
  }
  // The oldest place first: beside a later one there may be another file of the same name.
  for (const std::string& path : from->former_paths) {
    if (std::string found = follow(project, path_beside(path, written)); !found.empty()) {
      return {std::move(found)};
    }
  }
  std::string found = follow(project, expected);
  if (!found.empty()) {
    return {found};
  }
  if (question.foreign) {
    found = nearest_namesake(
        project, from->former_paths.empty() ? from->path : from->former_paths.front(), written);
    const std::string name = Path(written).filename();
    return {found, found.empty() ? text("no file under assets/ is named \"{}\"", name) : ""};
  }
  found = is_birthplace(from->path, from->guid) ? "" : left_behind(project, *from, written);
  if (found.empty()) {
    return {{}, project.explain_missing(expected)};
  }
  return {found,
          text("\"{}\" is not beside this file, which has moved; {} is used", written, found)};
}

}  // namespace helio::cooking
