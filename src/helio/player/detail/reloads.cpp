#include "helio/player/detail/reloads.hpp"

#include "helio/asset/cooked_file.hpp"
#include "helio/input/input.hpp"
#include "helio/script/script_host.hpp"

namespace helio::detail {
namespace {

/// A folder or a file may have `#` in its name too, but not after an extension.
std::string_view file_of(std::string_view path) {
  return path.substr(0, path.find('#', path.find('.')));
}

bool same_record(const AssetRecord& left, const AssetRecord& right) {
  return std::tie(left.path, left.type, left.content, left.dependencies, left.former_paths,
                  left.facts) == std::tie(right.path, right.type, right.content, right.dependencies,
                                          right.former_paths, right.facts);
}

/// Empty if no file has a new version.
std::string list_reloaded(const AssetsReloaded& reload) {
  constexpr std::size_t most_named = 8;
  std::set<std::string_view> files;
  for (const AssetChange& change : reload.changes) {
    if (change.before != change.after && from_hex(change.after.content) != 0) {
      files.insert(file_of(change.after.path));
    }
  }
  std::vector<std::string_view> named(files.begin(), files.end());
  named.resize(std::min(named.size(), most_named));
  return join(named, ", ") +
         (files.size() > most_named ? text(" and {} more", files.size() - most_named) : "");
}

}  // namespace

Reloads::Reloads(Simulation& simulation)
    : simulation_(simulation), scene_(simulation.module<Scene>()), assets_(scene_.assets()) {
  simulation.journal().accept<AssetsReloaded>(
      [this](const AssetsReloaded& reload) { apply(reload); });
}

bool Reloads::needs_restart(const AssetRecord& running, const AssetRecord& cooked) {
  const auto has_other_actions = [&] {
    const Result<InputMap> map = assets_.cooked_file(cooked).and_then([](const Bytes& file) {
      return decode_input_map(std::span(file).subspan(cooked_header_size));
    });
    return !map || map->rules_hash() != simulation_.module<Input>().map().rules_hash();
  };
  if (running.content == cooked.content || cooked.type != asset_type::input_map ||
      !has_other_actions()) {
    return false;
  }
  if (told_to_restart_.insert(cooked.guid).second) {
    simulation_.log().warn(
        text("{}: other actions take a restart; the game goes on with the old", cooked.path));
  }
  return true;
}

bool Reloads::can_take_code(const Recooked& cook) {
  Replacements with_code;
  bool any = false;
  for (const AssetRecord* const cooked : cook.catalog.all()) {
    const AssetRecord* const running = assets_.catalog().find(cooked->guid);
    const bool is_code = cooked->type == asset_type::script && cooked->content != 0;
    any |= is_code && running != nullptr && running->content != cooked->content;
    if (running == nullptr) {
      with_code[cooked->guid] = *cooked;
    }
  }
  if (!any) {
    return true;
  }
  for (const AssetRecord* const running : assets_.catalog().all()) {
    // The others only as far as scripts name them.
    const AssetRecord next = next_version(*running, cook, true);
    AssetRecord& tried =
        *(with_code[next.guid] = next.type == asset_type::script ? next : *running);
    tried.path = next.path;
    tried.former_paths = next.former_paths;
  }
  Catalog present = assets_.catalog();
  const Status tried = with_replacements(present, with_code).and_then([&](Catalog candidate) {
    assets_.set_catalog(std::move(candidate));
    return simulation_.module<ScriptHost>().try_reload();
  });
  assets_.set_catalog(std::move(present));
  if (!tried) {
    Error error = tried.error();
    constexpr std::string_view ending = "; the run ends";  // Only the trial does.
    if (const std::size_t found = error.message.find(ending); found != std::string::npos) {
      error.message.erase(found, ending.size());
    }
    error.message += "\n  the game goes on with the old code";
    simulation_.log().fault(error);
  }
  return tried.has_value();
}

AssetRecord Reloads::next_version(const AssetRecord& running, const Recooked& cook,
                                  bool with_code) {
  const AssetRecord* const cooked = cook.catalog.find(running.guid);
  AssetRecord next = running;
  if (cooked == nullptr || cooked->content == 0) {
    // A part that its file no longer has is gone for good. Anything else may be on its way back.
    const std::string_view file = file_of(running.path);
    if (cook.fault.empty() && file != running.path && cook.catalog.find(file) != nullptr) {
      next.content = 0;
    }
    const AssetRecord* const heir = cook.catalog.find(running.path);
    if (heir != nullptr && heir->guid != running.guid) {
      next.path = text("{} ({})", running.path, to_hex(running.guid.value));
    }
    return next;
  }
  const bool keeps_code =
      !with_code && running.type == asset_type::script && running.content != cooked->content;
  if (!keeps_code && !needs_restart(running, *cooked)) {
    return *cooked;
  }
  next.path = cooked->path;
  next.former_paths = cooked->former_paths;
  return next;
}

void Reloads::submit(const Recooked& cook) {
  const bool with_code = can_take_code(cook);
  AssetsReloaded reload;
  for (const AssetRecord* const running : assets_.catalog().all()) {
    const AssetRecord next = next_version(*running, cook, with_code);
    const AssetRecord* const cooked = cook.catalog.find(running->guid);
    const bool as_on_disk = cooked != nullptr && cooked->content != 0 && same_record(next, *cooked);
    if (!same_record(next, *running) || (!as_on_disk && !journaled_.contains(next.guid))) {
      reload.changes.push_back(change_of(running, next));
      journaled_.insert(next.guid);
    }
  }
  for (const AssetRecord* const cooked : cook.catalog.all()) {
    if (assets_.catalog().find(cooked->guid) == nullptr && !needs_restart({}, *cooked)) {
      reload.changes.push_back(change_of(nullptr, *cooked));
      journaled_.insert(cooked->guid);
    }
  }
  if (!reload.changes.empty()) {
    simulation_.journal().submit(reload);
  }
}

void Reloads::apply(const AssetsReloaded& reload) {
  const OwnerScope owner(Owner::named(Scene::module_name));
  const TraceScope scope(simulation_.jobs().trace(), "reload");
  Replacements replacements;
  unattached_.clear();
  for (const AssetChange& change : reload.changes) {
    const AssetRecord& after = unattached_.emplace_back(record_of(change, change.after));
    replacements[after.guid] = after;
    if (change.before) {
      unattached_.push_back(record_of(change, *change.before));
    }
  }
  Result<Catalog> catalog = with_replacements(assets_.catalog(), replacements);
  if (!catalog) {
    simulation_.log().fault(catalog.error().within("cannot reload"));
    return;
  }
  scene_.reload(*std::move(catalog));
  if (const std::string files = list_reloaded(reload); !files.empty()) {
    simulation_.log().info(text("tick {}: reloaded {}", simulation_.tick(), files));
  }
}

Status Reloads::attach_files(Recorder& recorder, const Attachments* carried) {
  for (const AssetRecord& version : std::exchange(unattached_, {})) {
    if (version.content != 0 && !recorder.has_attached(version.content)) {
      HELIO_TRY(recorder.attach(carried != nullptr && carried->contains(version.content)
                                    ? carried->at(version.content)
                                    : HELIO_TRY(assets_.cooked_file(version))));
    }
  }
  return {};
}

}  // namespace helio::detail
