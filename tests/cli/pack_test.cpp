// Making packs and patches, and playing from them.
#include "tests/cli/program.hpp"

namespace helio::testing {
namespace {

struct PackedGame : Program {
  PackedGame() { static_cast<void>(succeeds("new demo")); }

  void pack(std::string_view words) const { static_cast<void>(succeeds(text("pack {}", words))); }
  [[nodiscard]] std::string played(std::string_view content) const {
    return hash_of(
        text("run {} --headless --ticks 60 --input demo/tests/walk_and_jump.json", content));
  }
  /// Flips a bit in the middle of an asset's entry.
  void damage(std::string_view file, std::string_view asset) const {
    const Value listed = succeeds(text("inspect {}", file));
    std::string bytes = read(file);
    for (const Value& entry : listed.find("entries")->elements()) {
      if (std::ranges::contains(entry.find("assets")->elements(), Value(asset))) {
        bytes.at(entry.find("offset")->integer().value_or(0) +
                 entry.find("stored_bytes")->integer().value_or(0) / 2) ^= 1;
      }
    }
    write(file, bytes);
  }
};

TEST_F(PackedGame, GlimmerIslePacksAlikeInAnyCloneAndPlaysWithNoProject) {
  copy(source_folder() / "games/glimmer-isle", "isle");
  copy(source_folder() / "games/glimmer-isle", "clone");
  const std::string hash = hash_of("run isle --headless --ticks 90 --record run.rec");
  pack("isle --out isle.pack --threads 1");
  pack("clone --out clone.pack --threads 3");
  EXPECT_TRUE(read("isle.pack") == read("clone.pack"));
  must(remove_path(path() / "isle"));
  EXPECT_EQ(hash_of("run isle.pack --headless --ticks 90 --io-delay 2"), hash);
  EXPECT_EQ(*succeeds("replay isle.pack run.rec --headless").find("checked"), Value(true));
}

TEST_F(PackedGame, PatchesStackAndPlayAsTheProjectDoes) {
  pack("demo --out 1.pack");
  const std::string first = played("demo");
  edit("demo/assets/main.scene", "[-3, 3, -3]", "[-3, 9, -3]");
  pack("demo --patch-from 1.pack --out 2.pack");
  const std::string second = played("demo");
  edit("demo/assets/main.scene", "[-3, 9, -3]", "[-5, 7, -3]");
  const Value last = succeeds("pack demo --patch-from 1.pack --patch-from 2.pack --out 3.pack");
  EXPECT_EQ(last.find("files")->integer(), 2);
  EXPECT_NE(first, second);
  EXPECT_EQ(played("1.pack"), first);
  EXPECT_EQ(played("1.pack --mount 2.pack"), second);
  EXPECT_EQ(played("1.pack --mount 2.pack --mount 3.pack"), played("demo"));
  EXPECT_EQ(played("1.pack --mount demo/.helio/cooked"), played("demo"));

  const Finished skipped = helio("run 1.pack --mount 3.pack --headless --ticks 1");
  EXPECT_EQ(skipped.status, 1);
  EXPECT_TRUE(contains(skipped.err, "3.pack: this is a patch for version " +
                                        *last.find("base")->as<std::string>() + ", and 1.pack is"));
  EXPECT_TRUE(contains(helio("run 3.pack --headless --ticks 1").err, "no pack is mounted"));
}

TEST_F(PackedGame, ADamagedModelIsNamedAndTheGameGoesOn) {
  write("demo/assets/sign.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  edit("demo/assets/main.scene", R"("nodes": [)",
       R"("nodes": [{"uid": "sign", "components": {"Model": {"asset": "assets/sign.obj"}}},)");
  pack("demo --out demo.pack");
  const std::string hash = hash_of("run demo.pack --headless --ticks 5");
  damage("demo.pack", "assets/sign.obj");

  const Finished inspected = helio("inspect demo.pack --json");
  EXPECT_EQ(inspected.status, 1);
  EXPECT_EQ(must(parse_json(inspected.out, "")).find("damaged")->integer(), 1);
  EXPECT_TRUE(contains(inspected.err, "demo.pack: assets/sign.obj"));

  const Finished run = helio("run demo.pack --headless --ticks 5 --size 64x64 --screenshot a.png");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(contains(run.err, "assets/sign.obj: its cooked data cannot be read: demo.pack"));
  EXPECT_TRUE(contains(run.out, hash));
  EXPECT_FALSE(read("a.png").empty());
}

TEST_F(PackedGame, WhatCannotWorkIsRefusedAndNoPackIsOverwritten) {
  pack("demo --out demo.pack");
  const std::string before = read("demo.pack");
  for (const std::string_view words :
       {"pack demo", "pack demo --patch-from demo.pack --out ./demo.pack", "run demo.pack --reload",
        "run demo.pack --dump demo.pack", "run demo --mount demo.pack --memory demo.pack"}) {
    EXPECT_EQ(helio(words).status, 2) << words;
  }
  write("notes.pack", "These are not the assets.");
  write("demo/assets/broken.scene", "{");
  for (const auto& [words, cause] :
       {std::pair("run notes.pack --headless", "notes.pack: this is not a pack"),
        {"run demo.pack --mount gone.pack --headless", "gone.pack: cannot read"},
        {"run demo.pack --mount demo --headless", "demo: this is neither a pack nor"},
        {"pack demo --out demo.pack", "cannot be packed"}}) {
    const Finished run = helio(words);
    EXPECT_EQ(run.status, 1) << words;
    EXPECT_TRUE(contains(run.err, cause));
  }
  EXPECT_EQ(read("demo.pack"), before);
}

}  // namespace
}  // namespace helio::testing
