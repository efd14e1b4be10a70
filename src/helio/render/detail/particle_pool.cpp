#include "helio/render/detail/particle_pool.hpp"

#include <bit>
#include <ranges>

#include "helio/render/detail/billboards.hpp"

namespace helio::detail {
namespace {

constexpr std::uint32_t births_in_workgroup = 64;

std::uint32_t alive_in(const Emitter& emitter) {
  return emitter.made - emitter.first_alive();
}

std::uint32_t ring_size_for(const Emitter& emitter) {
  return emitter.births.empty() ? 0 : std::bit_ceil(std::max(alive_in(emitter), 64U));
}

ParticleLook look_of(const Particles& settings, Sheet sheet) {
  sheet.frame = settings.frames == FrameChoice::Random ? Sheet::at_random : Sheet::over_life;
  return {.sheet = sheet,
          .color = settings.color,
          .end_color = settings.end_color,
          .acceleration = settings.acceleration,
          .drag = settings.drag,
          .size = settings.size,
          .end_size = settings.end_size,
          .stretch = settings.stretch,
          .variation = settings.variation};
}

}  // namespace

bool ParticlePool::make_rings(const Emitters& emitters) {
  bool all_fit = true;
  for (const auto& [number, emitter] : emitters.all()) {
    const std::uint32_t size = ring_size_for(emitter);
    if (const auto ring = rings_.find(number);
        size <= (ring != rings_.end() ? ring->second.size : 0)) {
      continue;
    }
    rings_.erase(number);
    if ((used_ + size) * particle_size <= buffer_.size) {
      rings_[number] = {std::exchange(used_, used_ + size), size, emitter.first_alive()};
    } else {
      all_fit = false;
    }
  }
  return all_fit;
}

Status ParticlePool::start_anew(gpu::Device& device, const Emitters& emitters) {
  std::uint64_t needed = 0;
  for (const Emitter& emitter : std::views::values(emitters.all())) {
    needed += ring_size_for(emitter);
  }
  if (std::exchange(last_needed_, needed) == needed && needed > max_pooled_particles) {
    return {};  // The same ones would be left out again.
  }
  const VkDeviceSize size =
      std::clamp<std::uint64_t>(std::bit_ceil(2 * needed), 4096, max_pooled_particles) *
      particle_size;
  if (size != buffer_.size) {
    buffer_ = HELIO_TRY(make_buffer(device, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
  }
  rings_.clear();
  used_ = 0;
  make_rings(emitters);
  return {};
}

Status ParticlePool::add_to(gpu::FrameGraph& graph, gpu::FrameRing& frame, const Toolkit& kit,
                            const Emitters& emitters, const Library& library, SceneInputs& inputs) {
  std::erase_if(rings_, [&](const auto& ring) { return !emitters.all().contains(ring.first); });
  if (!make_rings(emitters)) {
    HELIO_TRY(start_anew(frame.device(), emitters));
  }
  const std::size_t others = inputs.billboards.size();
  std::vector<BirthData> births;
  std::uint32_t threads = 0;
  for (auto& [number, ring] : rings_) {
    const Emitter& emitter = emitters.all().at(number);
    const std::uint32_t unwritten = emitter.made - std::exchange(ring.written, emitter.made);
    for (const Births& batch : std::views::reverse(emitter.births)) {
      if (emitter.made - batch.data.first_number > unwritten) {
        break;
      }
      BirthData& data = births.emplace_back(batch.data);
      data.first_thread = std::exchange(threads, threads + batch.count);
      data.ring_start = ring.start;
      data.ring_size = ring.size;
    }
    const Particles& settings = emitter.settings;
    ParticleLook look = look_of(
        settings, HELIO_TRY(sheet_of(library, settings.texture, settings.grid, settings.additive)));
    look.first_number = emitter.first_alive();
    look.ring_start = ring.start;
    look.ring_size = ring.size;
    look.now = on_particle_clock(emitters.now());
    look.seed = emitter.seed;
    if (!emitter.births.empty()) {
      inputs.billboards.emplace_back(look, alive_in(emitter), emitter.place.position());
    }
  }
  if (inputs.billboards.size() == others) {
    return {};
  }
  inputs.particles = graph.import_buffer("particles", buffer_.handle.get());
  if (threads != 0) {
    inputs.particles = inputs.particles.next();
    const gpu::Slice staged = HELIO_TRY(frame.stage_all(births));
    add_dispatch(graph, "emit particles", kit.emit_particles,
                 {staged, gpu::written(inputs.particles)},
                 gpu::workgroups_for(gpu::divide_up(threads, births_in_workgroup)),
                 std::array{gpu::count_of(births), threads});
  }
  return {};
}

}  // namespace helio::detail
