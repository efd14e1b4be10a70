#include "tests/cook/small_project.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/web_server.hpp"

namespace helio::testing {
namespace {

struct CookWithTeam : Cook {
  CookWithTeam() {
    write("assets/square.glb", square_glb(grey_png(7)));
    write("assets/odd.csv", "a\n1\nx\n");
  }

  static void connect(TestProject& project, const WebServer& server) {
    project.options.cache = {server.url(), std::string(WebServer::token), std::chrono::seconds(1)};
  }

  /// Cooks a new clone, which must come out as this project does.
  CookReport cook_clone(const WebServer& server, std::string_view token = WebServer::token) {
    TestProject clone;
    copy_assets(*this / "assets", clone / "assets");
    clone.write("helio.json", read("helio.json"));
    connect(clone, server);
    clone.options.cache.token = token;
    CookReport report = clone.cook(2);
    EXPECT_EQ(clone.catalog(), catalog());
    for (const AssetRecord* const asset : clone.store->catalog().all()) {
      EXPECT_EQ(as_text(clone.cooked(asset->path)), as_text(cooked(asset->path)));
    }
    EXPECT_TRUE(clone.said.ends_with(said)) << "it has the importers' warnings too";
    clone_said = clone.said.substr(0, clone.said.size() - said.size());
    return report;
  }

  static constexpr std::size_t sources = 8;
  std::string clone_said;
};

TEST_F(CookWithTeam, ASecondCloneRunsNoImporter) {
  HELIO_NEED_NGINX();
  const WebServer server;
  connect(*this, server);
  EXPECT_EQ(must_cook().size(), sources);
  const CookReport second = cook_clone(server);
  EXPECT_EQ(second.cooked_paths, Paths{});
  EXPECT_EQ(second.fetched, sources);
  EXPECT_EQ(clone_said, "");
  EXPECT_EQ(server.requests("PUT"), 2 * sources);

  const std::size_t asked = server.requests("GET");
  write("assets/notes.txt", "changed");
  must_cook();
  EXPECT_EQ(server.requests("GET"), asked);
}

TEST_F(CookWithTeam, WhatWasCookedWithoutItIsSentLater) {
  HELIO_NEED_NGINX();
  const WebServer server;
  must_cook();
  connect(*this, server);
  EXPECT_EQ(must_cook(), Paths{});
  EXPECT_EQ(cook_clone(server).fetched, sources);
}

TEST_F(CookWithTeam, BranchesThatDifferInAPrefabEachGetTheirOwnResult) {
  HELIO_NEED_NGINX();
  const WebServer server;
  connect(*this, server);
  must_cook();
  const std::string first = read("assets/wall.scene");
  const std::string its_catalog = catalog();
  write_scene("assets/wall.scene", R"({"uid": "bare"})");
  EXPECT_EQ(must_cook(), (Paths{"assets/main.scene", "assets/wall.scene"}));
  EXPECT_EQ(cook_clone(server).fetched, sources);
  write("assets/wall.scene", first);
  EXPECT_EQ(cook().fetched, 2);
  EXPECT_EQ(catalog(), its_catalog);
}

TEST_F(CookWithTeam, DamagedEntriesCostAWarningAndAreReplaced) {
  HELIO_NEED_NGINX();
  const WebServer server;
  connect(*this, server);
  must_cook();
  using Damage = std::function<void(std::string&, const std::string& other)>;
  const std::vector<Damage> damages = {
      [](std::string& entry, const std::string&) { entry[entry.size() / 2] ^= 1; },
      [](std::string& entry, const std::string&) { entry.pop_back(); },
      [](std::string& entry, const std::string&) { entry.clear(); },
      [](std::string& entry, const std::string&) { entry.append(1 << 17, 'x'); },
      [](std::string& entry, const std::string& other) { entry = other; }};
  for (const Damage& damage : damages) {
    for (const char* kind : {".index", ".result"}) {
      std::string previous = "<html>Sign in</html>";
      for (const Path& file : server.entries()) {
        if (file.extension() == kind) {
          std::string entry(as_text(must(read_file(file))));
          damage(entry, std::exchange(previous, std::string(entry)));
          must(write_file(file, entry, Durability::Cache));
        }
      }
      EXPECT_EQ(cook_clone(server).cooked_paths.size(), sources);
      EXPECT_TRUE(contains(clone_said, "is damaged"));
      EXPECT_EQ(std::ranges::count(clone_said, '\n'), 1);
      EXPECT_EQ(cook_clone(server).fetched, sources);
    }
  }
}

TEST_F(CookWithTeam, AResultThatWasDeletedIsSentAgain) {
  HELIO_NEED_NGINX();
  const WebServer server;
  connect(*this, server);
  must_cook();
  for (const Path& file : server.entries()) {
    must(file.extension() == ".result" ? remove_path(file) : Status());
  }
  EXPECT_EQ(cook_clone(server).fetched, 0);
  EXPECT_EQ(clone_said, "");
  EXPECT_EQ(cook_clone(server).fetched, sources);
}

TEST_F(CookWithTeam, OneResultThatIsTooLargeDoesNotHoldBackTheOthers) {
  HELIO_NEED_NGINX();
  const WebServer server("if ($content_length ~ .....) { return 413; }");
  write("assets/hum.wav", wav_file(1, std::vector<std::int16_t>(10'000)));
  connect(*this, server);
  must_cook();
  EXPECT_TRUE(contains(said, "refuses the result of assets/hum.wav as too large"));
  options.cache = {};
  must_cook();
  EXPECT_EQ(cook_clone(server).cooked_paths, Paths{"assets/hum.wav"});
}

TEST_F(CookWithTeam, OneThatIsDownSlowOrUnwillingCostsOneWarning) {
  HELIO_NEED_NGINX();
  must_cook();
  const auto warning_from = [&](const WebServer& server, std::string_view token) {
    EXPECT_EQ(cook_clone(server, token).cooked_paths.size(), sources);
    EXPECT_EQ(std::ranges::count(clone_said, '\n'), 1) << clone_said;
    EXPECT_FALSE(clone_said.contains(token));
    return clone_said;
  };
  WebServer plain;
  EXPECT_TRUE(contains(warning_from(plain, "wrong"), "status 401; see that HELIO_CACHE_TOKEN"));
  plain.stop();
  EXPECT_TRUE(contains(warning_from(plain, WebServer::token), "connect"));
  EXPECT_TRUE(contains(warning_from(WebServer("limit_rate 10;"), WebServer::token), "too slow"));
  EXPECT_TRUE(contains(warning_from(WebServer("return 302 /x;"), WebServer::token), "status 302"));
  EXPECT_TRUE(contains(warning_from(WebServer("limit_except GET { deny all; }"), WebServer::token),
                       "PUT with status 403"));
}

}  // namespace
}  // namespace helio::testing
