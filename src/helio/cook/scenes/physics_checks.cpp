#include "helio/cook/scenes/physics_checks.hpp"

#include "helio/asset/table_data.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/physics/height_field.hpp"
#include "helio/physics/joint.hpp"

namespace helio::cooking {
namespace {

Result<Value> read_cooked_table(Import& import, Guid table) {
  const Bytes cooked = HELIO_TRY(import.read_cooked(table));
  return decode_table(cooked);
}

}  // namespace

CollisionLayers layers_of_project(Import& import) {
  return CollisionLayers([&import] {
    const Result<Target> file = import.resolve({.path = collision_layers_path});
    return file ? read_cooked_table(import, file->guid) : Value();
  });
}

PhysicsChecks::PhysicsChecks(Import& import)
    : import_(import), layers_(layers_of_project(import)) {}

Status PhysicsChecks::check(const SceneNode& node, Place place) {
  const auto in_component = [&](std::string_view name, const auto& result) -> Status {
    return result ? Status() : fail_at({}, place, "{}: {}", name, result.error().message);
  };
  if (const auto* const collider = find_component<Collider>(node)) {
    HELIO_TRY(in_component("Collider", check_collider(*collider)));
  }
  if (const auto* const character = find_component<Character>(node)) {
    HELIO_TRY(in_component("Character", layers_.layering(character->layer, character->mask)));
  }
  const auto* const joint = find_component<Joint>(node);
  return joint != nullptr ? in_component("Joint", check_joint(*joint)) : Status();
}

Status PhysicsChecks::check_collider(const Collider& collider) {
  HELIO_TRY(layers_.layering(collider.layer, collider.mask));
  if (collider.shape == ColliderShape::HeightField && collider.heights &&
      sound_heights_.insert(collider.heights).second) {
    const auto samples = read_cooked_table(import_, collider.heights).and_then(read_height_samples);
    if (!samples) {
      return fail("heights: {}: {}", import_.path_for_error(collider.heights),
                  samples.error().message);
    }
  }
  return {};
}

}  // namespace helio::cooking
