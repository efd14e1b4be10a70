#include "helio/cook/database/move.hpp"

#include <algorithm>

#include "helio/cook/database/rename_references.hpp"
#include "helio/cook/detail/cook_run.hpp"
#include "helio/cook/detail/neighbours.hpp"
#include "helio/cook/detail/sidecar.hpp"
#include "helio/ui/theme.hpp"

namespace helio {
namespace cooking {
namespace {

/// With no `/` at its end.
Result<std::string> path_in_assets(std::string_view given) {
  std::string path = Path(given).lexically_normal();
  path.erase(path.find_last_not_of('/') + 1);
  if (!(path + "/").starts_with(assets_prefix)) {
    return fail("\"{}\" is not under assets/", given);
  }
  if (path.contains("/.") || path.ends_with(sidecar_extension)) {
    return fail("\"{}\" cannot be an asset, as it is hidden or a sidecar", given);
  }
  return path;
}

/// Plans it all, and only then touches the disk.
class Move {
 public:
  Move(const Project& project, std::span<const Importer> importers)
      : project_(project), importers_(importers) {}

  Result<MoveReport> run(std::string_view from, std::string_view to) && {
    HELIO_TRY(choose_ends(from, to));
    HELIO_TRY(list_moved());
    HELIO_TRY(plan_former_paths());
    HELIO_TRY(plan_rewrites());
    HELIO_TRY(rename(from_, to_));
    if (project_.has_file(from_) && stamp_of(project_.root / sidecar_path(from_))) {
      HELIO_TRY(rename(sidecar_path(from_), sidecar_path(to_)));
    }
    for (const auto& [path, content] : writes_) {
      HELIO_TRY(write_file(project_.root / path, content));
    }
    return std::move(report_);
  }

 private:
  Status choose_ends(std::string_view from, std::string_view to) {
    from_ = HELIO_TRY(path_in_assets(from));
    to_ = HELIO_TRY(path_in_assets(to));
    const bool folder = is_folder(project_.root / from_);
    if (!folder && !project_.has_file(from_)) {
      return fail("{}", project_.explain_missing(from_));
    }
    if (to.ends_with('/') || is_folder(project_.root / to_)) {
      to_ = Path(to_) / Path(from_).filename();
    }
    if (to_.starts_with(from_ + "/")) {
      return fail("{} cannot be moved into itself", from_);
    }
    for (const std::string& path : {to_, sidecar_path(to_)}) {
      if (std::error_code ignored; exists(symlink_status(project_.root / path, ignored))) {
        return fail("{} is there already", path);
      }
    }
    for (const std::string& path : {from_, to_}) {
      for (Path way = Path(path).parent_path(); way.has_parent_path(); way = way.parent_path()) {
        if (std::error_code ignored; is_symlink(project_.root / way, ignored)) {
          return fail("{} is a link, which the cook does not follow", way.string());
        }
      }
    }
    return {};
  }

  /// Where a file will be.
  [[nodiscard]] std::string moved(const std::string& path) const {
    const bool moves = path == from_ || path.starts_with(from_ + "/");
    return moves ? to_ + path.substr(from_.size()) : path;
  }

  /// A part is taken on trust, since a file that does not cook has none to show.
  [[nodiscard]] std::optional<std::string> new_reference(Guid guid, std::string_view old) const {
    const AssetRecord* const by_guid = project_.known.find(guid);
    const std::string_view path = by_guid != nullptr ? by_guid->path : old;
    for (std::size_t end = path.size(); end != std::string_view::npos && end > 0;
         end = path.rfind('#', end - 1)) {
      const AssetRecord* const file = project_.known.find_reference({}, path.substr(0, end));
      if (file != nullptr && file->content == 0) {
        const std::string target = moved(file->path);
        return target != file->path ? std::optional(target + std::string(path.substr(end)))
                                    : std::nullopt;
      }
    }
    return std::nullopt;
  }

  Status list_moved() {
    for (const std::string& path : project_.listing) {
      const std::string target = moved(path);
      if (target == path || path.ends_with(sidecar_extension)) {
        continue;
      }
      const Importer* const importer = importer_for(path, importers_);
      if (importer != nullptr && importer != importer_for(target, importers_)) {
        return fail("{} would not be read as the same kind of file at {}", path, target);
      }
      if (const AssetRecord* const asset = project_.known.find(path);
          asset != nullptr && std::ranges::contains(asset->former_paths, target)) {
        HELIO_TRY(note_former_path(path));
      }
      report_.moved.emplace_back(path, target);
    }
    return {};
  }

