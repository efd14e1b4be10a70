// Memory files, their differences, and the report of streaming.
#include <csignal>

#include "helio/platform/process.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

struct Memory : Program {
  Memory() {
    static_cast<void>(succeeds("new demo"));
    write("demo/assets/sign.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("demo/assets/cup.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n");
    edit("demo/assets/main.scene", R"("nodes": [)",
         R"("nodes": [{"uid": "sign", "components": {"Model": {"asset": "assets/sign.obj"}}},)");
    write("demo/assets/trophy.scene", R"({"format": "helio.scene", "version": 1, "nodes": [
        {"uid": "cup", "components": {"Model": {"asset": "assets/cup.obj"}}}]})");
  }

  static std::int64_t number(const Value& object, std::string_view key) {
    return *object.find(key)->as<std::int64_t>();
  }
  static const Value& listed(const Value& object, std::string_view list, std::string_view path) {
    for (const Value& asset : object.find(list)->elements()) {
      if (*asset.find("path") == Value(path)) {
        return asset;
      }
    }
    throw std::runtime_error(text("{} is not in {}", path, write_json(object)));
  }
  void write_assets(std::string_view file, std::string_view assets) const {
    write(file, text(R"({{"format": "helio.memory", "version": 1, "assets": [{}]}})", assets));
  }
  static std::string entry(std::string_view name, int bytes, std::string_view holders) {
    return text(R"({{"path": "{0}", "guid": "{0}", "type": "table", "cpu_bytes": {1},
        "gpu_bytes": 0, "also_cached_bytes": 0, "level": 0, "holders": [{2}], "chain": []}})",
                name, bytes, holders);
  }
};

TEST_F(Memory, TheFileExplainsEachAssetAndItsTotalsAddUp) {
  const std::string hash = hash_of("run demo --headless --ticks 5 --size 64x64 --memory m.json");
  EXPECT_EQ(hash_of("run demo --headless --ticks 5"), hash);
  const Value file = must(parse_json(read("m.json"), "m.json"));
  const Value& sign = listed(file, "assets", "assets/sign.obj");
  EXPECT_GT(number(sign, "gpu_bytes"), 0);
  EXPECT_EQ(*sign.find("chain"), Value(Value::Array{"assets/main.scene", "assets/sign.obj"}));
  EXPECT_GT(number(listed(file, "assets", "assets/player.lua"), "cpu_bytes"), 0);
  for (const std::string_view side : {"cpu_bytes", "gpu_bytes"}) {
    std::int64_t sum = 0;
    for (const Value& asset : file.find("assets")->elements()) {
      sum += number(asset, side);
    }
    EXPECT_EQ(sum, number(*file.find("held"), side) + number(*file.find("cached"), side));
    for (const std::string_view part : {"leaving", "in_transit", "spare"}) {
      sum += number(*file.find(part), side);
    }
    EXPECT_EQ(sum, number(*file.find("total"), side));
  }
  EXPECT_GE(number(*file.find("heap"), "assets"), number(*file.find("held"), "cpu_bytes"));
}

TEST_F(Memory, ALeakInAGamesModuleIsFoundWithItsHolderAndChain) {
  write("keys.json", R"([{"tick": 10, "control": "key/f8", "value": 1},
                         {"tick": 20, "control": "key/f8", "value": 1}])");
  std::vector<std::string> leaky =
      command("run demo --headless --ticks 40 --size 64x64 --input keys.json --memory m.json");
  leaky.front() = HELIO_LEAKY_PROGRAM;
  const Finished run = Child(leaky, path()).wait();
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(helio("assets diff m-1.json m-2.json").out, "the same assets are held in both\n");

  const Value diff = succeeds("assets diff m-2.json m.json");
  EXPECT_EQ(diff.find("added")->elements().size(), 2U);
  EXPECT_EQ(number(diff, "gpu_bytes"),
            number(listed(diff, "added", "assets/cup.obj"), "gpu_bytes"));
  EXPECT_TRUE(contains(helio("assets diff m-2.json m.json").out,
                       "    held by the trophy shelf\n"
                       "    through assets/trophy.scene -> assets/cup.obj\n"));
}

TEST_F(Memory, TheDebugKeyWritesANumberedFileAndReplacesNone) {
  HELIO_NEED_DISPLAY(display);
  write("memory-1.json", "from an earlier run");
  Child live(command("run demo --size 160x90 --debug --streaming s.csv"), path());
  ASSERT_TRUE(eventually([&] { return stamp_of(path() / "s.csv").has_value(); })) << live.err();
  ASSERT_TRUE(display.xdotool("search --sync --name demo windowfocus --sync key F8"));
  ASSERT_TRUE(eventually([&] { return live.err().contains("wrote memory-2.json"); })) << live.err();
  live.signal(SIGINT);
  EXPECT_EQ(live.wait().status, 0);
  EXPECT_TRUE(contains(read("memory-2.json"), "assets/player.lua"));
  EXPECT_EQ(read("memory-1.json"), "from an earlier run");
}

