#include "helio/cook/detail/project_file.hpp"

#include "helio/cook/file_types.hpp"
#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"

namespace helio::cooking {

void describe(Description<ProjectFile>& type) {
  type.field("name", &ProjectFile::name, "The window's title, and the folder of a player's saves.")
      .field("start_scene", &ProjectFile::start_scene, "What `helio run` begins with.",
             {.asset_type = asset_type::scene})
      .field("memory_budget_mib", &ProjectFile::memory_budget_mib, "For assets.",
             {.min = 1, .max = 1 << 20})
      .field("load_kib_per_frame", &ProjectFile::load_kib_per_frame, "The pace of streaming.",
             {.min = 1, .max = 1 << 22})
      .field("program", &ProjectFile::program,
             "Of a game with C++ of its own, which `helio` hands over to.");
}

const Type& project_file_type() {
  return type_of<ProjectFile>();
}

namespace {

Result<ProjectFile> parse(std::string_view source) {
  Value document = HELIO_TRY(parse_json(source, {}));
  HELIO_TRY(take_format(document, "helio.project", 1));
  ProjectFile file{.hash = hash_text(source)};
  const ReferenceReader as_written{
      .asset = [&](Guid guid, std::string_view path, std::string_view /*type*/) -> Result<Guid> {
        file.start_scene_path = path;
        file.start_scene_place = document.find("start_scene")->place;
        return guid;
      }};
  HELIO_TRY(from_value(type_of<ProjectFile>(), &file, document, {}, as_written));
  if (file.name.empty()) {
    return fail_at({}, document.find("name")->place, "name: it must not be empty");
  }
  return file;
}

}  // namespace

Result<ProjectFile> read_project_file(const Path& root) {
  const Result<Bytes> bytes = read_file(root / project_file_name);
  if (!bytes) {
    return fail_at(bytes.error().file, {}, "{}; a project is a folder with a {} in it",
                   bytes.error().message, project_file_name);
  }
  return in_file(project_file_name, parse(as_text(*bytes)));
}

}  // namespace helio::cooking