  /// Where a model will no longer find a file by the path that it gives, the sidecars of those that
  /// move say where they were.
  Status plan_former_paths() {
    for (const auto& [guid, trace] : project_.cache.history.traces) {
      for (const auto& [question, answer] : trace.work.answers) {
        if (question.about != Question::About::FileBeside &&
            question.about != Question::About::AssetBeside) {
          continue;
        }
        const std::string named = find_neighbour(project_, question).path;
        if (!project_.has_file(named) ||
            path_beside(moved(trace.path), question.path) == moved(named)) {
          continue;
        }
        HELIO_TRY(note_former_path(trace.path));
        if (project_.known.find(named) != nullptr) {
          HELIO_TRY(note_former_path(named));
        } else if (moved(named) != named) {
          return fail("{} names {}, and would not find it again; move the folder that has both",
                      trace.path, named);
        }
      }
    }
    return {};
  }

  Status note_former_path(const std::string& path) {
    if (moved(path) == path) {
      return {};
    }
    const HashedFile file = HELIO_TRY(project_.files.read(sidecar_path(path)));
    Sidecar sidecar = HELIO_TRY(parse_sidecar(as_text(file.bytes), sidecar_path(path)));
    if (!std::ranges::contains(sidecar.former_paths, path)) {
      sidecar.former_paths.push_back(path);
    }
    // Back where it was, it has no use for the places in between.
    sidecar.former_paths.erase(std::ranges::find(sidecar.former_paths, moved(path)),
                               sidecar.former_paths.end());
    writes_[sidecar_path(moved(path))] = write_sidecar(sidecar);
    return {};
  }

  Status plan_rewrites() {
    std::map<std::string, Bytes> texts;
    texts[std::string(project_file_name)] = HELIO_TRY(read_file(project_.root / project_file_name));
    for (const AssetRecord* const asset : project_.known.all()) {
      if (asset->content == 0 &&
          (asset->type == asset_type::script || asset->type == asset_type::scene ||
           asset->type == asset_type::material || asset->type == asset_type::animation ||
           asset->type == asset_type::animator || asset->type == asset_type::theme)) {
        texts[asset->path] = HELIO_TRY(project_.files.read(asset->path)).bytes;
      }
    }
    // Overrides and other scripts address a script by its stem.
    const std::string stem = Path(from_).stem();
    const auto addresses_it = [&](const auto& file) {
      const std::string_view source = as_text(file.second);
      return is_script(file.first)
                 ? source.contains(text("\"{}\"", stem)) || source.contains(text("'{}'", stem))
                 : source.contains(text("Scripts.{}.", stem));
    };
    const bool keeps_name =
        is_script(from_) && stem != Path(to_).stem() && std::ranges::any_of(texts, addresses_it);
    for (const auto& [path, bytes] : texts) {
      HELIO_TRY(plan_rewrite(path, as_text(bytes), keeps_name ? stem : ""));
    }
    return {};
  }

  [[nodiscard]] bool is_script(std::string_view path) const {
    const AssetRecord* const asset = project_.known.find(path);
    return asset != nullptr && asset->type == asset_type::script;
  }

  Status plan_rewrite(const std::string& path, std::string_view source,
                      std::string_view kept_name) {
    const NewPath new_path = std::bind_front(&Move::new_reference, this);
    const NewPath new_folder = [this](Guid /*none*/, std::string_view old) {
      std::string target = moved(std::string(old));
      return target != old ? std::optional(std::move(target)) : std::nullopt;
    };
    Result<std::string> changed = is_script(path) ? rename_in_lua(source, new_path, new_folder)
                                                  : rename_in_json(source, new_path, kept_name);
    if (!changed && source.contains(Path(from_).stem().string())) {
      return fail_at(path, changed.error().place, "{}; mend this first, as it may name {}",
                     changed.error().message, from_);
    }
    if (changed && *changed != source) {
      writes_[moved(path)] = *std::move(changed);
      report_.rewritten.push_back(moved(path));
    }
    return {};
  }

  [[nodiscard]] Status rename(const std::string& from, const std::string& to) const {
    HELIO_TRY(make_folder((project_.root / to).parent_path()));
    std::error_code reason;
    std::filesystem::rename(project_.root / from, project_.root / to, reason);
    return reason ? fail_at(from, {}, "cannot move it to {}: {}", to, reason.message()) : Status();
  }

  const Project& project_;
  std::span<const Importer> importers_;
  std::string from_;
  std::string to_;
  std::map<std::string, std::string> writes_;
  MoveReport report_;
};

}  // namespace
}  // namespace cooking

Result<MoveReport> move_assets(const Path& project, std::string_view from, std::string_view to,
                               const Registry& registry, JobPool& jobs) {
  using namespace cooking;
  const std::vector<Importer> importers = stock_importers(registry);
  // What is wrong with the project, the cook after the move says, by the new paths.
  Log unheard(Log::silence);
  MoveReport report;
  HELIO_TRY(cook_and_show(importers, project, registry, jobs, unheard, {},
                          [&](const CookedProject& cooked) -> Status {
                            report = HELIO_TRY(Move(cooked.project, importers).run(from, to));
                            return {};
                          }));
  return report;
}

}  // namespace helio
