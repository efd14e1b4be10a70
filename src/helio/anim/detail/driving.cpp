#include "helio/anim/detail/driving.hpp"

#include "helio/core/serialize.hpp"

namespace helio::detail {
namespace {

/// A field that tracks drive in this tick.
struct Driven {
  Entity node;
  DrivenField field;
  std::string_view property;
  Vec4 value{0};  ///< As the layers so far have it.
  // Of the layer that is being blended, each times its weight.
  Vec4 sum{0};
  Vec4 sum_at_start{0};
  float weight = 0;
  const PropertyKey* stepped = nullptr;  ///< That of the heaviest clip.
  float heaviest = 0;
};

/// The same rotation, on the side of `other`.
Vec4 beside(const DrivenField& field, Vec4 numbers, Vec4 other) {
  return field.is_rotation() && glm::dot(numbers, other) < 0 ? -numbers : numbers;
}

void add_track(Driven& driven, const PropertyTrack& track, const PlayingClip& playing) {
  const auto add = [&](Vec4& sum, float time) {
    sum +=
        beside(driven.field, sample(track, time, driven.field.is_rotation()), sum) * playing.weight;
  };
  if (driven.field.width() > 0) {
    add(driven.sum, playing.time);
    add(driven.sum_at_start, 0);
  } else if (playing.weight > driven.heaviest) {
    driven.stepped = &key_at(track, playing.time);
    driven.heaviest = playing.weight;
  }
  driven.weight += playing.weight;
}

Vec4 with_difference(const Driven& driven) {
  if (!driven.field.is_rotation()) {
    return driven.value + (driven.sum - driven.sum_at_start) / driven.weight;
  }
  const auto turn = [](Vec4 numbers) { return glm::normalize(std::bit_cast<Quat>(numbers)); };
  return std::bit_cast<Vec4>(turn(driven.value) * glm::conjugate(turn(driven.sum_at_start)) *
                             turn(driven.sum));
}

void end_layer(World& world, Driven& driven, float layer_weight, bool additive) {
  const auto& [component, field] = driven.field;
  const float share = std::min(driven.weight * layer_weight, 1.0F);
  if (driven.stepped != nullptr && share >= 0.5F) {
    ByteReader in(as_bytes(driven.stepped->encoded));
    read_binary(*field->type, field->in(world.edit(driven.node, *component)), in);
  } else if (share > 0) {
    const Vec4 wanted = additive ? with_difference(driven) : driven.sum / driven.weight;
    driven.value = glm::mix(driven.value, beside(driven.field, wanted, driven.value), share);
  }
  driven = {driven.node, driven.field, driven.property, driven.value};
}

/// It is left unmarked if it has these numbers already.
void write_field(World& world, Entity node, const DrivenField& driven, Vec4 numbers) {
  const void* const component = world.get(node, *driven.component);
  if (component != nullptr && driven.read(driven.field->in(component)) != numbers) {
    driven.write(numbers, driven.field->in(world.edit(node, *driven.component)));
  }
}

/// What the field was before any track drove it.
Vec4 borrow(const World& world, Animator& animator, const Driven& driven) {
  const auto held = std::ranges::find_if(animator.borrowed, [&](const BorrowedField& each) {
    return each.node == driven.node && each.property == driven.property;
  });
  if (held != animator.borrowed.end()) {
    return std::bit_cast<Vec4>(held->numbers);
  }
  const Vec4 now =
      driven.field.read(driven.field.field->in(world.get(driven.node, *driven.field.component)));
  animator.borrowed.emplace_back(driven.node, std::string(driven.property),
                                 std::bit_cast<PropertyKey::Numbers>(now));
  return now;
}

void give_back_undriven(Scene& scene, Animator& animator, std::span<const Driven> all) {
  std::erase_if(animator.borrowed, [&](const BorrowedField& held) {
    if (std::ranges::any_of(all, [&](const Driven& driven) {
          return held.node == driven.node && held.property == driven.property;
        })) {
      return false;
    }
    if (const auto field = DrivenField::find(scene.simulation().registry(), held.property)) {
      write_field(scene.world(), held.node, *field, std::bit_cast<Vec4>(held.numbers));
    }
    return true;
  });
}

}  // namespace

Status drive_fields(Scene& scene, const Rig& rig, Entity node) {
  World& world = scene.world();
  Animator& animator = *world.edit<Animator>(node);
  Status status;
  std::pmr::vector<Driven> all(&scene.simulation().tick_arena());
  const auto add_clip = [&](const PlayingClip& playing) {
    for (std::size_t index = 0; const PropertyTrack& track : playing.clip.data.timeline.tracks) {
      Driven wanted{scene.find_below(node, track.node), playing.clip.fields[index++],
                    track.property};
      if (world.get(wanted.node, *wanted.field.component) == nullptr) {
        status = fail("a clip drives {} of \"{}\", which is not there", track.property,
                      track.node.empty() ? "this node" : track.node);
        continue;
      }
      const auto found = std::ranges::find_if(all, [&](const Driven& each) {
        return each.node == wanted.node && each.field == wanted.field;
      });
      if (found == all.end() && wanted.field.width() > 0) {
        wanted.value = borrow(world, animator, wanted);
      }
      add_track(found != all.end() ? *found : all.emplace_back(wanted), track, playing);
    }
  };
  for (std::size_t layer = 0; layer < animator.layers.size(); ++layer) {
    if (const float weight = weight_of_layer(rig, animator, layer); weight > 0) {
      each_playing_clip(rig, animator, layer, add_clip);
      for (Driven& driven : all) {
        end_layer(world, driven, weight, rig.machine.layers[layer].additive);
      }
    }
  }
  for (const Driven& driven : all) {
    if (driven.field.width() > 0) {
      write_field(world, driven.node, driven.field, driven.value);
    }
  }
  give_back_undriven(scene, animator, all);
  return status;
}

void apply_travel(Scene& scene, Entity node, const Travel& travel, float seconds) {
  World& world = scene.world();
  Hierarchy& hierarchy = scene.hierarchy();
  // Physics is another feature, so it is reached as a script would reach it.
  const Type* const character =
      scene.simulation().registry().component_with_id(hash_name("Character"));
  const auto walks = [&](Entity each) {
    return character != nullptr && world.get(each, *character) != nullptr;
  };
  const Entity moved =
      !walks(node) && walks(hierarchy.parent(node)) ? hierarchy.parent(node) : node;

  Animator& animator = *world.edit<Animator>(node);
  const Affine placed = hierarchy.current_world_matrix(node);
  const Vec3 shift = placed.transform_vector(travel.shift);
  const Vec3 before = std::exchange(animator.velocity, shift / seconds);
  if (animator.root_motion && travel.turn != Travel().turn) {
    Quat& rotation = world.edit<Transform>(moved)->rotation;
    rotation = glm::normalize(rotation * travel.turn);
  }
  const bool shifts = animator.root_motion && shift != Vec3(0);
  if (!walks(moved)) {
    if (shifts) {
      hierarchy.set_world_position(node, placed.position() + shift);
    }
  } else if (std::exchange(animator.steers, shifts) || shifts) {
    const DrivenField walk{character, character->find_field("velocity")};
    void* const velocity = walk.field->in(world.edit(moved, *character));
    const Vec4 now = walk.read(velocity);
    if (shifts) {
      walk.write({animator.velocity.x, now.y, animator.velocity.z, 0}, velocity);
    } else if (now.x == before.x && now.z == before.z) {  // No script has set it since.
      walk.write({0, now.y, 0, 0}, velocity);
    }
  }
}

}  // namespace helio::detail
