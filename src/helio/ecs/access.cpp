#include "helio/ecs/access.hpp"

#include <algorithm>

namespace helio {

void WritePermit::check(const Type* component) const {
  HELIO_ASSERT(component != nullptr,
               text("the system \"{}\" declares what it touches, so it cannot add or remove an "
                    "entity or a component: write that in a Commands",
                    holder_));
  HELIO_ASSERT(
      std::ranges::contains(*writes_, component->id, &AccessedType::id),
      text("the system \"{}\" wrote {}, which is not among its writes", holder_, component->name));
}

}  // namespace helio
