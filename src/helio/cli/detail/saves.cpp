#include "helio/cli/detail/saves.hpp"

#include <algorithm>

#include "helio/cook/shading/glsl_compiler.hpp"
#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"

namespace helio::detail {
namespace {

using namespace std::chrono_literals;

/// Long enough for a tool to go from one step of a save to the next.
constexpr Duration quiet_time = 40ms;
/// How long a file may be away before it counts as deleted; and how long one that was saved and
/// opened again, as a spreadsheet does to lock it, may be about to be written.
constexpr Duration absence_time = 1s;

Path sidecar_of(Path file) {
  return file += cooking::sidecar_extension;
}

}  // namespace

// Other files, such as a tool's own project or log, may be open or growing for hours.
bool Saves::matters(const FileEvent& event) const {
  constexpr std::array read_beside = {".bin", ".mtl", ".BIN", ".MTL"};
  const std::string_view path = event.path;
  const auto ends_path = [&](std::string_view ending) { return path.ends_with(ending); };
  return event.kind >= FileEvent::Kind::FolderRemoved ||
         path.ends_with(cooking::sidecar_extension) ||
         cooking::importer_for(path, importers_) != nullptr ||
         std::ranges::any_of(read_beside, ends_path) ||
         std::ranges::any_of(cooking::glsl_include_endings, ends_path);
}

bool Saves::exists(std::string_view path) const {
  return stamp_of(project_ / path) || is_folder(project_ / path);
}

void Saves::note(std::span<const FileEvent> events) {
  using enum FileEvent::Kind;
  for (const FileEvent& event : events) {
    if (event.own && event.path.ends_with(cooking::sidecar_extension)) {
      new_sidecars_.insert(
          event.path.substr(0, event.path.size() - cooking::sidecar_extension.size()));
    } else if (!event.own && matters(event)) {
      const bool is_new = event.kind == Made || event.kind == MovedIn;
      Touch& touch = touched_.try_emplace(event.path, !is_new).first->second;
      touch.last = event.kind;
      touch.when = last_event_ = monotonic_time();
      changed_ = true;
    }
  }
}

std::optional<Duration> Saves::patience() {
  using enum FileEvent::Kind;
  if (!changed_) {
    return std::nullopt;
  }
  const Duration now = monotonic_time();
  if (const Duration quiet = now - last_event_; quiet < quiet_time) {
    return quiet_time - quiet;
  }
  for (const auto& [path, touch] : touched_) {
    const Duration quiet = now - touch.when;
    const bool was_orphan = path.ends_with(cooking::sidecar_extension) &&
                            !exists(path.substr(0, path.rfind(cooking::sidecar_extension)));
    if (touch.was_there && quiet < absence_time && !was_orphan && !exists(path)) {
      blocker_.clear();
      return absence_time - quiet;
    }
    const bool finished = touch.last == Closed || touch.last == MovedIn;
    if ((!finished || quiet < absence_time) &&
        is_being_written(project_ / path).value_or(touch.last == Written)) {
      if (std::exchange(blocker_, path) != path) {
        blocked_since_ = monotonic_time();
        blocker_taken_ = false;
      }
      return quiet_time;
    }
  }
  blocker_.clear();
  return Duration(0);
}

std::optional<std::string> Saves::take_blocker() {
  const bool due = !blocker_.empty() && monotonic_time() - blocked_since_ > absence_time;
  return due && !std::exchange(blocker_taken_, true) ? std::optional(blocker_) : std::nullopt;
}

bool Saves::is_untouched(const std::string& file, const Sidecar& sidecar) const {
  const Result<Bytes> bytes = read_file(sidecar_of(project_ / file));
  return bytes && *bytes == sidecar.bytes;
}

void Saves::begin_cook() {
  changed_ = false;
  touched_.clear();
  std::erase_if(sidecars_, [&](const auto& entry) {
    const auto& [file, sidecar] = entry;
    if (sidecar.home.empty() || (exists(file) && !exists(sidecar.home))) {
      return false;
    }
    const Path home = sidecar_of(project_ / sidecar.home);
    if (is_untouched(file, sidecar) && !stamp_of(home) && write_file(home, sidecar.bytes)) {
      std::ignore = remove_path(sidecar_of(project_ / file));  // Or the cook names the two.
      came_home_.insert(sidecar.home);
    }
    return true;
  });
}

std::vector<std::string> Saves::end_cook(const Catalog& before) {
  for (const std::string& file : std::exchange(new_sidecars_, {})) {
    const AssetRecord* const owner =
        before.find(cooking::guid_beside(project_ / file).value_or(Guid()));
    Result<Bytes> bytes = read_file(sidecar_of(project_ / file));
    if (bytes && !came_home_.contains(file) && (owner == nullptr || owner->path != file)) {
      sidecars_[file] = {*std::move(bytes), owner != nullptr ? owner->path : ""};
    }
  }
  came_home_.clear();
  std::vector<std::string> removed;
  std::erase_if(sidecars_, [&](const auto& entry) {
    const auto& [file, sidecar] = entry;
    if (!sidecar.home.empty() || exists(file)) {
      return false;
    }
    // The same sidecar is made again if the file comes back.
    if (is_untouched(file, sidecar) && remove_path(sidecar_of(project_ / file))) {
      removed.push_back(sidecar_of(file).string());
    }
    return true;
  });
  return removed;
}

}  // namespace helio::detail
