#include "helio/editor/shell.hpp"

#include "helio/core/json.hpp"
#include "helio/editor/panels/frame.hpp"

namespace helio::editing {
namespace {

using namespace std::chrono_literals;

/// ImGui takes a frame or two to size what has just appeared.
constexpr int frames_after_change = 3;
/// How often an idle editor looks at its cook and its files.
constexpr Duration idle_time = 50ms;
constexpr Duration tooltip_time = 600ms;

std::string title_of(const Workspace& work) {
  const Tab* const tab = work.tab();
  const std::string project = text("{} - helio", work.catalog().project_name);
  return tab == nullptr ? project
                        : text("{}{} - {}", tab->context.document.unsaved() ? "*" : "",
                               Path(tab->file->path()).filename().string(), project);
}

}  // namespace

struct Shell::Parts {
  Parts(Workspace& work, Display& display, Layout& layout, WidgetTable widgets)
      : gui(display), desk{work, gui, layout, std::move(widgets), {work, display}} {}

  /// Changes when anything does that no input caused.
  [[nodiscard]] auto state() const {
    const Workspace& work = desk.work;
    return std::tuple(work.edition(), work.console().edition(),
                      work.cook().busy() ? static_cast<int>(work.cook().progress() * 50) : -1);
  }

  Gui gui;
  Desk desk;
  WindowFrame panels{desk};
  std::tuple<std::uint64_t, std::uint64_t, int> drawn_state;
  int frames_owed = frames_after_change;
  std::optional<Duration> tooltip_at;
  std::uint64_t frames = 0;
  std::string title;
};

Shell::Shell(Workspace& workspace, Display& display, Window* window, Layout& layout,
             WidgetTable widgets)
    : display_(display),
      window_(window),
      parts_(std::make_unique<Parts>(workspace, display, layout, std::move(widgets))) {
  for (const std::string& path :
       window != nullptr ? Recovery::list_abandoned(workspace.options().project) : Uids()) {
    if (const Result<OpenFile*> file = workspace.file_at(path); !file) {
      workspace.console().log().warn(
          text("{}; unsaved work on it is kept until it opens again", file.error().describe()));
    }
  }
}

Shell::~Shell() = default;

Result<Canvas> Shell::frame(Extent size, Duration elapsed) {
  Desk& desk = parts_->desk;
  desk.work.sync();
  parts_->drawn_state = parts_->state();
  parts_->gui.begin(size, (window_ != nullptr ? window_->scale() : 1) * desk.layout.zoom, elapsed);
  parts_->panels.draw();
  Canvas canvas = HELIO_TRY(parts_->gui.end());
  desk.finish_frame();
  HELIO_TRY(parts_->panels.viewport().render());
  ++parts_->frames;
  return canvas;
}

Result<Image> Shell::capture(Extent size) {
  Thumbnails& thumbnails = parts_->desk.thumbnails;
  for (int quiet = 0;; ++quiet) {
    const Canvas canvas = HELIO_TRY(frame(size, 16ms));
    while (thumbnails.busy()) {
      sleep_for(thumbnails.update() ? 0ms : 5ms);
      quiet = 0;
    }
    if (quiet >= frames_after_change && !parts_->panels.viewport().loading()) {
      return display_.capture(canvas, size);
    }
  }
}

void Shell::take_events() {
  Desk& desk = parts_->desk;
  std::vector<DeviceEvent> events;
  window_->poll(events);
  for (DeviceEvent& event : events) {
    if (!parts_->panels.viewport().gives_to_game(event, window_->captured())) {
      parts_->gui.feed(event);
    }
  }
  if (window_->close_requested()) {
    window_->stay_open();
    desk.requests.action = "Quit";
  }
  parts_->frames_owed = frames_after_change;
  parts_->tooltip_at = monotonic_time() + tooltip_time;
}

void Shell::follow_pointer() {
  Viewport& viewport = parts_->panels.viewport();
  window_->set_cursor(viewport.cursor(window_->captured()));
  window_->set_pointer_shape(Gui::pointer_shape());
  const std::optional<Area> in_game = viewport.typing_area();
  const std::optional<Area> typing = in_game ? in_game : parts_->gui.typing_area();
  window_->take_text(typing.transform([](const Area& area) { return Vec4(area.min, area.size()); }),
                     in_game.has_value());
  if (std::string title = title_of(parts_->desk.work); title != parts_->title) {
    window_->set_title(parts_->title = std::move(title));
  }
}

bool Shell::restless() const {
  const HostedRun* const run = parts_->desk.work.run();
  return parts_->frames_owed > 0 || parts_->gui.busy() || parts_->panels.viewport().restless() ||
         (run != nullptr && !run->held());
}

Status Shell::run() {
  Desk& desk = parts_->desk;
  Workspace& work = desk.work;
  Duration last_frame = monotonic_time();

  bool settled = false;
  while (!desk.quits && !interrupted()) {
    const bool shown = !window_->size().empty();
    if (Window::wait(restless() && shown ? 0ms : idle_time)) {
      take_events();
    }
    work.update();
    const Duration now = monotonic_time();
    const bool tooltip_due = parts_->tooltip_at && now > *parts_->tooltip_at;
    if (desk.thumbnails.update() || parts_->state() != parts_->drawn_state || tooltip_due) {
      parts_->frames_owed = frames_after_change;
      parts_->tooltip_at = tooltip_due ? std::nullopt : parts_->tooltip_at;
    }
    if (!restless() || !shown) {
      const bool calm = !work.cook().busy() && !desk.thumbnails.busy() &&
                        (work.playing() == nullptr || work.run() != nullptr);
      if (calm && !std::exchange(settled, true)) {
        std::ignore = write_layout(desk.layout, work);  // A failure is told once, at the end.
        HELIO_TRY(write_landmarks(true));
      }
      continue;
    }
    const Duration elapsed = now - std::exchange(last_frame, now);
    const bool was_busy = parts_->gui.busy();
    const Duration cpu_before = thread_cpu_time();
    if (HostedRun* const game = work.run()) {
      game->frame(elapsed);
    }
    HELIO_TRY(display_.show(HELIO_TRY(frame(window_->size(), elapsed))));
    desk.note_frame(thread_cpu_time() - cpu_before, monotonic_time() - now);
    parts_->frames_owed = was_busy ? frames_after_change : std::max(parts_->frames_owed - 1, 0);
    follow_pointer();
    settled = false;
    HELIO_TRY(write_landmarks(false));
    if (const Extent size = window_->size(); !size.empty()) {
      desk.layout.window = Vec2(size.width, size.height) / window_->scale();
    }
  }
  return {};
}

Status Shell::write_landmarks(bool settled) {
  const Path& file = parts_->desk.work.options().landmarks;
  if (file.empty()) {
    return {};
  }
  Value places = Value::Object();
  for (const auto& [name, place] : parts_->gui.landmarks()) {
    places.set(name, to_value(place));
  }
  const Value all =
      Value::Object{{"frames", parts_->frames}, {"settled", settled}, {"places", places}};
  return write_file(file, write_json(all), Durability::Cache);
}

}  // namespace helio::editing