TEST_F(Memory, ADiffCountsWhatIsHeldAndKeepsNamesAsText) {
  write_assets("a", entry("same", 5, R"("x")") + "," + entry("grows", 10, R"("x")") + "," +
                        entry("goes to the cache", 100, R"("x")") + "," + entry("cached", 7, ""));
  write_assets("b", entry("same", 5, R"("y")") + "," + entry("grows", 30, R"("x")") + "," +
                        entry("goes to the cache", 100, "") + "," +
                        entry("007", 1000, R"("{}\u001b[2J", "é")"));
  const Value diff = succeeds("assets diff a b");
  EXPECT_EQ(number(diff, "cpu_bytes"), 20 - 100 + 1000);
  EXPECT_EQ(*listed(diff, "added", "007").find("holders"), Value(Value::Array{"{}\x1b[2J", "é"}));
  EXPECT_EQ(number(listed(diff, "removed", "goes to the cache"), "cpu_bytes"), 100);
  EXPECT_EQ(number(*listed(diff, "changed", "grows").find("before"), "cpu_bytes"), 10);
  const std::string lines = helio("assets diff a b").out;
  EXPECT_TRUE(contains(lines, "1 added, 1 removed, 1 changed"));
  EXPECT_FALSE(lines.contains('\x1b'));
}

TEST_F(Memory, AMalformedFileIsNamedWithItsFault) {
  write_assets("good", "");
  write_assets("lacking", R"({"path": "a"})");
  write_assets("negative", entry("a", -1, ""));
  write_assets("twice", entry("a", 1, "") + "," + entry("a", 2, ""));
  write("newer", R"({"format": "helio.memory", "version": 2})");
  write("bare", R"({"format": "helio.memory", "version": 1})");
  write("cut", R"({"format": "helio.mem)");
  for (const auto& [file, cause] : {std::pair("lacking", "assets[0] lacks \"guid\""),
                                    {"negative", "assets[0].cpu_bytes"},
                                    {"twice", "assets[1] has the GUID"},
                                    {"newer", "update helio"},
                                    {"bare", "\"assets\" must be an array"},
                                    {"cut", ":1:"},
                                    {"demo/helio.json", "must be \"helio.memory\""},
                                    {"absent", "cannot read"}}) {
    const Finished run = helio(text("assets diff good {}", file));
    EXPECT_EQ(run.status, 1) << file;
    EXPECT_TRUE(contains(run.err, text("{}:", file)));
    EXPECT_TRUE(contains(run.err, cause));
  }
}

TEST_F(Memory, TheStreamingReportHasARowForEachFrameThatAddsUpToTheSummary) {
  const Value run =
      succeeds("run demo --headless --ticks 200 --streaming s.csv --memory-budget 64");
  std::vector<std::vector<std::string>> rows;
  const std::string table = read("s.csv");
  for (const auto line : std::views::split(table, '\n')) {
    if (!line.empty()) {
      rows.push_back(std::views::split(line, ',') | std::ranges::to<std::vector<std::string>>());
      ASSERT_EQ(rows.back().size(), rows.front().size());
    }
  }
  const auto cell = [&](std::size_t row, std::string_view column) {
    return std::stoll(rows.at(row).at(std::ranges::find(rows[0], column) - rows[0].begin()));
  };
  ASSERT_EQ(rows.size(), 202U);
  std::int64_t loads = 0;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    EXPECT_EQ(cell(row, "frame"), row - 1);
    loads += cell(row, "started");
  }
  const Value& summary = *run.find("streaming");
  EXPECT_EQ(loads, 3);  // The scene, its script and the input map; nothing is drawn.
  EXPECT_EQ(number(summary, "loads"), loads);
  EXPECT_EQ(number(summary, "asset_bytes"), cell(201, "cpu_bytes"));
  EXPECT_EQ(number(summary, "memory_budget"), 64 << 20);
}

TEST_F(Memory, TheLoadsThatTheFirstFrameWaitsForAreCounted) {
  const auto loads = [&](std::string_view options) {
    return number(*succeeds(text("run demo --headless --ticks 2{}", options)).find("streaming"),
                  "loads");
  };
  EXPECT_EQ(loads(" --render --size 16x16"), loads("") + 1);  // The sign.
}

TEST_F(Memory, ABudgetTooSmallIsReportedAndChangesNoState) {
  const Finished run = helio("run demo --headless --ticks 30 --memory-budget 0.001 --io-delay 3");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(contains(run.err, "the largest holders are"));
  EXPECT_TRUE(contains(run.err, "the largest file"));
  EXPECT_TRUE(contains(run.err, "in the whole run, assets took at most"));
  EXPECT_TRUE(contains(run.err, "assets/main.scene"));
  EXPECT_TRUE(contains(run.out, hash_of("run demo --headless --ticks 30")));
}

}  // namespace
}  // namespace helio::testing
