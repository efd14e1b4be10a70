#include "helio/physics/detail/triggers.hpp"

#include <algorithm>

#include <Jolt/Physics/Collision/CollideShape.h>

#include "helio/physics/detail/sieves.hpp"
#include "helio/physics/events.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t usual_overlaps = 64;

template <class Event>
void emit_to_both(Entity trigger, Entity visitor, EventQueue& events) {
  events.emit(Event{{trigger, visitor}});
  events.emit(Event{{visitor, trigger}});
}

}  // namespace

void Triggers::update(Bodies& bodies, EventQueue& events, bool tell_of_stays) {
  before_.swap(overlaps_);
  overlaps_.clear();
  overlaps_.reserve(usual_overlaps);  // Or the first trigger to be entered would allocate.
  const JPH::ObjectLayerFilter everything;
  const JPH::SpecifiedObjectLayerFilter moving(moving_layer);
  bodies.each_trigger([&](const Body& body) {
    const Pose pose = bodies.scene().hierarchy().current_world_pose(body.node);
    const JPH::RMat44 centre =
        JPH::RMat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position))
            .PreTranslated(body.trigger_shape->GetCenterOfMass());
    const bool moves = body.character || body.kind() != BodyKind::Static;
    const PartSieve sieve(bodies, QueryFilter{body.node, body.trigger_mask});
    EachBodyOnce inside([&](JPH::BodyID id) { overlaps_.push_back({body.node, bodies[id].node}); });
    bodies.jolt().queries().CollideShape(body.trigger_shape, JPH::Vec3::sOne(), centre, {},
                                         centre.GetTranslation(), inside, {},
                                         moves ? everything : moving, sieve, sieve);
  });
  std::ranges::sort(overlaps_, {},
                    [](const Overlap& each) { return std::pair(each.nodes(), each.trigger); });
  overlaps_.erase(std::ranges::unique(overlaps_, {}, &Overlap::nodes).begin(), overlaps_.end());

  for (const Overlap& overlap : before_) {
    if (!std::ranges::binary_search(overlaps_, overlap.nodes(), {}, &Overlap::nodes)) {
      emit_to_both<TriggerExit>(overlap.trigger, overlap.visitor, events);
    }
  }
  for (const Overlap& overlap : overlaps_) {
    if (!std::ranges::binary_search(before_, overlap.nodes(), {}, &Overlap::nodes)) {
      emit_to_both<TriggerEnter>(overlap.trigger, overlap.visitor, events);
    } else if (tell_of_stays) {
      emit_to_both<TriggerStay>(overlap.trigger, overlap.visitor, events);
    }
  }
}

void Triggers::save(ByteWriter& out) const {
  out.write_array(std::span(overlaps_));
}

void Triggers::restore(ByteReader& in) {
  overlaps_.assign_range(in.read_array<Overlap>());
}

}  // namespace helio::detail
