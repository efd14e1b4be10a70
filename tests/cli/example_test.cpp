// The example that has a C++ module of its own.
#include "tests/cli/program.hpp"

namespace helio::testing {
namespace {

struct Example : Program {
  Example() { copy(source_folder() / "examples/leaves", "leaves"); }

  [[nodiscard]] std::string output_of(std::string_view words) const {
    std::vector<std::string> arguments = command(words);
    arguments.front() = HELIO_LEAVES_PROGRAM;
    const Finished run = Child(arguments, path()).wait();
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
  }
};

TEST_F(Example, LeavesFallAtTheirMigratedSpeedAndRestOrVanish) {
  static_cast<void>(output_of("run leaves --headless --ticks 30 --dump early"));
  EXPECT_NEAR(position_in("early", "first/leaf").y, 2 - 2 * 0.5, 1e-4);
  EXPECT_NEAR(position_in("early", "#6/leaf").y, 5 - 0.8 * 0.5, 1e-4);
  EXPECT_NEAR(position_in("early", "first/leaf").x, 1 - std::cos(0.5), 0.01);  // The wind's sum.
  static_cast<void>(output_of("run leaves --headless --ticks 400 --dump late"));
  EXPECT_EQ(position_in("late", "#6/leaf").y, 0);
  EXPECT_TRUE(node_in("late", "#7/leaf").is_null());
  EXPECT_FALSE(node_in("early", "#7/leaf").is_null());
}

TEST_F(Example, ItsStateIsTheSameOnAnyThreadsAndAfterASnapshot) {
  const std::string run = "run leaves --headless --ticks ";
  const std::string straight = output_of(run + "700 --threads 1");
  static_cast<void>(output_of(run + "401 --threads 4 --snapshot state"));
  EXPECT_EQ(output_of(run + "700 --threads 3 --restore state"), straight);
}

TEST_F(Example, TheStockProgramHandsOverToItsOwnWhichEditsAndExportsItsComponents) {
  EXPECT_TRUE(
      contains(helio("cook leaves").err, "helio.json:6:14: program: there is no build/bin/leaves"));
  edit("leaves/helio.json", "build/bin/leaves", HELIO_PROGRAM "-editor");
  EXPECT_TRUE(contains(helio("cook leaves").err, "has no modules of its own"));
  edit("leaves/helio.json", HELIO_PROGRAM "-editor", HELIO_LEAVES_PROGRAM);
  write("slow.lua", "editor.set('first/leaf', 'Leaf.fall_speed', 0.5) editor.save()");
  static_cast<void>(succeeds("edit leaves --headless --script slow.lua"));
  static_cast<void>(succeeds("export leaves --out out"));
  EXPECT_EQ(Child({*this / "out/Leaves", "--headless", "--ticks", "30", "--dump", "d"}, path())
                .wait()
                .status,
            0);
  EXPECT_NEAR(position_in("d", "first/leaf").y, 2 - 0.5 * 0.5, 1e-4);
}

TEST_F(Example, ItsReferenceHasTheVariantTheUnitsAndTheResource) {
  const std::string reference = output_of("reference");
  for (const std::string_view part : {"Vanish", "In still air. In m/s.", "wind.velocity"}) {
    EXPECT_TRUE(contains(reference, part));
  }
}

}  // namespace
}  // namespace helio::testing
