#include "helio/audio/outputs.hpp"

#include <algorithm>
#include <cmath>

#include "helio/sim/simulation.hpp"

namespace helio {
namespace {

constexpr std::size_t samples_per_tick = 2 * mix_rate / ticks_per_second;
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

Result<VoiceCommand> AudioOutput::for_mixer(const OutputCommand& given) {
  VoiceCommand command = given.command;
  if (command.kind != VoiceCommand::Kind::Start) {
    return command;
  }
  const auto spare = std::ranges::find(loans_, false, &Loan::out);
  Loan& loan = spare != loans_.end() ? *spare : loans_.emplace_back();
  if (const SoundData& sound = command.sound; !sound.compressed.empty()) {
    const double frame = std::min<double>(command.from_seconds * sound.sample_rate, sound.frames());
    loan.stream = HELIO_TRY(SoundStream::open(sound, static_cast<std::uint32_t>(frame)));
  }
  loan.bytes = given.bytes;
  loan.out = true;
  loan.ended.store(false, std::memory_order_relaxed);
  command.stream = loan.stream.get();
  command.ended = &loan.ended;
  return command;
}

void AudioOutput::take_back_loans() {
  for (Loan& loan : loans_) {
    if (loan.out && loan.ended.load(std::memory_order_acquire)) {
      loan.stream.reset();
      loan.bytes.reset();
      loan.out = false;
    }
  }
}

Status WavOutput::open() {
  return file_.emplace(HELIO_TRY(OutputFile::create(path_))).append(wav_header(0, header_));
}

Result<bool> WavOutput::play_tick(std::span<const OutputCommand> commands) {
  for (const OutputCommand& command : commands) {
    mixer_.apply(HELIO_TRY(for_mixer(command)));
  }
  std::array<float, samples_per_tick> mixed{};
  mixer_.mix(mixed);
  take_back_loans();
  std::array<std::int16_t, samples_per_tick> samples{};
  std::ranges::transform(mixed, samples.begin(), [](float sample) {
    return static_cast<std::int16_t>(std::rint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
  });
  if (file_->size() + sizeof(samples) > std::numeric_limits<std::uint32_t>::max()) {
    return fail_at(path_.string(), {},
                   "a WAV file holds 4 GiB, or six hours; the rest is left out");
  }
  HELIO_TRY(file_->append(std::as_bytes(std::span(samples))));
  HELIO_TRY(file_->write_at(
      0, wav_header(static_cast<std::uint32_t>(file_->size() - wav_header_size), header_)));
  return true;
}

Result<std::unique_ptr<DeviceOutput>> DeviceOutput::open() {
  auto output = std::make_unique<DeviceOutput>();
  output->device_ = HELIO_TRY(AudioDevice::open(
      mix_rate, [self = output.get()](std::span<float> samples) { self->fill(samples); }));
  return output;
}

Result<bool> DeviceOutput::play_tick(std::span<const OutputCommand> commands) {
  take_back_loans();
  std::size_t end = written_.load(std::memory_order_relaxed);
  if (end + commands.size() - read_.load(std::memory_order_acquire) > ring_.size()) {
    return false;
  }
  for (const OutputCommand& command : commands) {
    ring_[end++ % ring_.size()] = HELIO_TRY(for_mixer(command));
  }
  written_.store(end, std::memory_order_release);
  return true;
}

void DeviceOutput::fill(std::span<float> samples) {
  const std::size_t end = written_.load(std::memory_order_acquire);
  for (std::size_t next = read_.load(std::memory_order_relaxed); next < end; ++next) {
    mixer_.apply(ring_[next % ring_.size()]);
  }
  read_.store(end, std::memory_order_release);
  mixer_.mix(samples);
  for (float& sample : samples) {
    sample = std::clamp(sample, -1.0F, 1.0F);
  }
}

}  // namespace helio
