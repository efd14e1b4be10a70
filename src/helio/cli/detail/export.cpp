// `export`: a folder that runs on another machine, or a patch for one.
#include <unordered_set>

#include "helio/asset/pack_writer.hpp"
#include "helio/asset/shipping.hpp"
#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/cook.hpp"
#include "helio/cli/detail/export_report.hpp"
#include "helio/cli/detail/family.hpp"
#include "helio/command/options.hpp"
#include "helio/command/shipped.hpp"

namespace helio::detail {
namespace {

namespace fs = std::filesystem;

/// Beside the program, as the kit has them.
constexpr std::array<std::string_view, 2> kit_folders = {"lib", "licenses"};

struct ExportArguments {
  Path project;
  Path out;
  Path old;
  unsigned threads = 1;
};

/// The project's cooked data, under a catalog of only what the game can reach.
Result<Mounts> reachable_content(const Path& project, const AssetDatabase& database) {
  DependencyGraph::Nodes reached = database.graph.all_needs(database.roots);
  reached.append_range(database.roots);
  // A file goes whole, since a game may ask for any of its parts by name.
  std::unordered_set<std::uint64_t> shipped;
  for (const std::size_t node : reached) {
    const AssetEntry& file = database.assets[node];
    shipped.insert(file.guid.value);
    for (const std::string& part : file.parts) {
      shipped.insert(part_guid(file.guid, part).value);
    }
  }
  Mounts content;
  HELIO_TRY(content.mount(std::array{cooked_folder(project)}));
  const Catalog whole = HELIO_TRY(content.read_catalog());
  HELIO_TRY(in_file("helio.json", whole.resolve(whole.start_scene, {}, asset_type::scene)));
  const auto is_shipped = [&](const AssetRecord& asset) {
    return shipped.contains(asset.guid.value);
  };
  content.add(std::string(catalog_path), HELIO_TRY(shipped_catalog(whole, is_shipped)).encode());
  return content;
}

Result<std::string> program_name(const std::string& name) {
  constexpr std::size_t longest = 255;
  if (name.size() > longest || name.contains('/') || name.contains('\0') || name.starts_with('.') ||
      name.ends_with(".pack") || std::ranges::contains(kit_folders, name)) {
    return fail_at("helio.json", {}, "name: an exported game's program cannot be called {:?}",
                   name);
  }
  return name;
}

/// Packs of another version of helio cannot be read, so an export is known by its files.
bool is_export_of(const Path& folder, const std::string& name) {
  return stamp_of(folder / name) && is_folder(folder / "licenses") &&
         stamp_of(shipped_pack(folder, 0));
}

/// An earlier export of this game gives way to the new one. Nothing else does.
Status check_room(const Path& out, const std::string& name) {
  if (is_export_of(out, name)) {
    return {};
  }
  std::vector<Path> targets = {out / name, shipped_pack(out, 0)};
  for (const std::string_view folder : kit_folders) {
    targets.push_back(out / folder);
  }
  for (const std::size_t number : shipped_patches(out)) {
    targets.push_back(shipped_pack(out, number));
  }
  for (const Path& target : targets) {
    if (std::error_code ignored; exists(target, ignored)) {
      return fail_at(target.string(), {}, "this is in the way; remove it, or choose another --out");
    }
  }
  return {};
}

/// A player's save may still refer to one.
void note_dropped(const Catalog& old, const Catalog& next, Log& log) {
  for (const AssetRecord* const asset : old.all()) {
    if (asset->content != 0 && !asset->path.contains('#') && next.find(asset->guid) == nullptr) {
      log.info(text("{} is no longer in the game; a save that refers to it gets nil", asset->path));
    }
  }
}

/// It is writable, also where helio is installed read-only.
Status copy_file_of_kit(const Path& from, const Path& to) {
  HELIO_TRY(write_file(to, HELIO_TRY(read_file(from)), Durability::Cache));
  std::error_code reason;
  permissions(to, status(from, reason).permissions() | fs::perms::owner_write, reason);
  return reason ? fail_at(to.string(), {}, "cannot set its permissions: {}", reason.message())
                : Status();
}

Status copy_kit(const Path& kit, const Path& executable) {
  for (const std::string_view folder : kit_folders) {
    const Path to = executable.parent_path() / folder;
    for (const std::string& name : HELIO_TRY(list_files(kit / folder))) {
      HELIO_TRY(copy_file_of_kit(kit / folder / name, to / name));
    }
  }
  return copy_file_of_kit(kit / "player", executable);
}

class Exporter {
 public:
  Exporter(const ExportArguments& given, const Context& context)
      : given_(given), context_(context), jobs_(given.threads) {}

