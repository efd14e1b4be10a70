#include "helio/physics/detail/contact_pairs.hpp"

#include <algorithm>

#include "helio/physics/events.hpp"

namespace helio::detail {
namespace {

/// All that Jolt has room for, a sweep's hit for each body, and as many again for characters.
constexpr std::size_t most_noted = 2 * (std::size_t{max_contacts} + max_bodies);
constexpr std::size_t usual_pairs = 256;

const Collider* collider_at(const Body& body, const JPH::SubShapeID& piece) {
  return body.parts.empty() ? nullptr : &body.parts[body.part_at(piece)].collider;
}

}  // namespace

ContactPairs::ContactPairs(Bodies& bodies)
    : bodies_(bodies),
      noted_(std::make_unique_for_overwrite<BodyTouch[]>(most_noted)) {  // NOLINT(*-c-arrays)
  pairs_.reserve(usual_pairs);
  found_.reserve(usual_pairs);
}

void ContactPairs::note(JPH::BodyID one, JPH::BodyID other, JPH::Vec3 point, JPH::Vec3 normal,
                        float speed, bool grazes) {
  if (const std::size_t index = noted_count_.fetch_add(1, std::memory_order_relaxed);
      index < most_noted) {
    noted_[index] = {one.GetIndexAndSequenceNumber(),
                     other.GetIndexAndSequenceNumber(),
                     {point.GetX(), point.GetY(), point.GetZ()},
                     {normal.GetX(), normal.GetY(), normal.GetZ()},
                     std::max(0.0F, speed),
                     grazes};
  }
}

void ContactPairs::OnContactAdded(const JPH::Body& one, const JPH::Body& other,
                                  const JPH::ContactManifold& manifold,
                                  JPH::ContactSettings& settings) {
  const std::uint64_t flags = one.GetUserData() | other.GetUserData();
  if ((flags & body_flag::mixed_surfaces) != 0) {
    const Collider* const first = collider_at(bodies_[one.GetID()], manifold.mSubShapeID1);
    const Collider* const second = collider_at(bodies_[other.GetID()], manifold.mSubShapeID2);
    settings.mCombinedFriction =
        std::sqrt((first != nullptr ? first->friction : one.GetFriction()) *
                  (second != nullptr ? second->friction : other.GetFriction()));
    settings.mCombinedRestitution =
        std::max(first != nullptr ? first->bounce : 0, second != nullptr ? second->bounce : 0);
  }
  if ((flags & body_flag::listens) != 0) {
    JPH::Vec3 sum = JPH::Vec3::sZero();
    const JPH::uint count = manifold.mRelativeContactPointsOn1.size();
    for (JPH::uint index = 0; index < count; ++index) {
      sum += manifold.mRelativeContactPointsOn1[index] + manifold.mRelativeContactPointsOn2[index];
    }
    const JPH::RVec3 point = manifold.mBaseOffset + sum / static_cast<float>(2 * count);
    const JPH::Vec3 closing = one.GetPointVelocity(point) - other.GetPointVelocity(point);
    note(one.GetID(), other.GetID(), point, -manifold.mWorldSpaceNormal,
         closing.Dot(manifold.mWorldSpaceNormal));
  }
}

bool ContactPairs::is_asleep(const Pair& pair) const {
  bool dynamic = false;
  for (const Entity node : {pair.one, pair.other}) {
    const Body* const body = bodies_.find(node);
    const JPH::Body* const made = body != nullptr ? bodies_.jolt().find(body->id) : nullptr;
    if (made == nullptr || made->IsActive() || body->walker != nullptr) {
      return false;
    }
    dynamic = dynamic || made->IsDynamic() || body->held;
  }
  return dynamic;
}

// A body that wakes late in a step has had no contacts looked for, so sleep is judged before it.
void ContactPairs::begin_step() {
  bodies_.jolt().system().SetContactListener(bodies_.any_flagged() ? this : nullptr);
  found_.clear();
  for (const Pair& pair : pairs_) {
    if (is_asleep(pair)) {
      found_.push_back({pair, 0, true});
    }
  }
}

void ContactPairs::sort_found() {
  const std::size_t count = std::min(noted_count_.exchange(0), most_noted);
  for (const BodyTouch& touch : std::span(noted_.get(), count)) {
    const Entity one = bodies_[JPH::BodyID(touch.one)].node;
    const Entity other = bodies_[JPH::BodyID(touch.other)].node;
    const auto point = std::bit_cast<Vec3>(touch.point);
    const auto normal = std::bit_cast<Vec3>(touch.normal);
    found_.push_back(
        {one < other ? Pair{one, other, point, normal} : Pair{other, one, point, -normal},
         touch.speed, touch.grazes});
  }
  // Of a pair's several contacts the hardest is kept. The bits settle a tie.
  const auto rank = [](const Found& found) {
    using Bits = std::array<std::uint32_t, 3>;
    return std::tuple(found.grazes, -found.speed, std::bit_cast<Bits>(found.point),
                      std::bit_cast<Bits>(found.normal));
  };
  std::ranges::sort(found_, [&](const Found& left, const Found& right) {
    if (left.one != right.one) {
      return left.one < right.one;
    }
    return left.other != right.other ? left.other < right.other : rank(left) < rank(right);
  });
  found_.erase(std::ranges::unique(found_, {}, &Pair::nodes).begin(), found_.end());
}

void ContactPairs::end_step(EventQueue& events, bool tell_of_stays) {
  sort_found();
  // Whether `sorted` has the pair. It is asked for pairs in order, and `next` keeps its place.
  const auto has = [](const auto& sorted, std::size_t& next, const Pair& pair) {
    while (next < sorted.size() && sorted[next].nodes() < pair.nodes()) {
      ++next;
    }
    return next < sorted.size() && sorted[next].nodes() == pair.nodes();
  };
  for (std::size_t next = 0; const Pair& pair : pairs_) {
    if (!has(found_, next, pair)) {
      events.emit(ContactExit{pair.one, pair.other});
      events.emit(ContactExit{pair.other, pair.one});
    }
  }
  for (std::size_t next = 0; Found& found : found_) {
    if (has(pairs_, next, found)) {
      found.grazes = false;
      if (tell_of_stays) {
        events.emit(ContactStay{found.one, found.other, found.point, found.normal});
        events.emit(ContactStay{found.other, found.one, found.point, -found.normal});
      }
    } else if (!found.grazes) {
      events.emit(ContactEnter{found.one, found.other, found.point, found.normal, found.speed});
      events.emit(ContactEnter{found.other, found.one, found.point, -found.normal, found.speed});
    }
  }
  std::erase_if(found_, [](const Found& found) { return found.grazes; });
  pairs_.assign(found_.begin(), found_.end());
}

void ContactPairs::save(ByteWriter& out) const {
  out.write_array(std::span(pairs_));
}

void ContactPairs::restore(ByteReader& in) {
  pairs_.assign_range(in.read_array<Pair>());
}

}  // namespace helio::detail
