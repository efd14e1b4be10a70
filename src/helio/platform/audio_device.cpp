#include "helio/platform/audio_device.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include <SDL3/SDL.h>

namespace helio {
namespace {

class SdlAudioDevice final : public AudioDevice {
 public:
  SdlAudioDevice(int sample_rate, Fill fill) : sample_rate_(sample_rate), fill_(std::move(fill)) {}
  ~SdlAudioDevice() override {
    SDL_DestroyAudioStream(stream_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }

  bool start() {
    const SDL_AudioSpec wanted{.format = SDL_AUDIO_F32, .channels = 2, .freq = sample_rate_};
    stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &wanted, supply, this);
    SDL_AudioSpec given{};
    if (stream_ == nullptr ||
        !SDL_GetAudioDeviceFormat(SDL_GetAudioStreamDevice(stream_), &given, &buffer_frames_)) {
      return false;
    }
    buffer_frames_ = static_cast<int>(std::int64_t{buffer_frames_} * sample_rate_ / given.freq);
    return SDL_ResumeAudioStreamDevice(stream_);
  }

  [[nodiscard]] int buffer_frames() const override { return buffer_frames_; }
  [[nodiscard]] std::uint64_t underruns() const override { return underruns_.load(); }
  [[nodiscard]] bool lost() const override {
    int count = 0;
    SDL_free(SDL_GetAudioPlaybackDevices(&count));
    return count == 0;
  }

 private:
  static void supply(void* device, SDL_AudioStream* stream, int bytes_wanted, int /*in_all*/) {
    constexpr int frame_bytes = 2 * sizeof(float);
    constexpr int piece_frames = 256;
    SdlAudioDevice& self = *static_cast<SdlAudioDevice*>(device);
    self.note_call();
    std::array<float, 2 * piece_frames> piece{};
    for (int left = (bytes_wanted + frame_bytes - 1) / frame_bytes; left > 0;
         left -= piece_frames) {
      const int frames = std::min(left, piece_frames);
      self.fill_(std::span(piece).first(2 * frames));
      SDL_PutAudioStreamData(stream, piece.data(), frames * frame_bytes);
    }
  }

  /// SDL does not tell of underruns. A gap of three buffers is more than a device has in hand.
  void note_call() {
    const Uint64 longest_gap = 3 * SDL_NS_PER_SECOND * buffer_frames_ / sample_rate_;
    const Uint64 before = std::exchange(last_call_, SDL_GetTicksNS());
    if (before != 0 && last_call_ - before > longest_gap) {
      ++underruns_;
    }
  }

  int sample_rate_;
  int buffer_frames_ = 0;
  Fill fill_;
  SDL_AudioStream* stream_ = nullptr;
  Uint64 last_call_ = 0;
  std::atomic<std::uint64_t> underruns_ = 0;
};

}  // namespace

Result<std::unique_ptr<AudioDevice>> AudioDevice::open(int sample_rate, int buffer_frames,
                                                       Fill fill) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, std::to_string(buffer_frames).c_str());
  if (!SDL_InitSubSystem(SDL_INIT_AUDIO)) {
    return fail("there is no sound device ({})", SDL_GetError());
  }
  auto device = std::make_unique<SdlAudioDevice>(sample_rate, std::move(fill));
  if (!device->start()) {
    return fail("cannot open the sound device ({})", SDL_GetError());
  }
  return device;
}

}  // namespace helio
