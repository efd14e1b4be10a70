#include "helio/audio/outputs.hpp"

#include <algorithm>
#include <cmath>

namespace helio {
namespace {

constexpr std::uint32_t wav_header_size = 44;

ByteSpan wav_header(std::uint32_t data_size, ByteWriter& out) {
  constexpr std::uint16_t frame_size = 4;
  out.clear();
  out.write_raw("RIFF", 4);
  out.write<std::uint32_t>(data_size + wav_header_size - 8);
  out.write_raw("WAVEfmt ", 8);
  out.write<std::uint32_t>(16);  // The size of this chunk.
  out.write<std::uint16_t>(1);   // Integer samples.
  out.write<std::uint16_t>(2);   // Channels.
  out.write<std::uint32_t>(mix_rate);
  out.write<std::uint32_t>(mix_rate * frame_size);
  out.write(frame_size);
  out.write<std::uint16_t>(16);  // Bits a sample.
  out.write_raw("data", 4);
  out.write(data_size);
  return out.bytes();
}

}  // namespace

std::size_t AudioOutput::streams() const {
  return std::ranges::count_if(loans_, [](const Loan& loan) { return loan.stream != nullptr; });
}

MixerCommand AudioOutput::for_mixer(const OutputCommand& given) {
  using enum MixerCommand::Kind;
  MixerCommand command = given.command;
  if (command.kind != Start && command.kind != SetGraph) {
    return command;
  }
  const auto spare = std::ranges::find(loans_, false, &Loan::out);
  Loan& loan = spare != loans_.end() ? *spare : loans_.emplace_back();
  if (const VoiceStart& start = command.start; !start.sound.compressed.empty()) {
    auto stream = SoundStream::open(start.sound, start.route.loop, start.first_frame());
    if (!stream) {
      unplayable_ = {command.target, stream.error().message};
      return {Stop, command.target};
    }
    loan.stream = *std::move(stream);
  }
  loan.owner = given.owner;
  loan.out = true;
  loan.ended.store(false, std::memory_order_relaxed);
  command.start.stream = loan.stream.get();
  command.ended = &loan.ended;
  return command;
}

void AudioOutput::take_back_loans(StreamFeeder* feeder) {
  for (Loan& loan : loans_) {
    if (loan.out && loan.ended.load(std::memory_order_acquire) &&
        (!loan.stream || feeder == nullptr || feeder->try_to_remove(*loan.stream))) {
      loan.stream.reset();
      loan.owner.reset();
      loan.out = false;
    }
  }
}

void AudioOutput::fill_streams() {
  for (const Loan& loan : loans_) {
    if (loan.stream) {
      loan.stream->fill();
    }
  }
}

Status WavOutput::open() {
  return file_.emplace(HELIO_TRY(OutputFile::create(path_))).append(wav_header(0, header_));
}

std::array<float, 2 * tick_frames> AudioOutput::mix_tick(Mixer& mixer,
                                                         std::span<const OutputCommand> commands) {
  for (const OutputCommand& command : commands) {
    mixer.apply(for_mixer(command));
  }
  fill_streams();
  std::array<float, 2 * tick_frames> mixed{};
  mixer.mix(mixed);
  take_back_loans(nullptr);
  return mixed;
}

Status WavOutput::play_tick(std::span<const OutputCommand> commands) {
  const std::array mixed = mix_tick(mixer_, commands);
  std::array<std::int16_t, 2 * tick_frames> samples{};
  std::ranges::transform(mixed, samples.begin(), [](float sample) {
    return static_cast<std::int16_t>(std::rint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
  });
  if (file_->size() + sizeof(samples) > std::numeric_limits<std::uint32_t>::max()) {
    return fail_at(path_.string(), {},
                   "a WAV file holds 4 GiB, or six hours; the rest is left out");
  }
  HELIO_TRY(file_->append(std::as_bytes(std::span(samples))));
  return file_->write_at(
      0, wav_header(static_cast<std::uint32_t>(file_->size() - wav_header_size), header_));
}

}  // namespace helio
