#include "tests/support/test_world.hpp"

#include "helio/scene/asset_facts.hpp"

namespace helio::testing {

Guid TestWorld::add_asset(std::string_view path, std::string_view type, ByteSpan cooked) {
  const Guid guid = derive_guid(path);
  must(assets.add({guid, std::string(path), std::string(type), 0, {}, {}, facts_of(type, cooked)},
                  cooked));
  return guid;
}

void TestWorld::step(int ticks) {
  for (int i = 0; i < ticks; ++i) {
    simulation.step();
  }
}

}  // namespace helio::testing
