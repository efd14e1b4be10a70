// One Jolt simulation, set up to run on helio's jobs. It knows nothing of nodes.
#pragma once

#include <memory>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/physics/detail/jolt.hpp"

namespace helio::detail {

inline constexpr std::uint32_t max_bodies = 65'536;
inline constexpr std::uint32_t max_contacts = 32'768;
inline constexpr JPH::ObjectLayer still_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

/// Makes Jolt's allocator and shapes usable. Any thread may call it, any number of times.
void prepare_jolt();

class JoltWorld {
 public:
  /// Call `prepare_jolt` first.
  explicit JoltWorld(JobPool& jobs);
  ~JoltWorld();

  /// An error means that there were too many contacts, and some were left out.
  Status step(float seconds);
  /// Wakes what sleeps on or against the body, before that is moved or removed.
  void wake_around(JPH::BodyID body);
  /// It pushes nothing on the way. The pose's scale is not used.
  void move_at_once(JPH::BodyID body, const Pose& pose);

  /// Null if the id is invalid or stale.
  [[nodiscard]] JPH::Body* find(JPH::BodyID body) const {
    return body.IsInvalid() ? nullptr : system_.GetBodyLockInterfaceNoLock().TryGetBody(body);
  }
  [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }
  [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
  [[nodiscard]] const JPH::NarrowPhaseQuery& queries() const {
    return system_.GetNarrowPhaseQueryNoLock();
  }
  [[nodiscard]] JPH::TempAllocator& scratch() { return scratch_; }

 private:
  class Jobs;
  struct Layers;

  std::unique_ptr<Jobs> jobs_;
  std::unique_ptr<Layers> layers_;
  JPH::TempAllocatorImplWithMallocFallback scratch_;
  JPH::PhysicsSystem system_;
};

/// Lets Jolt save its state to a writer, or restore it from a reader.
class JoltStream final : public JPH::StateRecorder {
 public:
  explicit JoltStream(ByteWriter& out) : out_(&out) {}
  explicit JoltStream(ByteReader& in) : in_(&in) {}

  void WriteBytes(const void* data, std::size_t size) override { out_->write_raw(data, size); }
  void ReadBytes(void* data, std::size_t size) override { in_->read_raw(data, size); }
  [[nodiscard]] bool IsEOF() const override { return IsFailed(); }
  [[nodiscard]] bool IsFailed() const override { return in_ != nullptr && !in_->ok(); }

 private:
  ByteWriter* out_ = nullptr;
  ByteReader* in_ = nullptr;
};

}  // namespace helio::detail
