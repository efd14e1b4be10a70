#include "helio/core/convert.hpp"

#include <cmath>

#include "helio/core/detail/forms.hpp"
#include "helio/core/portable_math.hpp"

namespace helio {
namespace {

/// `Number` is the field's own type, so that a limit such as 0.01 is compared as that type has it.
template <class Number>
Status check_range(Number number, const FieldOptions& options) {
  if (!std::isfinite(number)) {
    return fail("{} is not a finite number", number);
  }
  if (number < static_cast<Number>(options.min)) {
    return fail("{} is below the minimum, {}", number, options.min);
  }
  if (number > static_cast<Number>(options.max)) {
    return fail("{} is above the maximum, {}", number, options.max);
  }
  return {};
}

}  // namespace

Status accept_numbers(const Type& type, void* object, const FieldOptions& options) {
  for (const float number : detail::floats_of(type, object)) {
    HELIO_TRY(check_range(number, options));
  }
  switch (type.kind) {
    case Kind::Int32:
      return check_range<double>(*static_cast<std::int32_t*>(object), options);
    case Kind::Int64:
      return check_range(static_cast<double>(*static_cast<std::int64_t*>(object)), options);
    case Kind::Double:
      return check_range(*static_cast<double*>(object), options);
    case Kind::Quat: {
      Quat& rotation = *static_cast<Quat*>(object);
      const float square = glm::dot(rotation, rotation);
      if (square < 1e-12F || !std::isfinite(square)) {
        return fail("this is no rotation; the one that does not turn is [0, 0, 0, 1]");
      }
      // One that is unit length to rounding keeps its bits, so that it survives a round trip.
      if (std::abs(square - 1) > 1e-6F) {
        rotation = glm::normalize(rotation);
      }
      return {};
    }
    default:
      return {};
  }
}

float srgb_to_linear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F
                             : static_cast<float>(portable::pow((encoded + 0.055) / 1.055, 2.4));
}

}  // namespace helio
