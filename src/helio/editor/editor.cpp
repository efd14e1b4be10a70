#include "helio/editor/editor.hpp"

#include "helio/editor/script_api.hpp"
#include "helio/editor/shell.hpp"

namespace helio {
namespace editing {
namespace {

Extent extent_of(Vec2 size) {
  return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

/// The scene that was asked for, or else the one that was last open, or the game's first.
Status open_first_scene(Workspace& work) {
  if (!work.options().scene.empty()) {
    return work.open_scene(work.options().scene);
  }
  if (!work.tabs().empty()) {
    return work.open_scene(work.tabs().back()->file->path());
  }
  if (const Result<OpenFile*> project = work.file_at("helio.json")) {
    const Value& start = member_of((*project)->document().header(), "start_scene");
    const Result<const AssetRecord*> cooked = work.library().find_asset(start);
    if (!start.is_null()) {
      work.console().note(work.open_scene(cooked ? (*cooked)->path : std::string(path_in(start))));
    }
  }
  return {};
}

Status edit(const EditOptions& options, const GameModules& game, Log& log, WidgetTable widgets) {
  Console console(log);
  // A script sees the same editor wherever it runs.
  Layout layout = options.headless ? Layout() : read_layout(options.project);
  const Extent size = options.size.empty() ? extent_of(layout.window) : options.size;
  const std::unique_ptr<Window> window =
      options.headless ? nullptr : HELIO_TRY(Window::open("helio", size));
  Display display(log, {window.get(), options.validate, options.project / ".helio/pipelines"});
  const auto work = HELIO_TRY(Workspace::open(options, game, console, display));
  if (options.headless || !options.script.empty()) {
    work->wait_for_cook();
  }
  reopen_tabs(layout, *work);
  HELIO_TRY(open_first_scene(*work));

  std::optional<Shell> made;
  const auto shell = [&]() -> Shell& {
    return made ? *made : made.emplace(*work, display, window.get(), layout, std::move(widgets));
  };
  if (!options.script.empty()) {
    const Status ran =
        run_editor_script(*work, [&] { return shell().capture(window ? window->size() : size); });
    if (!ran && !window) {
      return ran;
    }
    console.note(ran);
  }
  if (!window) {
    return {};
  }
  catch_interrupts();
  const Status status = shell().run();
  for (const std::unique_ptr<Tab>& tab : work->tabs()) {
    if (!status || interrupted()) {  // Nobody was asked about the unsaved work.
      console.note(tab->file->keep_recovery());
    } else if (!tab->file->recoverable()) {
      tab->file->drop_recovery();
    }
  }
  console.note(write_layout(layout, *work));
  return status;
}

}  // namespace
}  // namespace editing

EditorEntry editor_entry(std::function<void(editing::WidgetTable&)> customize) {
  return [customize = std::move(customize)](const EditOptions& options, const GameModules& game,
                                            Log& log) {
    editing::WidgetTable widgets;
    if (customize) {
      customize(widgets);
    }
    return editing::edit(options, game, log, std::move(widgets));
  };
}

}  // namespace helio