  Result<Outcome> run() {
    if (!stamp_of(kit_ / "player") || !is_folder(kit_ / "licenses")) {
      return fail_at(kit_.string(), {},
                     "the player to export, or its licences, are missing; build or unpack all of "
                     "helio, and link a game's own program with helio_add_game");
    }
    Log& log = context_.console.log();
    const auto engine = HELIO_TRY(IdleEngine::start(log, jobs_, context_.game));
    database_ = HELIO_TRY(open_database(given_.project, engine->registry(), jobs_, log,
                                        {.progress = cook_progress(context_)}));
    if (log.faults() != 0) {
      return fail("the project cannot be exported, as not all of its files cook");
    }
    name_ = HELIO_TRY(program_name(database_.project_name));
    content_ = HELIO_TRY(reachable_content(given_.project, database_));
    return given_.old.empty() ? write_game() : write_patch();
  }

 private:
  Status write(const Path& file, const Mounts* base) {
    return write_pack(content_, file, jobs_, {base, [&](auto done, auto total) {
                                                context_.console.show_progress("packing", done,
                                                                               total);
                                              }});
  }

  Result<Outcome> write_game() {
    const Path executable = given_.out / name_;
    HELIO_TRY(check_room(given_.out, name_));
    HELIO_TRY(copy_kit(kit_, executable));
    HELIO_TRY(write(shipped_pack(given_.out, 0), nullptr));
    for (const std::size_t number : shipped_patches(given_.out)) {
      HELIO_TRY(remove_path(shipped_pack(given_.out, number)));
    }
    return describe_export(database_, HELIO_TRY(content_.read_catalog()),
                           shipped_pack(given_.out, 0), executable);
  }

  Result<Outcome> write_patch() {
    if (!is_export_of(given_.old, name_)) {
      return fail_at(given_.old.string(), {}, "this is not an export of {:?}", name_);
    }
    const std::vector<Path> packs = HELIO_TRY(shipped_packs(given_.old));
    if (HELIO_TRY(read_file(given_.old / name_)) != HELIO_TRY(read_file(kit_ / "player"))) {
      return fail_at((given_.old / name_).string(), {},
                     "this is another build of the player, and a patch has only assets; ship a "
                     "whole export");
    }
    Mounts base;
    HELIO_TRY(base.mount(packs));
    if (HELIO_TRY(base.version()) == HELIO_TRY(content_.version())) {
      context_.console.log().info("nothing has changed since the version that it patches");
    }
    const Path patch = shipped_pack(given_.out, packs.size());
    if (stamp_of(patch)) {
      return fail_at(patch.string(), {},
                     "this exists; if players have it, put it in the folder of --patch-from, and "
                     "otherwise remove it");
    }
    HELIO_TRY(write(patch, &base));
    const Catalog catalog = HELIO_TRY(content_.read_catalog());
    note_dropped(HELIO_TRY(base.read_catalog()), catalog, context_.console.log());
    return describe_export(database_, catalog, patch, {});
  }

  const ExportArguments& given_;
  const Context& context_;
  JobPool jobs_;
  Path kit_ = player_kit();
  AssetDatabase database_;
  std::string name_;
  Mounts content_;
};

Status check_export_options(const ExportArguments& given) {
  if (given.out.empty()) {
    return fail("--out is required; see `helio export --help`");
  }
  std::error_code ignored;
  const Path within = relative(absolute(given.out), given.project / "assets", ignored);
  if (!within.empty() && *within.begin() != "..") {
    return fail("--out is among the project's assets, where it would be cooked");
  }
  return {};
}

}  // namespace

Command export_command() {
  const auto given = std::make_shared<ExportArguments>();
  return {
      "export",
      "Make a game that runs by itself, or a patch for one",
      {project_option(given->project),
       path_option("--out", "DIR", "The folder to write it in", given->out),
       path_option("--patch-from", "DIR", "Write only a patch for this earlier export", given->old),
       threads_option(given->threads)},
      [given](const Context& context) { return Exporter(*given, context).run(); },
      [given] { return check_export_options(*given); }};
}

}  // namespace helio::detail
