#include "helio/player/detail/live_devices.hpp"

#include "helio/audio/buses.hpp"
#include "helio/audio/device_output.hpp"
#include "helio/input/camera_rig.hpp"
#include "helio/ui/ui.hpp"

namespace helio::detail {
namespace {

int setting_within(const Value& settings, std::string_view name, int least, int most,
                   int otherwise) {
  const Value* const value = settings.find(name);
  const double number = value != nullptr ? value->number().value_or(otherwise) : otherwise;
  return static_cast<int>(std::clamp<double>(number, least, most));
}

}  // namespace

Result<std::unique_ptr<AudioOutput>> open_speakers(const RunOptions& options, const Value& settings,
                                                   AssetStore& assets, Log& log) {
  const int usual = HELIO_TRY(load_bus_layout(assets)).buffer_frames;
  const int buffer = options.audio_buffer.value_or(
      setting_within(settings, "audio_buffer", least_buffer_frames, most_buffer_frames, usual));
  const int latency_ms = options.audio_latency_ms.value_or(
      setting_within(settings, "audio_latency", 0, most_audio_latency_ms, 0));
  return std::make_unique<DeviceOutput>(log, DeviceOptions{buffer, latency_ms * mix_rate / 1000});
}

Cursor cursor_for(Simulation& simulation) {
  if (simulation.journal().replaying() || simulation.module<Ui>().has_mouse()) {
    return Cursor::Free;
  }
  const Cursor asked = simulation.module<Input>().cursor();
  return asked == Cursor::Auto && !simulation.module<CameraRigs>().view_follows_pointer()
             ? Cursor::Free
             : asked;
}

void follow_game(Window& window, Simulation& simulation) {
  window.set_cursor(cursor_for(simulation));
  window.take_text(simulation.module<Ui>().typing_area().transform(
      [](const Area& area) { return Vec4(area.min, area.size()); }));
}

}  // namespace helio::detail
