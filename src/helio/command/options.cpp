#include "helio/command/options.hpp"

namespace helio::detail {

Option flag_option(std::string_view name, std::string_view help, bool& target) {
  return {name, {}, help, [&target](std::string_view /*given*/) {
            target = true;
            return Status();
          }};
}

Option path_option(std::string_view name, std::string_view value, std::string_view help,
                   Path& target) {
  return {name, value, help, [&target](std::string_view given) {
            target = given;
            return given.empty() ? fail("the path is empty") : Status();
          }};
}

Option paths_option(std::string_view name, std::string_view value, std::string_view help,
                    std::vector<Path>& target) {
  return {name, value, help,
          [&target](std::string_view given) {
            return path_option({}, {}, {}, target.emplace_back()).set(given);
          },
          true};
}

Option content_option(Path& target) {
  return path_option("PROJECT", "PATH", "The folder that holds helio.json, or a pack", target);
}

Option project_option(Path& target) {
  return path_option("PROJECT", "DIR", "The folder that holds helio.json", target);
}

Option threads_option(unsigned& target) {
  target = processor_count();
  return number_option("--threads", "N", "Threads in all (default: one for each processor)", 1U,
                       256U, target);
}

std::vector<Option> pose_options(std::string& animation, float& time) {
  return {{"--animation", "NAME", "Pose a model by this clip; an unnamed one by its number",
           [&animation](std::string_view given) {
             animation = given;
             return Status();
           }},
          number_option("--time", "S", "Seconds into that clip (default 0)", 0.0F, 1e6F, time)};
}

std::string path_in_project(const Path& project, const Path& given) {
  std::error_code ignored;
  // Links are followed up to its folder, since the file may be one.
  const Path from_here =
      relative(absolute(given, ignored).parent_path(), project, ignored) / given.filename();
  const bool inside = !from_here.empty() && *from_here.lexically_normal().begin() == "assets";
  const bool as_given = given.is_relative() && exists(project / given, ignored);
  return (inside && !as_given ? from_here : given).lexically_normal().generic_string();
}

Status refuse_uncooked(std::span<const Path> mounts) {
  for (const Path& place : mounts) {
    if (is_folder(place) && !stamp_of(catalog_file(place))) {
      return fail_at(
          place.string(), {},
          "this is neither a pack nor a cooked folder, such as a project's .helio/cooked");
    }
  }
  return {};
}

std::string printable(std::string_view name) {
  const bool plain = std::ranges::none_of(name, [](unsigned char byte) { return byte < ' '; });
  return plain ? std::string(name) : text("{:?}", name);
}

}  // namespace helio::detail
