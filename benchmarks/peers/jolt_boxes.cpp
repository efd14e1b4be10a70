#include "benchmarks/peers/jolt_boxes.hpp"

// clang-format off
#include <Jolt/Jolt.h>  // Before any other of Jolt's headers.
// clang-format on
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace helio::bench {
namespace {

constexpr JPH::ObjectLayer still = 0;
constexpr JPH::ObjectLayer moving = 1;

struct Trees final : JPH::BroadPhaseLayerInterface {
  [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
  }
};

JPH::Vec3 to_jolt(Vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

}  // namespace

struct JoltBoxes::State {
  explicit State(unsigned threads)
      : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1) {}

  JPH::JobSystemThreadPool jobs;
  JPH::TempAllocatorImpl scratch{48 << 20};
  Trees trees;
  JPH::ObjectVsBroadPhaseLayerFilter any_tree;
  JPH::ObjectLayerPairFilter any_pair;
  JPH::PhysicsSystem system;
  std::vector<JPH::BodyID> boxes;
};

JoltBoxes::JoltBoxes(std::span<const Vec3> positions, Vec3 floor_size, unsigned threads)
    : state_(std::make_unique<State>(threads)) {
  state_->system.Init(65'536, 0, 65'536, 32'768, state_->trees, state_->any_tree, state_->any_pair);
  JPH::BodyInterface& bodies = state_->system.GetBodyInterfaceNoLock();
  // Jolt solves contacts in an order that comes from the ids, so these are helio's.
  auto add_body = [&, index = 0U](JPH::BodyCreationSettings& settings) mutable {
    const JPH::BodyID id(index++, 0);
    settings.mFriction = 0.5F;
    bodies.CreateBodyWithID(id, settings);
    bodies.AddBody(id, JPH::EActivation::Activate);
    return id;
  };
  JPH::BodyCreationSettings floor(new JPH::BoxShape(to_jolt(floor_size / 2.0F)),
                                  JPH::RVec3(0, -floor_size.y / 2, 0), JPH::Quat::sIdentity(),
                                  JPH::EMotionType::Static, still);
  add_body(floor);
  JPH::BodyCreationSettings box(new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F)), JPH::RVec3::sZero(),
                                JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, moving);
  box.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  box.mMassPropertiesOverride.mMass = 1;
  box.mLinearDamping = 0;
  box.mAllowSleeping = false;
  box.mMotionQuality = JPH::EMotionQuality::LinearCast;
  for (const Vec3 position : positions) {
    box.mPosition = to_jolt(position);
    state_->boxes.push_back(add_body(box));
  }
  state_->system.OptimizeBroadPhase();
}

JoltBoxes::~JoltBoxes() = default;

bool JoltBoxes::step() {
  return state_->system.Update(1.0F / 60, 1, &state_->scratch, &state_->jobs) ==
         JPH::EPhysicsUpdateError::None;
}

std::vector<Vec3> JoltBoxes::positions() const {
  std::vector<Vec3> all;
  for (const JPH::BodyID id : state_->boxes) {
    const JPH::RVec3 position = state_->system.GetBodyInterfaceNoLock().GetPosition(id);
    all.emplace_back(position.GetX(), position.GetY(), position.GetZ());
  }
  return all;
}

}  // namespace helio::bench
