#include "helio/cook/detail/sources.hpp"

#include <algorithm>
#include <unordered_map>

#include "helio/cook/detail/neighbours.hpp"
#include "helio/cook/detail/sidecar.hpp"
#include "helio/core/convert.hpp"

namespace helio::cooking {
namespace {

class Identifier {
 public:
  Identifier(const Project& project, Log& log)
      : project_(project), traces_(project.cache.history.traces), log_(log) {}

  Sources run(std::span<const Importer> importers, std::string_view start_scene) && {
    collect(importers);
    read_guids(files_);
    read_guids(orphans_);
    separate_copies();
    follow_moves();
    keep_former_paths(start_scene);
    for (const Source& orphan : orphans_) {
      sources_.warnings.push_back(text(
          "{}: its file is gone; move this beside the file if that was moved, or else delete it",
          sidecar_path(orphan.path)));
      if (orphan.guid && owners_.try_emplace(orphan.guid, nullptr).second) {
        sources_.orphans.push_back(orphan.guid);
      }
    }
    for (Source& source : files_) {
      if (!source.guid) {
        give_guid(source);
      }
    }
    sources_.files = std::move(files_);
    return std::move(sources_);
  }

 private:
  void collect(std::span<const Importer> importers) {
    for (std::string_view path : project_.listing) {
      const bool sidecar = path.ends_with(sidecar_extension);
      path.remove_suffix(sidecar ? sidecar_extension.size() : 0);
      if (sidecar && project_.has_file(path)) {
        continue;
      }
      if (const Importer* const importer = importer_for(path, importers)) {
        (sidecar ? orphans_ : files_).push_back({std::string(path), importer});
      }
    }
  }

  Result<Sidecar> read_sidecar(Source& source) const {
    const std::string path = sidecar_path(source.path);
    const HashedFile file = HELIO_TRY(project_.files.read(path));
    source.sidecar_hash = file.hash;
    return parse_sidecar(as_text(file.bytes), path);
  }

  /// A sidecar whose hash is one that was seen before is not opened.
  void read_guids(std::vector<Source>& sources) const {
    std::unordered_map<std::uint64_t, const Trace*> seen;
    for (const auto& [guid, trace] : traces_) {
      seen.emplace(trace.sidecar_hash, &trace);
    }
    seen.erase(0);
    const auto read_some = [&](std::size_t begin, std::size_t end) {
      for (Source& source : std::span(sources).subspan(begin, end - begin)) {
        const std::string path = sidecar_path(source.path);
        if (!project_.has_file(path)) {
          continue;
        }
        source.sidecar_hash = project_.files.hash_of(path);
        if (const auto found = seen.find(source.sidecar_hash); found != seen.end()) {
          source.guid = found->second->inputs.guid;
          source.former_paths = found->second->former_paths;
        } else if (const Result<Sidecar> sidecar = read_sidecar(source)) {
          source.guid = sidecar->guid;
          source.former_paths = sidecar->former_paths;
        } else {
          source.fault = sidecar.error();
        }
      }
    };
    project_.jobs.parallel_for(sources.size(), 64, read_some, "read sidecars");
  }

  /// Leaves each GUID with one file, and the others that claimed it with none.
  void separate_copies() {
    std::map<Guid, std::vector<Source*>> disputes;
    for (Source& source : files_) {
      if (source.guid) {
        if (const auto [owner, fresh] = owners_.try_emplace(source.guid, &source); !fresh) {
          disputes.try_emplace(source.guid, 1, owner->second).first->second.push_back(&source);
        }
      }
    }
    for (const auto& [guid, claimants] : disputes) {
      Source* const original = find_original(guid, claimants);
      Source* const owner = owners_[guid] = original != nullptr ? original : claimants.front();
      for (Source* const source : claimants) {
        const std::string& other = (source == owner ? claimants.back() : owner)->path;
        if (original == nullptr) {
          source->fault = Error{source->path,
                                {},
                                text("has the same GUID as {}; delete the {} file of the one that "
                                     "is the copy",
                                     other, sidecar_extension)};
        } else if (source != owner) {
          log_.warn(text("{}: is a copy of {}, and gets a GUID of its own", source->path, other));
          // So that a copied model finds the copies of its images.
          for (std::string& former : source->former_paths) {
            former = path_beside(
                source->path, Path(former).lexically_relative(Path(other).parent_path()).string());
          }
        }
        source->guid = source == owner ? guid : Guid();
      }
    }
  }

  /// The one that had the GUID at the last cook, or else the one that it was derived for.
  [[nodiscard]] Source* find_original(Guid guid, std::span<Source* const> claimants) const {
    const auto trace = traces_.find(guid);
    Source* original = nullptr;
    for (Source* const source : claimants) {
      if (trace != traces_.end() && trace->second.path == source->path) {
        return source;
      }
      original = is_birthplace(source->path, guid) ? source : original;
    }
    return original;
  }

