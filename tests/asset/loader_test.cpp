#include <thread>

#include "tests/asset/test_store.hpp"

namespace helio::testing {
namespace {

struct Loader : ::testing::Test, TestStore {
  /// `all` needs `0`, `1` and so on.
  void put_many(std::size_t count, std::size_t size) {
    Paths parts;
    for (std::size_t index = 0; index < count; ++index) {
      put(parts.emplace_back(std::to_string(index)), size);
    }
    put("all", size, parts);
  }
};

TEST_F(Loader, AsManyReadsOverlapAsTheCapAllowsAndNoMore) {
  put_many(20, 100);
  start(3);
  gate.close();
  const AssetRef all = acquire("all");
  store->end_frame();
  gate.await(3);
  store->end_frame();  // The main thread is not held up by them.
  EXPECT_EQ(store->frame_loads().started, 3U);
  EXPECT_FALSE(all.ready());
  gate.open();
  all.wait();
  EXPECT_EQ(gate.most_waiting(), 3U);
  EXPECT_EQ(gate.reads().size(), 21U);
}

TEST_F(Loader, RequestsGoInOrderOfPriorityAndThenOfAgeAlsoAfterAChange) {
  put_many(6, 100);
  start();
  gate.close();
  const std::array held = {acquire("0", 5), acquire("1", 1),   acquire("2", 3),
                           acquire("3", 3), acquire("4", NAN), acquire("5", 9)};
  store->end_frame();
  gate.await(1);
  held[5].set_priority(2);
  held[2].set_priority(7);
  gate.open();
  store->wait_for_reads();
  EXPECT_EQ(gate.reads(), (Paths{"1", "5", "3", "0", "2", "4"}));
}

TEST_F(Loader, WhatAnAssetNeedsIsReadBeforeItAndOnce) {
  put("scene", 100, {"left", "right"});
  put("left", 100, {"shared"});
  put("right", 100, {"shared"});
  put("shared", 100);
  start();
  acquire("scene").wait();
  EXPECT_EQ(gate.reads(), (Paths{"shared", "left", "right", "scene"}));
}

TEST_F(Loader, ManyRequestsAndBlockingLoadsShareOneRead) {
  put("a", 100);
  start(3);
  gate.close();
  const std::array early = {acquire("a"), acquire("a")};
  store->end_frame();
  gate.await(1);
  const AssetRef late = acquire("a");
  store->end_frame();
  const std::jthread blocked([&] { EXPECT_TRUE(store->load(derive_guid("a"), "table")); });
  gate.open();
  late.wait();
  EXPECT_TRUE(early[0].ready() && early[1].ready());
  EXPECT_TRUE(store->load(derive_guid("a"), "table"));
  EXPECT_EQ(gate.reads(), Paths{"a"});
}

TEST_F(Loader, OneReadServesEveryFormThatIsWanted) {
  put("rock", 100, {}, 0, asset_type::model);
  start();
  for (const Form form : {Form::Drawn, Form::MeshShape}) {
    store->set_maker(form, [](const MakeRequest&) { return std::make_shared<Made>(); });
  }
  const Guid rock = derive_guid("rock");
  const std::array held = {store->acquire({rock}, "a"),
                           store->acquire({rock, Form::MeshShape}, "b"),
                           store->acquire({rock, Form::Cooked}, "c")};
  frame();
  EXPECT_TRUE(std::ranges::all_of(held, [](const AssetRef& each) { return each.ready(); }));
  EXPECT_EQ(gate.reads(), Paths{"rock"});
}

TEST_F(Loader, ACancelledRequestStartsNoMoreReadsButThoseThatAnotherNeeds) {
  put_many(5, 100);
  limits.memory_budget = 1000;
  start();
  gate.close();
  AssetRef all = acquire("all");
  const AssetRef other = acquire("3", 1);
  store->end_frame();
  gate.await(1);
  all = {};
  gate.open();
  store->wait_for_reads();
  frame();
  EXPECT_EQ(gate.reads(), (Paths{"0", "3"}));
  EXPECT_EQ(resident(), Paths{"3"});
  EXPECT_FALSE(store->busy());
}

TEST_F(Loader, ProgressIsByBytesAndEndsAtExactlyOne) {
  put("a", 100);
  put("b", 600);
  put("c", 300, {"a", "b"});
  limits.bytes_per_frame = 100;
  start();
  const AssetRef held = acquire("c");
  std::vector<double> seen = {held.progress()};
  while (!held.ready()) {
    frame();
    seen.push_back(held.progress());
  }
  seen.erase(std::ranges::unique(seen).begin(), seen.end());
  EXPECT_EQ(seen, (std::vector<double>{0, 0.1, 0.7, 1}));
}

TEST_F(Loader, AFrameStartsItsBudgetOfBytesAndALargeAssetIsPaidForAfterwards) {
  put_many(5, 400);
  put("1", 3000);
  limits.bytes_per_frame = 1000;
  start(3);
  const AssetRef all = acquire("all");
  frame();
  std::vector<std::uint64_t> bytes;
  for (int count = 0; count < 6; ++count) {
    frame();
    bytes.push_back(store->frame_loads().bytes);
  }
  // The credit is 1000, -1400, -400, 600, 800 and 1000.
  EXPECT_EQ(bytes, (std::vector<std::uint64_t>{3400, 0, 0, 800, 800, 0}));
  EXPECT_TRUE(all.ready());
}

TEST_F(Loader, ABlockingLoadGoesFirstAndPassesTheFramesBudget) {
  put_many(3, 400);
  put("other", 100);
  limits.bytes_per_frame = 100;
  start();
  const AssetRef other = acquire("other");
  const AssetRef all = acquire("all", 100);
  all.wait();
  EXPECT_EQ(gate.reads(), (Paths{"0", "1", "2", "all"}));
  frame();
  EXPECT_EQ(store->frame_loads().forced_bytes, 1600U);
  EXPECT_TRUE(other.ready());
}

TEST_F(Loader, ItIsBusyOnlyWhileAReadIsUnderWayOrYetToStart) {
  put_many(2, 100);
  start();
  AssetRef held = acquire("0");
  EXPECT_TRUE(store->busy());
  held = {};
  EXPECT_FALSE(store->busy());
  held = acquire("all");
  held.wait();
  EXPECT_FALSE(store->busy());
}

TEST_F(Loader, MissingCutAndCorruptAssetsFailByNameAndTheRestArrive) {
  put_many(5, 200);
  std::filesystem::remove(file_of("0"));
  std::filesystem::resize_file(file_of("1"), 100);
  std::filesystem::resize_file(file_of("2"), 0);
  Bytes flipped = must(read_file(file_of("3")));
  flipped.back() ^= std::byte{1};
  must(write_file(file_of("3"), flipped));
  start(3);
  const AssetRef all = acquire("all");
  all.wait();
  EXPECT_TRUE(all.failed());
  EXPECT_EQ(all.progress(), 1);
  EXPECT_EQ(resident(), (Paths{"4", "all"}));
  EXPECT_EQ(store->ledger().total(), 400);
  EXPECT_TRUE(contains(lines, "0: its cooked data is missing"));
  for (const std::string_view name : {"1", "2", "3"}) {
    EXPECT_TRUE(contains(lines, text("{}: its cooked data is damaged", name)));
  }
  EXPECT_FALSE(store->load(derive_guid("3"), "table"));
  frame();
  EXPECT_EQ(log.faults(), 4U);
  EXPECT_EQ(gate.reads().size(), 6U);
}

TEST_F(Loader, AFormThatCannotBeMadeFailsAloneAndNamesItsAsset) {
  put("rock", 100, {}, 0, asset_type::model);
  put("scene", 100, {"rock"});
  start();
  store->set_maker(Form::Drawn, [](const MakeRequest&) { return fail("it has no triangles"); });
  const AssetRef held = acquire("scene");
  held.wait();
  EXPECT_TRUE(held.failed(Needed::ToShow));
  EXPECT_FALSE(held.failed(Needed::ToSimulate));
  EXPECT_EQ(lines, "rock: it has no triangles\n");
}

TEST_F(Loader, ANewCatalogDuringLoadsReplacesWhatChangedAndKeepsTheRest) {
  put_many(4, 100);
  start(2);
  gate.close();
  const AssetRef all = acquire("all");
  store->end_frame();
  gate.await(2);
  put("0", 300, {}, 1);
  put("new", 100);
  put("all", 100, {"0", "1", "new"});
  records.erase("2");
  const Catalog next = save();
  const std::jthread opener([&] { gate.open(); });
  store->set_catalog(next);
  all.wait();
  frame();
  EXPECT_EQ(must(store->share(derive_guid("0"), ""))->file, must(read_file(file_of("0"))));
  EXPECT_EQ(std::ranges::count(gate.reads(), "1"), 1);
  EXPECT_TRUE(has("new"));
  EXPECT_FALSE(has("2"));
  EXPECT_EQ(store->report().holders.at(0).bytes.cpu, 600);
  EXPECT_EQ(store->report().leaving, MemoryUse());
}

}  // namespace
}  // namespace helio::testing
