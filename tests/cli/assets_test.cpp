// `assets`, `inspect`, `view`, and a cook that is killed.
#include <csignal>

#include "helio/asset/asset_store.hpp"
#include "helio/cook/textures/decode_image.hpp"
#include "tests/cli/program.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/test_project.hpp"
#include "tests/cook/support/web_server.hpp"

namespace helio::testing {
namespace {

std::string compact(const Value& object, std::string_view key) {
  std::string json = write_json(*object.find(key), JsonLayout::Compact);
  std::erase(json, '"');
  return json;
}

/// The scene has a model with a buffer and a texture, and a script that spawns a prefab, whose
/// script is the same one.
struct AssetsCommand : Program {
  AssetsCommand() {
    write("g/helio.json",
          R"({"format": "helio.project", "version": 1, "start_scene": "assets/main.scene"})");
    write("g/assets/main.scene", "\xef\xbb\xbf" + scene_file(R"(
      {"uid": "é", "name": "assets/art/square.gltf", "prefab": "assets/art/square.gltf"},
      {"uid": "b", "components": {"Model": {"asset": "assets/art/square.gltf#mesh/Square"},
       "Scripts": [{"asset": "assets/spawner.lua", "props": {"hum": "assets/hum.wav"}}]}})"));
    write("g/assets/egg.scene",
          scene_file(
              R"({"uid": "e", "components": {"Scripts": [{"asset": "assets/spawner.lua"}]}})"));
    write("g/assets/spawner.lua",
          "-- asset('assets/egg.scene')\r\nlocal util = require 'assets.lib.util'\r\n"
          "return { props = { egg = asset('assets/egg.scene'), hum = prop.asset() } }\r\n");
    write("g/assets/lib/util.lua", "return {}");
    write("g/assets/hum.wav", wav_file(2, {1, 2, 3, 4, 5, 6}));
    write("g/assets/spare.csv", "a,b\n1,2\n");
    write("g/assets/art/brick.png", grey_png(9));
    write("g/assets/art/square.bin", square_buffer());
    write("g/assets/art/square.gltf", square_gltf(R"(, "material": 0)", R"(,
          "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}],
          "images": [{"uri": "brick.png"}])"));
  }

  /// Each asset's GUID, and those of what it needs.
  [[nodiscard]] std::map<std::string, std::set<std::string>> structure() const {
    const Value list = succeeds("assets list g");
    std::map<std::string, std::string> guids;
    for (const Value& asset : list.find("assets")->elements()) {
      guids[*asset.find("path")->as<std::string>()] = compact(asset, "guid");
    }
    std::map<std::string, std::set<std::string>> needs;
    for (const Value& asset : list.find("assets")->elements()) {
      std::set<std::string>& its = needs[compact(asset, "guid")];
      for (const Value& need : asset.find("deps")->elements()) {
        its.insert(guids[*need.as<std::string>()]);
      }
    }
    return needs;
  }
};

TEST_F(AssetsCommand, ListPutsEachAfterWhatItNeeds) {
  const Value list = succeeds("assets list g");
  std::string lines;
  for (const Value& asset : list.find("assets")->elements()) {
    EXPECT_EQ(compact(asset, "guid"), to_hex(derive_guid(compact(asset, "path")).value));
    lines +=
        text("{} {} {}\n", compact(asset, "type"), compact(asset, "path"), compact(asset, "deps"));
  }
  EXPECT_EQ(lines,
            "texture assets/art/brick.png []\n"
            "model assets/art/square.gltf [assets/art/brick.png]\n"
            "sound assets/hum.wav []\n"
            "script assets/lib/util.lua []\n"
            "scene assets/egg.scene [assets/spawner.lua]\n"
            "script assets/spawner.lua [assets/egg.scene,assets/lib/util.lua]\n"
            "scene assets/main.scene [assets/art/square.gltf,assets/hum.wav,assets/spawner.lua]\n"
            "table assets/spare.csv []\n");
}

TEST_F(AssetsCommand, DepsAndWhyGoBothWays) {
  const Value brick = succeeds("assets deps g g/assets/art/brick.png");
  EXPECT_EQ(compact(brick, "users"), "[assets/art/square.gltf]");
  EXPECT_EQ(compact(brick, "all_users"), "[assets/art/square.gltf,assets/main.scene]");
  EXPECT_EQ(succeeds("assets deps g " + compact(brick, "guid")), brick);
  EXPECT_EQ(compact(succeeds("assets deps g assets/art/square.gltf"), "reads"),
            "[assets/art/square.bin]");
  EXPECT_EQ(compact(succeeds("assets why g assets/lib/util.lua"), "chain"),
            "[assets/main.scene,assets/spawner.lua,assets/lib/util.lua]");
  EXPECT_EQ(compact(succeeds("assets why g assets/spare.csv"), "chain"), "[]");
  const Finished wrong = helio("assets deps g assets/hun.wav");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_TRUE(contains(wrong.err, "did you mean \"assets/hum.wav\"?"));
  EXPECT_EQ(helio("assets").status, 2);
  EXPECT_EQ(helio("assets deps g").status, 2);
}

TEST_F(AssetsCommand, CheckNamesCyclesAndWhatIsUnusedOrBroken) {
  const Finished sound = helio("assets check g");
  EXPECT_EQ(sound.status, 0);
  EXPECT_TRUE(contains(sound.out, "assets/egg.scene -> assets/spawner.lua -> assets/egg.scene\n"));
  EXPECT_TRUE(contains(sound.out, "start scene:\n  assets/spare.csv\n8 assets"));

  write("g/assets/art/brick.png", "broken");
  write("g/assets/a.scene", scene_file(R"({"uid": "x", "prefab": "assets/b.scene"})"));
  write("g/assets/b.scene", scene_file(R"({"uid": "x", "prefab": "assets/c.scene"})"));
  write("g/assets/c.scene", scene_file(R"({"uid": "x", "prefab": "assets/a.scene"})"));
  const Finished broken = helio("assets check g");
  EXPECT_EQ(broken.status, 1);
  EXPECT_TRUE(contains(broken.err, "square.gltf: it needs assets/art/brick.png, which could not"));
  EXPECT_TRUE(
      contains(broken.err, "assets/a.scene -> assets/b.scene -> assets/c.scene -> assets/a.scene"));
}

TEST_F(AssetsCommand, AFilesNameStaysTextInTheGraph) {
  write("g/assets/<!--</script><img src=x>\"&].csv", "a\n");
  const Value graph = succeeds("assets graph g --dot g.dot --html g.html");
  EXPECT_EQ(Value(read("g.dot")), *graph.find("dot"));
  EXPECT_TRUE(contains(read("g.dot"), "&#60;/script&#62;&#60;img src=x&#62;&#34;&#38;&#93;.csv"));
  EXPECT_TRUE(contains(read("g.dot"),
                       text("\"{}\" -> \"{}\"", to_hex(derive_guid("assets/main.scene").value),
                            to_hex(derive_guid("assets/hum.wav").value))));
  const std::string page = read("g.html");
  const std::size_t begin = page.find("{\"name\"");
  const Value data = must(parse_json(page.substr(begin, page.find('<', begin) - begin), {}));
  EXPECT_EQ(*data.find("assets")->elements()[0].find("path"),
            Value("assets/<!--</script><img src=x>\"&].csv"));
  EXPECT_FALSE(page.contains("://"));
}

TEST_F(AssetsCommand, NoMoveBreaksAnythingOrWarns) {
  const auto before = structure();
  for (const char* move :
       {"assets/art/brick.png assets/images/stone.png", "assets/art assets/models",
        "assets/images/stone.png assets/images/rock.png", "assets/lib/util.lua assets/code/",
        "assets/egg.scene assets/it's\"é\\.scene", "assets/main.scene assets/levels/one.scene",
        "assets/hum.wav assets/images", "assets/models/square.gltf assets/slab.gltf",
        "assets/spawner.lua assets/code/nest.lua"}) {
    SCOPED_TRACE(move);
    EXPECT_NE(compact(succeeds(text("assets move g {}", move)), "moved"), "[]");
    must(remove_path(*this / "g/.helio"));
    EXPECT_EQ(structure(), before);
  }
  EXPECT_EQ(compact(succeeds("run g --headless --ticks 2"), "entities"), "3");
  EXPECT_EQ(
      read("g/assets/code/nest.lua"),
      "-- asset('assets/egg.scene')\r\nlocal util = require 'assets.code.util'\r\n"
      "return { props = { egg = asset('assets/it\\'s\"é\\\\.scene'), hum = prop.asset() } }\r\n");
  EXPECT_TRUE(contains(read("g/assets/levels/one.scene"),
                       R"("name": "assets/art/square.gltf", "prefab": "assets/slab.gltf"})"));
  EXPECT_FALSE(read("g/assets/images/hum.wav.meta").contains("former_paths"));
}

TEST_F(AssetsCommand, AMovedModelKeepsItsOwnFilesBesideOthersOfTheSameNames) {
  write("g/assets/kit/brick.png", grey_png(1));
  write("g/assets/kit/square.bin", square_buffer());
  static_cast<void>(succeeds("assets move g assets/art/square.gltf assets/kit"));
  const Value model = succeeds("assets deps g assets/kit/square.gltf");
  EXPECT_EQ(compact(model, "deps") + compact(model, "reads"),
            "[assets/art/brick.png][assets/art/square.bin]");
  static_cast<void>(succeeds("assets move g assets/kit/square.gltf assets/art"));
  EXPECT_FALSE(read("g/assets/art/square.gltf.meta").contains("former_paths"));
}

TEST_F(AssetsCommand, ACopiedFolderFindsItsOwnCopyOfARenamedImage) {
  static_cast<void>(succeeds("assets move g assets/art/brick.png assets/art/wood.png"));
  std::filesystem::copy(*this / "g/assets/art", *this / "g/assets/a");
  EXPECT_EQ(helio("cook g").status, 0);
  EXPECT_EQ(compact(succeeds("assets deps g assets/a/square.gltf"), "deps"), "[assets/a/wood.png]");
  EXPECT_EQ(compact(succeeds("assets deps g assets/art/square.gltf"), "deps"),
            "[assets/art/wood.png]");
}

TEST_F(AssetsCommand, AMoveKeepsTheNameOfAScriptAndThePartsOfABrokenModel) {
  write("g/assets/nest.scene", scene_file(R"({"uid": "n", "prefab": "assets/egg.scene",
      "overrides": {"e": {"Scripts.spawner.hum": "assets/hum.wav"}}})"));
  static_cast<void>(succeeds("assets move g assets/spawner.lua assets/hen.lua"));
  EXPECT_TRUE(
      contains(read("g/assets/egg.scene"), R"({"name": "spawner", "asset": "assets/hen.lua"})"));
  write("g/assets/art/square.gltf", "broken");
  EXPECT_EQ(helio("assets move g assets/art/square.gltf assets/art/slab.gltf").status, 1);
  EXPECT_TRUE(contains(read("g/assets/main.scene"), "assets/art/slab.gltf#mesh/Square"));
}

TEST_F(AssetsCommand, AMoveThatWouldLoseSomethingChangesNothing) {
  const auto before = structure();
  write("g/assets/torn.scene", "{\"prefab\": \"assets/egg.scene\",");
  EXPECT_EQ(helio("cook g").status, 1);
  const std::vector<std::string> files = must(list_files(*this / "g"));
  for (const auto& [move, cause] : std::vector<std::pair<const char*, const char*>>{
           {"assets/hum.wav assets/spare.csv", "is there already"},
           {"assets/hum.wav assets/hum.png", "same kind of file"},
           {"assets/hum.wav ../hum.wav", "is not under assets/"},
           {"assets/hum.wav assets/.hum.wav", "hidden"},
           {"assets/hun.wav assets/x.wav", "did you mean"},
           {"assets/art assets/art/old", "into itself"},
           {"assets/art/square.bin assets/x.bin", "would not find it again"},
           {"assets/egg.scene assets/x.scene", "mend this first"}}) {
    const Finished refused = helio(text("assets move g {}", move));
    EXPECT_EQ(refused.status, 1);
    EXPECT_TRUE(contains(refused.err, cause));
    EXPECT_EQ(must(list_files(*this / "g")), files);
  }
}

TEST_F(AssetsCommand, InspectDescribesSourcesAndChecksCookedFiles) {
  EXPECT_EQ(compact(succeeds("inspect g/assets/spare.csv"), "columns"), "[a,b]");
  EXPECT_FALSE(stamp_of(*this / "g/assets/spare.csv.meta"));
  EXPECT_TRUE(contains(helio("inspect g/assets/art/square.bin").err, "does not import"));

  EXPECT_TRUE(contains(helio("cook g --why").out, "assets/hum.wav: it has not been cooked here\n"));
  AssetStore store;
  must(store.mount(*this / "g/.helio/cooked"));
  const std::string file =
      "g/.helio/cooked/" + to_hex(store.catalog().find("assets/spare.csv")->content);
  EXPECT_EQ(compact(succeeds("inspect " + file), "layout"), "helio.table 1");
  edit(file, "helio.table", "helio.fable");
  EXPECT_TRUE(contains(helio("inspect " + file).err, "checksum"));
}

TEST_F(AssetsCommand, ViewFramesAModelOfAnySizeWithTheFilesBesideIt) {
  write("kit/images/red.png", png_file({{1, 1}, {255, 0, 0, 255}}));
  write("kit/models/square.bin", square_buffer());
  const std::string model = square_gltf(R"(, "material": 0)", R"(,
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
      "textures": [{"source": 0}], "images": [{"uri": "../images/red.png"}])");
  for (const char* place : {R"("scale": [0.001, 0.001, 0.001])",
                            R"("scale": [900, 900, 900], "translation": [5000, 0, -70])"}) {
    write("kit/models/a.gltf",
          replaced(model, R"({"mesh": 0})", text(R"({{"mesh": 0, {}}})", place)));
    static_cast<void>(succeeds("view kit/models/a.gltf --screenshot a.png --size 60x90"));
    const Image shot = must(cooking::decode_image(as_bytes(read("a.png"))));
    const auto is_red = [&](std::size_t x, std::size_t y) {
      return shot.pixels[4 * (60 * y + x)] > shot.pixels[4 * (60 * y + x) + 1] + 60;
    };
    EXPECT_TRUE(is_red(30, 45) && is_red(18, 45) && is_red(42, 45)) << place;
    EXPECT_FALSE(is_red(1, 45) || is_red(58, 45) || is_red(30, 10)) << place;
  }
  EXPECT_EQ(must(list_files(*this / "kit")).size(), 3);
  EXPECT_TRUE(contains(helio("view kit/images/red.png --headless").err, "not a model"));
}

TEST_F(AssetsCommand, ViewPosesAModelAtATimeOfAClip) {
  copy(source_folder() / "examples/gallery", "gallery");
  const auto picture = [&](std::string_view pose) {
    static_cast<void>(
        succeeds(text("view gallery/assets/reed.gltf --screenshot a.png --size 48x48 {}", pose)));
    return read("a.png");
  };
  const std::string bowed = picture("--animation Bow --time 1");
  EXPECT_NE(picture("--animation Bow --time 0"), bowed);
  EXPECT_EQ(picture("--time 1"), bowed);
  EXPECT_TRUE(
      contains(helio("view gallery/assets/reed.gltf --headless --animation Wave").err, "Bow"));
}

TEST_F(AssetsCommand, TheGalleryTurnsAsItsTableSaysAlsoAfterASnapshot) {
  copy(source_folder() / "examples/gallery", "gallery");
  const std::string run = "run gallery --headless --ticks ";
  const std::string straight = hash_of(run + "180 --dump end");
  static_cast<void>(succeeds(run + "50 --snapshot state"));
  EXPECT_EQ(hash_of(run + "180 --restore state"), straight);
  // 20 degrees a second for three seconds: the sine of half of that is a half.
  const Value vase = node_in("end", "vase");
  EXPECT_NEAR(*vase.find("Transform")->find("rotation")->elements()[1].number(), 0.5, 1e-3);
  EXPECT_EQ(compact(succeeds("assets check gallery"), "unused"), "[]");
}

TEST_F(AssetsCommand, TheCacheOptionTakesItsTokenFromTheEnvironment) {
  HELIO_NEED_NGINX();
  const WebServer server;
  set_environment_variable("HELIO_CACHE_TOKEN", std::string(WebServer::token));
  EXPECT_EQ(compact(succeeds("cook g --cache " + server.url()), "cooked"), "8");
  copy(*this / "g", "clone");
  EXPECT_EQ(helio("cook clone --cache " + server.url()).out,
            "0 cooked, 8 up to date (8 from the team cache), 0 failed\n");
  EXPECT_EQ(helio("cook g --cache some/folder").status, 2);
}

TEST_F(AssetsCommand, ACookThatIsKilledKeepsWhatItFinished) {
  constexpr int tables = 60;
  std::string rows = "a,b\n";
  for (int row = 0; row < 5000; ++row) {
    rows += "1,2\n";
  }
  for (int table = 0; table < tables; ++table) {
    write(text("g/assets/{}.csv", table), text("{}{}\n", rows, table));
  }
  copy(*this / "g", "clean");
  const auto logged = [&] { return stamp_of(*this / "g/.helio/log").value_or(FileStamp()).size; };
  Child killed(command("cook g --threads 1"), path());
  ASSERT_TRUE(eventually([&] { return logged() > 1000 || !killed.out().empty(); }));
  killed.signal(SIGKILL);
  killed.wait();

  Child one(command("cook g --json"), path());
  const Value other = succeeds("cook g");
  const auto cooked = *must(parse_json(one.wait().out, {})).find("cooked")->integer() +
                      *other.find("cooked")->integer();
  EXPECT_LT(cooked, *succeeds("cook clean").find("cooked")->integer());
  EXPECT_EQ(read("g/.helio/cooked/catalog"), read("clean/.helio/cooked/catalog"));
  for (const auto& entry : std::filesystem::directory_iterator(*this / "g/.helio/cooked")) {
    const std::string name = entry.path().filename();
    EXPECT_EQ(read("g/.helio/cooked/" + name), read("clean/.helio/cooked/" + name));
  }
}

}  // namespace
}  // namespace helio::testing
