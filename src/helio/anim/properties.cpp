#include "helio/anim/properties.hpp"

#include <algorithm>
#include <cstring>

namespace helio {

Result<DrivenField> DrivenField::find(const Registry& registry, std::string_view property) {
  const std::size_t dot = property.find('.');
  if (dot == std::string_view::npos) {
    return fail("expected `Component.field`, not \"{}\"", property);
  }
  const Type* const component = HELIO_TRY(registry.find_component(property.substr(0, dot)));
  const std::string_view name = property.substr(dot + 1);
  const Field* const field = component->find_field(name);
  if (field == nullptr) {
    return fail("{} has no field \"{}\"{}", component->name, name,
                suggest(name, component->field_names()));
  }
  if (field->options.read_only || field->type->may_hold_entities || component->name == "Animator") {
    return fail("a clip cannot drive {}", property);
  }
  return DrivenField{component, field};
}

int DrivenField::width() const {
  switch (field->type->kind) {
    case Kind::Double:
      return 1;
    case Kind::Float:
    case Kind::Vec2:
    case Kind::Vec3:
    case Kind::Quat:
    case Kind::Color:
      return static_cast<int>(field->type->size / sizeof(float));
    default:
      return 0;
  }
}

Vec4 DrivenField::read(const void* value) const {
  if (field->type->kind == Kind::Double) {
    return {*static_cast<const double*>(value), 0, 0, 0};
  }
  PropertyKey::Numbers numbers{};
  std::memcpy(numbers.data(), value, field->type->size);
  return std::bit_cast<Vec4>(numbers);
}

void DrivenField::write(Vec4 numbers, void* value) const {
  const glm::dvec4 kept = glm::clamp(glm::dvec4(numbers), field->options.min, field->options.max);
  numbers = is_rotation() ? glm::normalize(numbers) : Vec4(kept);
  if (glm::any(glm::isnan(numbers)) || glm::any(glm::isinf(numbers))) {
    return;
  }
  if (field->type->kind == Kind::Double) {
    *static_cast<double*>(value) = kept.x;
  } else {
    std::memcpy(value, &numbers, field->type->size);
  }
}

const PropertyKey& key_at(const PropertyTrack& track, float time) {
  const auto next = std::ranges::upper_bound(track.keys, time, {}, &PropertyKey::time);
  return next == track.keys.begin() ? *next : *(next - 1);
}

Vec4 sample(const PropertyTrack& track, float time, bool is_rotation) {
  const auto numbers = [](const PropertyKey::Numbers& all) { return std::bit_cast<Vec4>(all); };
  const PropertyKey& last = key_at(track, time);
  if (time <= last.time || &last == &track.keys.back() || track.curve == TrackCurve::Step) {
    return numbers(last.value);
  }
  const PropertyKey& next = *(&last + 1);
  const float gap = next.time - last.time;
  const float after = (time - last.time) / gap;
  if (track.curve == TrackCurve::Cubic) {
    const float before = 1 - after;
    return glm::mix(numbers(last.value), numbers(next.value), after * after * (3 - 2 * after)) +
           gap * after * before *
               (before * numbers(last.slope_out) - after * numbers(next.slope_in));
  }
  return is_rotation ? std::bit_cast<Vec4>(slerp(std::bit_cast<Quat>(last.value),
                                                 std::bit_cast<Quat>(next.value), after))
                     : glm::mix(numbers(last.value), numbers(next.value), after);
}

}  // namespace helio
