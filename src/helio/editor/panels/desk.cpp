#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

void Desk::edit(std::function<Status(const Context&, const Uids&)> change) {
  if (editing()) {
    later([this, tab = work.tab(), uids = selected(), change = std::move(change)] {
      return work.tab() == tab ? change(tab->context, uids) : Status();
    });
  }
}

void Desk::finish_frame() {
  for (const std::function<Status()>& change : std::exchange(waiting, {})) {
    work.console().note(change());
    work.sync();
  }
  if (ImGui::IsAnyItemActive() || ImGui::IsAnyMouseDown() || dragging) {
    return;
  }
  if (work.tab() != nullptr) {
    work.tab()->context.document.history().end_gesture();
  }
  for (const std::string& path : std::exchange(edited_settings, {})) {
    work.console().note(
        work.file_at(path).and_then([&](OpenFile* file) { return work.save(*file); }));
  }
}

void Desk::note_frame(Duration processor, Duration whole) {
  constexpr std::size_t most_kept = 180;
  using Milliseconds = std::chrono::duration<float, std::milli>;
  frame_times.emplace_back(Milliseconds(processor).count(), Milliseconds(whole).count());
  if (frame_times.size() > most_kept) {
    frame_times.pop_front();
  }
}

const Uids& Desk::selected() const {
  static const Uids none;
  return work.tab() != nullptr ? work.tab()->selection.uids() : none;
}

void Desk::select(Uids uids) {
  asset.clear();
  requests.reveal = uids.empty() ? "" : uids.back();
  work.tab()->selection.set(std::move(uids));
}

void Desk::select_asset(const std::string& path) {
  asset = path;
  if (path.starts_with("assets/")) {
    folder = Path(path).parent_path().string();
    requests.tray = "Assets";
  }
}

bool Desk::is_locked(Entity node) const {
  Scene& scene = work.shown_scene();
  const UidSet& locked = work.tab()->locked;
  while (!locked.empty() && node && !locked.contains(scene.uid_of(node))) {
    node = scene.hierarchy().parent(node);
  }
  return !locked.empty() && node;
}

}  // namespace helio::editing
