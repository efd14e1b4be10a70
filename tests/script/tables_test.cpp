#include "helio/asset/table_data.hpp"
#include "helio/core/json.hpp"
#include "helio/script/compile.hpp"
#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

std::string output_with_table(std::string_view body, std::string_view top = {}) {
  ScriptWorld world;
  const Value rows = must(parse_json(
      R"([{"name": "bat", "hp": 3, "home": {"vec3": [1, 2, 3]}}, {"name": "toad", "hp": 4.5}])",
      {}));
  must(world.assets.add({derive_guid("foes.csv"), "foes.csv", std::string(asset_type::table)},
                        encode_table(rows)));
  const Status loaded = world.load_script(script_of(body, top));
  return loaded ? world.take_log() : loaded.error().describe();
}

TEST(ScriptTables, ReadGivesACopyOfTheWholeOrOfAPart) {
  EXPECT_EQ(output_with_table(R"(
    local foes = asset("foes.csv")
    self.all = assets.read(foes)
    self.all[1].hp = 99
    print(#self.all, self.all[2].name, self.all[1].home.y, assets.read(foes, 1, "hp"))
    print(assets.read(foes, 3), assets.read(foes, 0), assets.read(foes, 1, "x", "y")))"),
            "2\ttoad\t2.0\t3\nnil\tnil\tnil\n");
}

TEST(ScriptTables, AnythingElseIsAnError) {
  EXPECT_HAS(output_with_table("assets.read('foes.csv')"), "expected a table asset");
  EXPECT_HAS(output_with_table("assets.read(asset('main.lua'))"), "an asset of type script");
  EXPECT_HAS(output_with_table("assets.read(asset('foes.csv'), 1.5)"), "a string or an integer");
  EXPECT_HAS(output_with_table("", "local foes = assets.read(asset('foes.csv'))"), "assets.read");
}

TEST(ScriptAssets, LazyGivesTheHandleThatAssetDoes) {
  EXPECT_EQ(output_with_table("print(foes == asset('foes.csv'), assets.read(foes, 1, 'hp'))",
                              "local foes = assets.lazy('foes.csv')"),
            "true\t3\n");
}

TEST(ScriptAssets, FolderGivesWhatTheCookListedAndKeepsLineNumbers) {
  ScriptWorld world;
  const ListFolder list = [](std::string_view folder) {
    EXPECT_EQ(folder, "all");
    return std::vector{derive_guid("main.lua"), derive_guid("cry.wav")};
  };
  const std::string source = script_of(
      "print(#all, all[1] == asset('main.lua'), all[2] == asset('cry.wav'))\n"
      "local alias = _ENV alias.assets.folder('all')",
      "local all = assets.folder[[\nall]]");
  world.add_asset("main.lua", asset_type::script,
                  must(compile_script(source, "main.lua", list)).cooked);
  const Status loaded = world.scene.load(world.add_scene("main.scene", {{"hero", "main.lua"}}));
  const std::string said = world.take_log() + (loaded ? "" : loaded.error().describe());
  EXPECT_HAS(said, "2\ttrue\ttrue\n");
  EXPECT_HAS(said, "main.lua:4");
  EXPECT_HAS(said, "so that the cook can find the folder");
}

}  // namespace
}  // namespace helio::testing
