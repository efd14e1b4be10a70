#include "helio/asset/asset_store.hpp"
#include "helio/asset/cooked_file.hpp"
#include "helio/asset/shipping.hpp"
#include "helio/core/hash.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

TEST(Catalog, APathThatNamesNoFileResolvesThroughItsDerivedGuid) {
  Catalog catalog;
  must(catalog.add({derive_guid("assets/old.png"), "assets/new.png", "texture"}));
  EXPECT_EQ(must(catalog.resolve({}, "assets/old.png", "texture"))->path, "assets/new.png");
  EXPECT_TRUE(contains(error_of(catalog.resolve({}, "assets/New.png", "")), "assets/new.png"));
  EXPECT_TRUE(contains(error_of(catalog.resolve({}, "assets/new.png", "sound")), "sound"));
}

TEST(Catalog, AnExportsOriginIsNotSuggested) {
  Catalog project;
  must(project.add({{1}, "assets/a.png", "texture", 7}));
  const Catalog shipped = must(shipped_catalog(project, [](const AssetRecord&) { return true; }));
  EXPECT_EQ(error_of(shipped.resolve({}, "unheard of", "")),
            error_of(project.resolve({}, "unheard of", "")));
}

TEST(Catalog, TwoAssetsWithOneGuidAreRefusedByBothPaths) {
  Catalog catalog;
  must(catalog.add({{1}, "assets/a.png", "texture"}));
  const std::string error = error_of(catalog.add({{1}, "assets/b.png", "texture"}));
  EXPECT_TRUE(contains(error, "assets/a.png"));
  EXPECT_TRUE(contains(error, "assets/b.png"));
}

TEST(Catalog, WhatAnAssetNeedsComesFirstAndOnceEvenInARing) {
  Catalog built;
  must(built.add({{1}, "scene", "scene", 0, {{2}, {3}}}));
  must(built.add({{2}, "script", "script", 0, {{1}, {3}}}));
  must(built.add({{3}, "sound", "sound"}));
  must(built.add({{4}, "unused", "sound"}));
  const Catalog catalog = must(Catalog::decode(built.encode()));
  std::string order;
  for (const AssetRecord* const record : catalog.needed_by({1})) {
    order += record->path + " ";
  }
  EXPECT_EQ(order, "sound script scene ");
}

TEST(AssetStore, DamagedCookedDataIsAnErrorThatNamesTheSource) {
  const Folder folder;
  Catalog catalog;
  const Bytes right = wrap_cooked({"sound", as_bytes("right")});
  must(catalog.add({{1}, "assets/a.wav", "sound", hash_bytes(right)}));
  must(write_file(catalog_file(folder.path()), catalog.encode()));
  must(write_file(content_file(folder.path(), hash_bytes(right)), "wrong"));
  AssetStore store;
  must(store.mount(folder.path()));
  EXPECT_TRUE(contains(error_of(store.load({1}, "sound")), "assets/a.wav"));
  must(write_file(content_file(folder.path(), hash_bytes(right)), right));
  EXPECT_EQ(as_text(must(store.load({1}, "sound"))), "right");
}

}  // namespace
}  // namespace helio::testing
