#include "helio/editor/play.hpp"

namespace helio::editing {

Play::Play(PlaySetting setting, OpenFile& file) : setting_(std::move(setting)) {
  cooking_ =
      std::async(std::launch::async, [project = setting_.project, &registry = setting_.registry,
                                      path = file.path(), table = file.document().table()] {
        JobPool jobs(1);
        return cook_draft(project, path, write_scene(table), registry, jobs);
      });
}

Status Play::start_if_ready(const Catalog& known, bool wait) {
  if (run_ || (!wait && cooking_.wait_for(Duration(0)) != std::future_status::ready)) {
    return {};
  }
  draft_ = HELIO_TRY(cooking_.get());
  next_cook_ = {draft_.laid_over(draft_.project)};
  for (const AssetRecord* const record : known.all()) {
    if (record->content == 0) {
      std::ignore = next_cook_->catalog.add(*record);  // Unless it has been mended since.
    }
  }
  RunOptions options{.scene = draft_.path, .headless = true, .quality = setting_.quality};
  options.late_loads = setting_.live;
  options.seed = setting_.live ? static_cast<std::int64_t>(entropy() >> 32) : 0;
  options.recooks = [this] { return std::exchange(next_cook_, std::nullopt); };
  const auto poll = [this](std::vector<DeviceEvent>& events) {
    events.append_range(std::exchange(events_, {}));
  };
  run_ = HELIO_TRY(HostedRun::open(cooked_folder(setting_.project), options, setting_.jobs,
                                   setting_.log, setting_.game,
                                   {setting_.picture, poll, setting_.live}));
  return {};
}

void Play::take_cook(const Recooked& cook) {
  if (run_ && setting_.live) {
    next_cook_ = {draft_.laid_over(cook.catalog), cook.fault};
  }
}

}  // namespace helio::editing
