// A project as the editor has it open: its scenes, its cook, the world that shows the current
// scene, and the game if that is being played. It has no UI; the panels and scripts sit on top.
#pragma once

#include "helio/cli/editor_entry.hpp"
#include "helio/cli/live_cook.hpp"
#include "helio/editor/asset_index.hpp"
#include "helio/editor/console.hpp"
#include "helio/editor/play.hpp"
#include "helio/editor/stage.hpp"
#include "helio/editor/tab.hpp"

namespace helio::editing {

class Workspace {
 public:
  /// It starts to cook, and does not wait for that. The arguments must outlive it.
  static Result<std::unique_ptr<Workspace>> open(const EditOptions& options,
                                                 const GameModules& game, Console& console,
                                                 Display& display);
  Workspace(const EditOptions& options, const GameModules& game, Console& console,
            Display& display);
  ~Workspace();

  /// Takes in what the cook and the disk have done, and then calls `sync`.
  void update();
  /// Brings the outline, the selection and the stage up to date. O(what changed).
  void sync();
  /// Blocks until all that this has saved is cooked.
  void wait_for_cook();

  /// Makes it the current one. `path` is in the project.
  Status open_scene(const std::string& path);
  /// Writes a scene, and opens it.
  Status new_scene(const std::string& path, const Table& content);
  /// Its unsaved work is dropped.
  void close(Tab& tab);
  Status save(OpenFile& file);
  /// A scene's tab, which is opened behind the others if need be; or a file of settings.
  Result<OpenFile*> file_at(const std::string& path);
  /// As `helio assets move`, on a thread of its own. Open documents follow.
  void move_asset(const std::string& from, const std::string& to);
  /// Moves a file and its sidecar, or a folder, to `.helio/trash`.
  Status discard_asset(const std::string& path);
  void set_hidden(const std::string& uid, bool hidden);
  void set_locked(const std::string& uid, bool locked);

  /// The game starts in a later `update`, or with `wait` at once.
  Status play(bool wait);
  void stop();

  [[nodiscard]] const EditOptions& options() const { return options_; }
  [[nodiscard]] const GameModules& game() const { return game_; }
  [[nodiscard]] Console& console() const { return console_; }
  [[nodiscard]] detail::LiveCook& cook() const { return *cook_; }
  /// The first fault of the last cook. Empty if it had none.
  [[nodiscard]] const std::string& cook_fault() const { return cook_fault_; }
  [[nodiscard]] Stage& stage() const { return *stage_; }
  [[nodiscard]] Library& library() const { return stage_->library(); }
  [[nodiscard]] const Catalog& catalog() const { return library().assets.catalog(); }
  [[nodiscard]] Picture& picture() { return picture_; }
  [[nodiscard]] std::span<const std::unique_ptr<Tab>> tabs() const { return tabs_; }
  /// Null if no scene is open, as the next.
  [[nodiscard]] Tab* tab() const { return tab_; }
  [[nodiscard]] const Mirror* mirror() const { return mirror_.get(); }
  /// Null unless it has been asked for.
  [[nodiscard]] Play* playing() const { return play_.get(); }
  /// Null until it has started.
  [[nodiscard]] HostedRun* run() const { return play_ ? play_->run() : nullptr; }
  /// The game's, or else the stage's.
  [[nodiscard]] Scene& shown_scene() const;
  /// Of that scene, those that it has. In the game this is O(nodes).
  [[nodiscard]] std::vector<Entity> shown_entities(const Uids& uids) const;

  /// Goes up when anything that is shown may have changed.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  /// Goes up with each catalog.
  [[nodiscard]] std::uint64_t cooks() const { return cooks_; }
  /// As of the last cook.
  const AssetIndex& assets();

  bool shows_game_ui = false;  ///< Over the stage.

 private:
  struct Move {
    std::string from;
    std::string to;
    std::future<Status> done;
  };

  Result<Tab*> tab_at(const std::string& path);
  void show(Tab* tab);
  void take_cook(const Recooked& cook);
  void look_at_disk();
  void finish_move();
  void follow_moves(Document& document) const;
  Status start_play(bool wait);

  const EditOptions& options_;
  const GameModules& game_;
  Console& console_;
  JobPool jobs_;
  Picture picture_;
  std::unique_ptr<Stage> stage_;
  std::unique_ptr<detail::LiveCook> cook_;
  std::string cook_fault_;
  std::vector<std::unique_ptr<Tab>> tabs_;
  std::map<std::string, std::unique_ptr<OpenFile>> settings_;
  Tab* tab_ = nullptr;
  std::unique_ptr<Mirror> mirror_;
  std::unique_ptr<Play> play_;
  std::optional<Move> move_;
  std::vector<std::pair<std::string, std::string>> moves_;     ///< From and to, of those made.
  std::optional<std::pair<std::uint64_t, AssetIndex>> index_;  ///< With the cook that it is of.
  Duration looked_at_{};
  std::uint64_t edition_ = 0;
  std::uint64_t cooks_ = 0;
};

}  // namespace helio::editing
