#include "helio/physics/detail/jolt_world.hpp"

#include <algorithm>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/RegisterTypes.h>

#include "helio/physics/detail/jolt_memory.hpp"

namespace helio::detail {
namespace {

constexpr std::uint32_t max_body_pairs = 65'536;
constexpr std::uint32_t scratch_bytes = 48 << 20;
/// With fewer awake, a step is over before another thread could wake up.
constexpr std::uint32_t bodies_worth_threads = 48;

}  // namespace

void prepare_jolt() {
  static const bool prepared = [] {
    HELIO_ASSERT(JPH::VerifyJoltVersionID(), "Jolt was built with other options than helio");
    install_jolt_allocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    return true;
  }();
  static_cast<void>(prepared);
}

/// The thread that waits at Jolt's barrier runs whatever is ready, so with one thread nothing needs
/// to be queued.
class JoltWorld::Jobs final : public JPH::JobSystemWithBarrier {
 public:
  explicit Jobs(JobPool& pool) : JobSystemWithBarrier(JPH::cMaxPhysicsBarriers), pool_(pool) {
    storage_.Init(most_jobs, jobs_per_page);
  }

  void begin(bool in_parallel) { threads_ = in_parallel ? static_cast<int>(pool_.threads()) : 1; }
  /// The pool may still hold references to jobs that the barrier has run.
  void end() { pool_.wait(group_); }

  [[nodiscard]] int GetMaxConcurrency() const override { return threads_; }

  JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                      JPH::uint32 dependencies) override {
    const JPH::uint32 index = storage_.ConstructObject(name, color, this, function, dependencies);
    HELIO_ASSERT(index != decltype(storage_)::cInvalidObjectIndex, "Jolt made too many jobs");
    Job* const job = &storage_.Get(index);
    JobHandle handle(job);
    if (dependencies == 0) {
      QueueJob(job);
    }
    return handle;
  }

 protected:
  void QueueJob(Job* job) override {
    if (threads_ == 1) {
      return;
    }
    job->AddRef();
    const auto run = [](void* context, std::size_t /*begin*/, std::size_t /*end*/) {
      static_cast<Job*>(context)->Execute();
      static_cast<Job*>(context)->Release();
    };
    pool_.submit({.run = run, .context = job, .group = &group_, .name = "physics"});
  }

  void QueueJobs(Job** jobs, JPH::uint count) override {
    for (Job* const job : std::span(jobs, count)) {
      QueueJob(job);
    }
  }

  void FreeJob(Job* job) override { storage_.DestructObject(job); }

 private:
  static constexpr JPH::uint most_jobs = 16 * JPH::cMaxPhysicsJobs;
  static constexpr JPH::uint jobs_per_page = 256;

  JobPool& pool_;
  JPH::FixedSizeFreeList<Job> storage_;
  JobGroup group_;
  int threads_ = 1;
};

/// Each object layer has a tree of its own, and still things do not test one another.
struct JoltWorld::Layers {
  struct Trees final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
      return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }
  } trees;
  JPH::ObjectVsBroadPhaseLayerFilter any_tree;
  JPH::ObjectLayerPairFilter any_pair;
};

JoltWorld::JoltWorld(JobPool& jobs)
    : jobs_(std::make_unique<Jobs>(jobs)),
      layers_(std::make_unique<Layers>()),
      scratch_(scratch_bytes) {
  system_.Init(max_bodies, 0, max_body_pairs, max_contacts, layers_->trees, layers_->any_tree,
               layers_->any_pair);
}

JoltWorld::~JoltWorld() = default;

Status JoltWorld::step(float seconds) {
  jobs_->begin(system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= bodies_worth_threads);
  const JPH::EPhysicsUpdateError error = system_.Update(seconds, 1, &scratch_, jobs_.get());
  jobs_->end();
  if (error != JPH::EPhysicsUpdateError::None) {
    return fail(
        "more than {} pairs of bodies touch, or {} are close, as when many are spawned at one "
        "point; some pass through each other, and from here the run cannot be replayed",
        max_contacts, max_body_pairs);
  }
  return {};
}

void JoltWorld::move_at_once(JPH::BodyID body, const Pose& pose) {
  wake_around(body);
  bodies().SetPositionAndRotation(body, to_jolt(pose.position), to_jolt(pose.rotation),
                                  JPH::EActivation::Activate);
  wake_around(body);
}

// The broad phase's boxes and order depend on threads and on history, so its hits are held to the
// bodies' own bounds, and sorted.
void JoltWorld::wake_around(JPH::BodyID body) {
  const JPH::BodyLockInterfaceNoLock& table = system_.GetBodyLockInterfaceNoLock();
  JPH::AABox around = table.TryGetBody(body)->GetWorldSpaceBounds();
  around.ExpandBy(JPH::Vec3::sReplicate(0.1F));
  JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> near;
  system_.GetBroadPhaseQuery().CollideAABox(around, near, {},
                                            JPH::SpecifiedObjectLayerFilter(moving_layer));
  std::ranges::sort(near.mHits, std::less());
  for (const JPH::BodyID id : near.mHits) {
    const JPH::Body& other = *table.TryGetBody(id);
    if (other.IsDynamic() && other.GetWorldSpaceBounds().Overlaps(around)) {
      bodies().ActivateBody(id);
    }
  }
}

}  // namespace helio::detail
