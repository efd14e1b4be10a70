#include "helio/editor/workspace.hpp"

#include "helio/cook/database/move.hpp"
#include "helio/cook/database/rename_references.hpp"
#include "helio/cook/sidecar_files.hpp"
#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"
#include "helio/platform/process.hpp"
#include "helio/scene/spatial.hpp"
#include "helio/ui/ui.hpp"

namespace helio::editing {
namespace {

using namespace std::chrono_literals;

/// Between looks at the open files, and so the most work that a crash can lose.
constexpr Duration look_time = 500ms;

bool lacks_any_of(const Catalog& next, const Catalog& old) {
  return std::ranges::any_of(old.all(), [&](const AssetRecord* record) {
    return record->type != asset_type::cell && !record->path.contains(".scene#") &&
           next.find(record->guid) == nullptr;
  });
}

/// `path` may be of a part, as in `ship.glb#hull`.
std::string after_move(const std::string& path, const std::string& from, const std::string& to) {
  const bool moves = path == from || path.starts_with(from + "/") || path.starts_with(from + "#");
  return moves ? to + path.substr(from.size()) : path;
}

}  // namespace

Result<std::unique_ptr<Workspace>> Workspace::open(const EditOptions& options,
                                                   const GameModules& game, Console& console,
                                                   Display& display) {
  auto made = std::make_unique<Workspace>(options, game, console, display);
  const auto overlay = [&self = *made](Extent size) -> const Overlay& {
    static const Overlay none;
    return self.shows_game_ui ? self.stage_->scene().simulation().module<Ui>().overlay(size) : none;
  };
  made->stage_ = HELIO_TRY(
      Stage::start(console.log(), made->jobs_, game,
                   {.quality = options.quality, .overlay = overlay, .picture = &made->picture_}));
  std::ignore = made->stage_->take_assets(options.project);  // Or the first cook brings them.
  made->cook_ = HELIO_TRY(detail::LiveCook::watch(options.project, console.log()));
  HELIO_TRY(made->cook_->start_cooking(game, options.threads));
  return made;
}

Workspace::Workspace(const EditOptions& options, const GameModules& game, Console& console,
                     Display& display)
    : options_(options),
      game_(game),
      console_(console),
      jobs_(options.threads),
      picture_(display) {}

Workspace::~Workspace() = default;

void Workspace::update() {
  if (const std::optional<Recooked> cooked = cook_->take()) {
    take_cook(*cooked);
  }
  if (move_ && move_->done.wait_for(0s) == std::future_status::ready) {
    finish_move();
  }
  if (!move_ && monotonic_time() - looked_at_ > look_time) {
    look_at_disk();
  }
  console_.note(start_play(false));
  sync();
}

void Workspace::sync() {
  for (const std::unique_ptr<Tab>& tab : tabs_) {
    const std::vector<Change> changes = tab->context.document.take_changes();
    if (changes.empty()) {
      continue;
    }
    ++edition_;
    tab->outline.follow(changes);
    Uids kept = tab->selection.uids();
    if (run() == nullptr && std::erase_if(kept, [&](const std::string& uid) {
                              return !exists(tab->context, uid);
                            }) != 0) {
      tab->selection.set(std::move(kept));
    }
    if (tab.get() == tab_) {
      mirror_->follow(changes);
      stage_->settle();
    }
  }
}

void Workspace::wait_for_cook() {
  while (cook_->busy()) {
    sleep_for(2ms);
  }
  update();
}

void Workspace::take_cook(const Recooked& cook) {
  sync();
  if (!std::exchange(cook_fault_, cook.fault).empty() && cook.fault.empty()) {
    console_.log().info("every file imports again");
  }
  if (lacks_any_of(cook.catalog, catalog())) {
    mirror_.reset();  // Any node may have used it.
  }
  console_.note(stage_->take_assets(options_.project, &cook.catalog));
  for (const std::unique_ptr<Tab>& tab : tabs_) {
    tab->outline.rebuild();
  }
  if (mirror_) {
    mirror_->follow_assets();
    stage_->settle();
  } else {
    show(tab_);
  }
  if (play_) {
    play_->take_cook(cook);
  }
  ++cooks_;
  ++edition_;
}

void Workspace::look_at_disk() {
  looked_at_ = monotonic_time();
  for (const std::unique_ptr<Tab>& tab : tabs_) {
    const bool was_disputed = tab->file->disputed();
    tab->file->look_at_disk();
    edition_ += was_disputed != tab->file->disputed() ? 1 : 0;
    console_.note(options_.headless ? Status() : tab->file->keep_recovery());
  }
  for (auto entry = settings_.begin(); entry != settings_.end();) {
    OpenFile& file = *entry->second;
    file.look_at_disk();
    edition_ += file.document().take_changes().size();
    // Such a file is saved at once, so it has no work to keep.
    entry = file.disputed() ? settings_.erase(entry) : std::next(entry);
  }
}

Result<Tab*> Workspace::tab_at(const std::string& path) {
  for (const std::unique_ptr<Tab>& tab : tabs_) {
    if (tab->file->path() == path) {
      return tab.get();
    }
  }
  HELIO_TRY(check_scene_path(path));
  auto file = HELIO_TRY(OpenFile::open(options_.project, path, library().form));
  return tabs_.emplace_back(std::make_unique<Tab>(std::move(file), library())).get();
}

Result<OpenFile*> Workspace::file_at(const std::string& path) {
  if (path.ends_with(".scene")) {
    return HELIO_TRY(tab_at(path))->file.get();
  }
  if (!settings_.contains(path)) {
    auto file = HELIO_TRY(OpenFile::open(options_.project, path, library().form));
    settings_[path] = std::move(file);
  }
  return settings_[path].get();
}

void Workspace::show(Tab* tab) {
  sync();
  mirror_.reset();
  stage_->settle();
  tab_ = tab;
  if (tab != nullptr) {
    mirror_ = std::make_unique<Mirror>(tab->context, stage_->scene(), tab->hidden);
    stage_->settle();
    // Its first query builds its tree, which the first click should not pay for.
    std::ignore = stage_->scene().simulation().module<Spatial>().touching(Box());
  }
  ++edition_;
}

Status Workspace::open_scene(const std::string& path) {
  if (Tab* const tab = HELIO_TRY(tab_at(path)); tab != tab_) {
    stop();
    show(tab);
  }
  return {};
}

Status Workspace::new_scene(const std::string& path, const Table& content) {
  if (stamp_of(options_.project / path)) {
    return fail_at(path, {}, "this file exists; choose another name");
  }
  HELIO_TRY(check_scene_path(path));
  HELIO_TRY(write_file(options_.project / path, write_scene(content)));
  cook_->cook_soon();
  return open_scene(path);
}

void Workspace::close(Tab& tab) {
  const auto is_it = [&](const std::unique_ptr<Tab>& other) { return other.get() == &tab; };
  if (&tab == tab_) {
    const auto other = std::ranges::find_if_not(tabs_, is_it);
    stop();
    show(other != tabs_.end() ? other->get() : nullptr);
  }
  if (!tab.file->recoverable()) {
    tab.file->drop_recovery();
  }
  std::erase_if(tabs_, is_it);
  ++edition_;
}

Status Workspace::save(OpenFile& file) {
  ++edition_;
  follow_moves(file.document());  // An undo may have brought an old path back.
  HELIO_TRY(file.save());
  cook_->cook_soon();
  return {};
}

void Workspace::move_asset(const std::string& from, const std::string& to) {
  if (move_) {
    finish_move();
  }
  const auto work = [from, to, project = options_.project, &registry = library().registry] {
    JobPool jobs(1);
    return move_assets(project, from, to, registry, jobs)
        .transform([](const MoveReport& /*report*/) {});
  };
  move_ = {from, to, std::async(std::launch::async, work)};
}

void Workspace::finish_move() {
  Move move = *std::exchange(move_, std::nullopt);
  if (!console_.note(move.done.get())) {
    return;
  }
  console_.log().info(text("moved {} to {}", move.from, move.to));
  moves_.emplace_back(move.from, move.to);
  for (const std::unique_ptr<Tab>& tab : tabs_) {
    OpenFile& file = *tab->file;
    const bool was_disputed = file.disputed();
    if (std::string path = after_move(file.path(), move.from, move.to); path != file.path()) {
      file.moved_to(std::move(path));
    }
    file.look_at_disk();
    if (!was_disputed && file.disputed() && file.unreadable() == nullptr) {
      file.merge_with_disk();  // The move's own change to it.
    }
    follow_moves(file.document());
  }
  look_at_disk();
  cook_->cook_soon();
}

/// A move rewrites files. This does the same for what is not in them yet.
void Workspace::follow_moves(Document& document) const {
  const cooking::NewPath new_path = [&](Guid /*any*/, std::string_view old) {
    std::string path(old);
    for (const auto& [from, to] : moves_) {
      path = after_move(path, from, to);
    }
    return path != old && !stamp_of(options_.project / old.substr(0, old.rfind('#')))
               ? std::optional(path)
               : std::nullopt;
  };
  console_.note(document.change("Follow moved assets", [&]() -> Status {
    for (const Row* const row : moves_.empty() ? std::set<const Row*>() : document.unsaved_rows()) {
      if (row->record && row != &document.root()) {
        const std::string renamed = HELIO_TRY(
            cooking::rename_in_json(write_json(*row->record, JsonLayout::Compact), new_path));
        HELIO_TRY(document.put(row->uid, HELIO_TRY(parse_json(renamed, {}))));
      }
    }
    return {};
  }));
}

Status Workspace::discard_asset(const std::string& path) {
  const Path trash = options_.project / ".helio/trash" / to_hex(entropy());
  HELIO_TRY(make_folder(trash));
  for (const std::string& each : {path, cooking::sidecar_path(path)}) {
    std::error_code reason;
    std::filesystem::rename(options_.project / each, trash / Path(each).filename(), reason);
    if (reason && each == path) {
      return fail_at(path, {}, "cannot delete it: {}", reason.message());
    }
  }
  console_.log().info(text("moved {} to {}", path, trash.string()));
  cook_->cook_soon();
  return {};
}

const AssetIndex& Workspace::assets() {
  if (!index_ || index_->first != cooks_) {
    index_.emplace(cooks_, AssetIndex(options_.project, library()));
  }
  return index_->second;
}

void Workspace::set_hidden(const std::string& uid, bool hidden) {
  if (hidden) {
    tab_->hidden.insert(uid);
  } else {
    tab_->hidden.erase(uid);
  }
  mirror_->refresh(uid);
  ++edition_;
}

void Workspace::set_locked(const std::string& uid, bool locked) {
  if (locked) {
    tab_->locked.insert(uid);
  } else {
    tab_->locked.erase(uid);
  }
  ++edition_;
}

Status Workspace::play(bool wait) {
  if (tab_ == nullptr) {
    return fail("no scene is open");
  }
  if (!play_) {
    play_ = std::make_unique<Play>(
        PlaySetting{options_.project, library().registry, game_, jobs_, console_.log(), picture_,
                    options_.quality, !options_.headless},
        *tab_->file);
    ++edition_;
  }
  return start_play(wait);
}

Status Workspace::start_play(bool wait) {
  if (!play_ || run() != nullptr) {
    return {};
  }
  const Status started = play_->start_if_ready(catalog(), wait);
  edition_ += !started || run() != nullptr ? 1 : 0;
  if (!started) {
    play_.reset();
  }
  return started;
}

void Workspace::stop() {
  if (std::exchange(play_, nullptr)) {
    Uids kept = tab_->selection.uids();
    std::erase_if(kept, [&](const std::string& uid) { return !exists(tab_->context, uid); });
    tab_->selection.set(std::move(kept));
    ++edition_;
  }
}

Scene& Workspace::shown_scene() const {
  return run() != nullptr ? run()->simulation().module<Scene>() : stage_->scene();
}

std::vector<Entity> Workspace::shown_entities(const Uids& uids) const {
  std::vector<Entity> found;
  if (run() != nullptr && !uids.empty()) {
    Scene& scene = shown_scene();
    const std::set<std::string> wanted(uids.begin(), uids.end());
    found.assign_range(scene.find_all([&](Entity node, const Node& /*identity*/) {
      return wanted.contains(scene.uid_of(node));
    }));
  } else if (mirror_) {
    std::ranges::transform(uids, std::back_inserter(found),
                           [&](const std::string& uid) { return mirror_->entity_of(uid); });
    std::erase(found, Entity());
  }
  return found;
}

}  // namespace helio::editing
