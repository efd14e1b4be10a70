// What scripts can do to a node's looks.
#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

std::string after_setting(std::string_view arguments) {
  return output_of(
      text(R"lua(local looks = self.entity:add("Materials", {{ list = {{ {{}}, {{}} }} }})
    looks:set({}) print(looks.list[1].params, looks.list[2].params.sway))lua",
           arguments));
}

TEST(ScriptVisuals, AUniformIsSetInItsOwnEntryUnlessItIsNotFinite) {
  EXPECT_EQ(after_setting("'sway', 0.5, 2"), "nil\t0.5\n");
  EXPECT_HAS(after_setting("'sway', 0.5, 3"), "there is no entry 3");
  EXPECT_HAS(after_setting("'sway', 0/0"), "sway must be finite");
  EXPECT_HAS(after_setting("'sway', {1, math.huge}"), "sway must be finite");
}

}  // namespace
}  // namespace helio::testing
