// The projects in examples/, starting with the one that has a C++ module of its own.
#include <regex>

#include "helio/core/convert.hpp"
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
  EXPECT_NEAR(position_in("early", "#7/leaf").y, 5 - 0.8 * 0.5, 1e-4);
  EXPECT_NEAR(position_in("early", "first/leaf").x, 1 - std::cos(0.5), 0.01);  // The wind's sum.
  static_cast<void>(output_of("run leaves --headless --ticks 400 --dump late"));
  EXPECT_EQ(position_in("late", "#7/leaf").y, 0);
  EXPECT_TRUE(node_in("late", "#8/leaf").is_null());
  EXPECT_FALSE(node_in("early", "#8/leaf").is_null());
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

TEST_F(Example, ItsImporterCooksPalettesWithSettingsAndThePlayerHasOnlyTheResult) {
  write("leaves/assets/autumn.gpl", "GIMP Palette\r\n# One colour\r\n255 0 128 Pink\r\n");
  edit("leaves/assets/autumn.gpl.meta", "\"brightness\": 1", "\"brightness\": 0.5");
  static_cast<void>(output_of("export leaves --out out"));
  EXPECT_EQ(Child({*this / "out/Leaves", "--headless", "--ticks", "60", "--dump", "d"}, path())
                .wait()
                .status,
            0);
  const Value color = *node_in("d", "first/leaf").find("Shape")->find("color");
  const double left = std::pow(1 - 0.5 / 60, 60);
  EXPECT_NEAR(*color.elements()[0].number(), std::lerp(0.5, 0.2, left), 1e-4);
  EXPECT_NEAR(*color.elements()[1].number(), std::lerp(0.0, 0.5, left), 1e-4);
  EXPECT_FALSE(contains(as_text(must(read_file(*this / "out/Leaves"))), "a colour is three"));

  write("leaves/assets/autumn.gpl", "GIMP Palette\n1 2 3\n1 2 300\n");
  edit("leaves/helio.json", "build/bin/leaves", HELIO_LEAVES_PROGRAM);
  EXPECT_TRUE(contains(helio("cook leaves").err, "assets/autumn.gpl:3: a colour is three numbers"));
}

TEST_F(Example, ItsRenderPassDrawsAndIsValidInARunAndInTheEditor) {
  write("shot.lua", "editor.screenshot('e.png')");
  const auto pictures = [&] {
    static_cast<void>(
        output_of("run leaves --headless --ticks 90 --size 160x90 --validate --screenshot r.png"));
    return must(read_file(*this / "r.png"));
  };
  const Bytes windy = pictures();
  static_cast<void>(output_of("run leaves --headless --ticks 1 --size 16x9 --frame-graph g.dot"));
  EXPECT_TRUE(contains(as_text(must(read_file(*this / "g.dot"))), "streaks"));
  static_cast<void>(
      output_of("edit leaves --headless --script shot.lua --size 640x400 --validate"));
  edit("leaves/assets/main.scene", "\"count\": 300", "\"count\": 0");
  EXPECT_NE(pictures(), windy);
}

TEST_F(Example, ItIncludesOnlyHeadersThatTheManualListsAndAllThoseExist) {
  const std::string page(as_text(must(read_file(source_folder() / "docs/cpp.md"))));
  const std::regex header(R"(helio/\w+/\w+\.hpp)");
  for (const auto& entry : std::filesystem::directory_iterator(*this / "leaves")) {
    const std::string code = entry.path().string().ends_with("pp")
                                 ? std::string(as_text(must(read_file(entry.path()))))
                                 : "";
    for (std::sregex_iterator use(code.begin(), code.end(), header), end; use != end; ++use) {
      EXPECT_TRUE(contains(page, "../src/" + use->str())) << use->str();
    }
  }
  for (std::sregex_iterator use(page.begin(), page.end(), header), end; use != end; ++use) {
    EXPECT_TRUE(stamp_of(source_folder() / "src" / use->str())) << use->str();
  }
}

TEST_F(Example, ItsReferenceHasTheVariantTheUnitsAndTheResource) {
  const std::string reference = output_of("reference");
  for (const std::string_view part : {"Vanish", "In still air. In m/s.", "wind.velocity"}) {
    EXPECT_TRUE(contains(reference, part));
  }
}

struct Examples : Program {
  /// All that the stock program can run, found by looking so that none is forgotten.
  static std::vector<std::string> names() {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "examples")) {
      if (entry.is_directory() && entry.path().filename() != "leaves") {
        found.push_back(entry.path().filename().string());
      }
    }
    return found;
  }
};

TEST_F(Examples, EachIsListedHasItsSidecarsAndPassesTestsOfItsOwn) {
  const Bytes index = must(read_file(source_folder() / "examples/README.md"));
  EXPECT_FALSE(names().empty());
  for (const std::string& name : names()) {
    SCOPED_TRACE(name);
    const Path original = source_folder() / "examples" / name;
    copy(original, name);
    EXPECT_GT(succeeds("test " + name).find("passed")->integer(), 0);
    EXPECT_EQ(must(list_files(path() / name)), must(list_files(original)));
    EXPECT_TRUE(contains(as_text(index), text("({}/README.md)", name)));
  }
}

TEST_F(Examples, EachGoesOnFromASnapshotToTheSameHash) {
  write("in", taps("space space space", 40) + R"({"tick": 10, "control": "key/w", "value": 1}])");
  for (const std::string& name : names()) {
    copy(source_folder() / "examples" / name, name);
    const std::string run = text("run {} --headless --input in --ticks ", name);
    static_cast<void>(succeeds(run + "60 --threads 3 --snapshot s"));
    EXPECT_EQ(hash_of(run + "150 --restore s"), hash_of(run + "150 --threads 1")) << name;
  }
}

TEST_F(Examples, TheGardensOldSaveGoesThroughItsMigration) {
  copy(source_folder() / "examples/garden", "garden");
  write("in", R"([{"tick": 0, "control": "key/l", "value": 1}])");
  const Value run = succeeds(
      "run garden --headless --ticks 2 --input in --user-dir garden/old_player "
      "--watch rose/flower.flower.growth");
  // It was saved at 50 percent, and has grown for a tick.
  const Value& last = run.find("watched")->elements().back();
  EXPECT_TRUE(contains(must(from_value<std::string>(*last.find("value"))), "0.504"));
}

}  // namespace
}  // namespace helio::testing