  /// Pairs an orphan with a new file, where those two alone have the content that it last had.
  void follow_moves() {
    struct Candidates {
      std::vector<Source*> from;
      std::vector<Source*> to;
    };
    std::map<std::uint64_t, Candidates> by_content;
    for (Source& orphan : orphans_) {
      const auto trace = traces_.find(orphan.guid);
      if (trace != traces_.end() && !owners_.contains(orphan.guid)) {
        by_content[trace->second.inputs.source].from.push_back(&orphan);
      }
    }
    for (Source& source : files_) {
      if (!by_content.empty() && source.sidecar_hash == 0 && !source.fault) {
        by_content[project_.files.hash_of(source.path)].to.push_back(&source);
      }
    }
    for (const auto& [content, both] : by_content) {
      if (both.from.size() == 1 && both.to.size() == 1 &&
          both.from[0]->importer == both.to[0]->importer) {
        if (const Status moved = move_sidecar(*both.from[0], *both.to[0]); !moved) {
          log_.warn(moved.error().describe());
        }
      }
    }
    std::erase_if(orphans_, [](const Source& orphan) { return orphan.importer == nullptr; });
  }

  Status move_sidecar(Source& orphan, Source& source) {
    const std::string from = sidecar_path(orphan.path);
    const HashedFile file = HELIO_TRY(project_.files.read(from));
    HELIO_TRY(project_.files.write(sidecar_path(source.path), file.bytes, Durability::Durable));
    source.guid = orphan.guid;
    source.former_paths = orphan.former_paths;
    source.sidecar_hash = file.hash;
    owners_[source.guid] = &source;
    orphan.importer = nullptr;
    log_.info(text("{} was moved to {}; its sidecar has followed", orphan.path, source.path));
    return project_.files.remove(from);
  }

  /// A file's first path leads to it by its GUID. For any later one, it takes a note.
  void keep_former_paths(std::string_view start_scene) {
    std::map<std::string, Source*, std::less<>> left;
    for (Source& source : files_) {
      const auto trace = traces_.find(source.guid);
      if (trace != traces_.end() && !source.fault && !project_.has_file(trace->second.path) &&
          derive_guid(trace->second.path) != source.guid &&
          !std::ranges::contains(source.former_paths, trace->second.path)) {
        left.emplace(trace->second.path, &source);
      }
    }
    const auto keep = [&](std::string_view path) {
      if (const auto moved = left.find(path); moved != left.end()) {
        moved->second->former_paths.emplace_back(path);
        log_.info(
            text("{} was moved to {}; its sidecar notes that, as a reference has the old path",
                 path, moved->second->path));
        if (const Status pinned = pin_guid(*moved->second); !pinned) {
          log_.warn(pinned.error().describe());
        }
        left.erase(moved);
      }
    };
    keep(start_scene);
    for (const Source& user : left.empty() ? std::span<Source>() : files_) {
      for (const std::string& path : paths_named_by(user)) {
        keep(path);
        keep(std::string_view(path).substr(0, path.rfind('#')));
      }
    }
  }

  /// By its last import. None if it has been edited since, as whoever moves a file may mend them.
  [[nodiscard]] std::vector<std::string> paths_named_by(const Source& user) const {
    const auto trace = traces_.find(user.guid);
    if (trace == traces_.end() ||
        trace->second.inputs.source != project_.files.hash_of(user.path)) {
      return {};
    }
    // A scene's import also asks about the references of its prefabs.
    const bool is_scene = user.importer->type == asset_type::scene;
    const Bytes scene =
        is_scene ? project_.files.read(user.path).value_or(HashedFile()).bytes : Bytes();
    std::vector<std::string> paths;
    for (const auto& [question, answer] : trace->second.work.answers) {
      if (question.about == Question::About::AssetBeside) {
        paths.push_back(path_beside(user.path, question.path));
      } else if (question.about == Question::About::Reference &&
                 (!is_scene || as_text(scene).contains(question.path))) {
        paths.push_back(question.path);
      }
    }
    return paths;
  }

  void give_guid(Source& source) {
    for (std::uint64_t attempt = 0; !source.guid; ++attempt) {
      const Guid guid = derive_guid(source.path, attempt);
      source.guid = owners_.try_emplace(guid, &source).second ? guid : Guid();
    }
    if (source.fault) {
      return;
    }
    if (const Status pinned = pin_guid(source); !pinned) {
      // The same GUID is derived next time, so assets that are read-only still cook.
      sources_.warnings.push_back(pinned.error().describe());
      source.sidecar_hash = 0;
    }
  }

  /// One that was there keeps its settings. A new one can be made again, so does not wait for the
  /// disk.
  Status pin_guid(Source& source) const {
    const bool existed = source.sidecar_hash != 0;
    Sidecar sidecar{.guid = source.guid, .former_paths = source.former_paths};
    if (existed) {
      sidecar.settings = HELIO_TRY(read_sidecar(source)).settings;
    } else if (const Type* const settings = source.importer->settings) {
      sidecar.settings = to_value(*settings, Instance(*settings).data());
    }
    const std::string written = write_sidecar(sidecar);
    source.sidecar_hash = hash_text(written);
    return project_.files.write(sidecar_path(source.path), as_bytes(written),
                                existed ? Durability::Durable : Durability::Cache);
  }

  const Project& project_;
  const std::map<Guid, Trace>& traces_;
  Log& log_;
  Sources sources_;
  std::vector<Source> files_;
  std::vector<Source> orphans_;     ///< Each has the path that its file had.
  std::map<Guid, Source*> owners_;  ///< Every GUID that is taken.
};

}  // namespace

Sources identify_sources(const Project& project, std::span<const Importer> importers,
                         std::string_view start_scene, Log& log) {
  return Identifier(project, log).run(importers, start_scene);
}

}  // namespace helio::cooking
