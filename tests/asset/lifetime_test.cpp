#include <set>

#include "helio/core/random.hpp"
#include "tests/asset/test_store.hpp"

namespace helio::testing {
namespace {

/// Its cache holds 500 bytes.
struct Lifetime : ::testing::Test, TestStore {
  Lifetime() { limits.memory_budget = 10'000; }

  [[nodiscard]] AssetRef loaded(const std::string& path) const {
    AssetRef held = acquire(path);
    held.wait();
    return held;
  }
};

TEST_F(Lifetime, AnAssetIsReleasedAtTheEndOfTheFrameAndTakenAgainBeforeThenWithNoRead) {
  put("a", 1000);
  start();
  AssetRef held = loaded("a");
  held = {};
  EXPECT_TRUE(has("a"));
  held = acquire("a");
  EXPECT_TRUE(held.ready());
  frame();
  EXPECT_EQ(gate.reads(), Paths{"a"});
  held = {};
  frame();
  EXPECT_FALSE(has("a"));
  EXPECT_EQ(store->frame_loads().released, 1U);
  EXPECT_EQ(store->ledger().total(), 0);
}

TEST_F(Lifetime, WhatAnAssetNeedsStaysUntilItsLastUserGoes) {
  put("left", 600, {"own", "model"});
  put("right", 600, {"model"});
  put("model", 600, {"texture"});
  put("own", 600);
  put("texture", 600);
  start();
  AssetRef left = loaded("left");
  AssetRef right = loaded("right");
  const ResidentAsset texture = store->report().assets.back();
  EXPECT_EQ(texture.holders, (Paths{"holder of left", "holder of right"}));
  EXPECT_EQ(texture.chain, (Paths{"left", "model", "texture"}));
  left = {};
  frame();
  EXPECT_EQ(resident(), (Paths{"model", "right", "texture"}));
  right = {};
  frame();
  EXPECT_EQ(resident(), Paths());
}

TEST_F(Lifetime, AssetsThatNeedEachOtherLoadAndKeepNothingAlive) {
  put("prefab", 600, {"script"});
  put("script", 600, {"prefab", "script"});
  start();
  AssetRef held = loaded("prefab");
  EXPECT_EQ(gate.reads(), (Paths{"script", "prefab"}));
  held = {};
  frame();
  EXPECT_EQ(store->ledger().total(), 0);
}

TEST_F(Lifetime, AShareKeepsItsBytesOnTheLedgerAfterTheRelease) {
  put("a", 1000);
  start();
  auto share = must(store->share(derive_guid("a"), "table"));
  frame();
  EXPECT_FALSE(has("a"));
  EXPECT_EQ(store->report().leaving.cpu, 1000);
  share.reset();
  EXPECT_EQ(store->ledger().total(), 0);
}

TEST_F(Lifetime, ReplacedBytesLastUntilTheFrameEndsThoughALoadBlocks) {
  put("a", 1000);
  put("large", 8500);
  start();
  const std::weak_ptr<const CookedBytes> old = must(store->share(derive_guid("a"), "table"));
  put("a", 1000, {}, 1);
  store->set_catalog(save());
  const AssetRef large = loaded("large");
  EXPECT_FALSE(old.expired());
  frame();
  EXPECT_TRUE(old.expired());
}

TEST_F(Lifetime, TheCacheHoldsATwentiethOfTheBudgetAndLosesTheLeastRecentlyUsed) {
  for (const char* const path : {"a", "b", "c", "d"}) {
    put(path, 160);
  }
  put("large", 501);
  start();
  for (const char* const path : {"a", "b", "c", "a", "large", "d"}) {
    std::ignore = loaded(path);
    frame();
    EXPECT_LE(store->ledger().total(), 500);
  }
  EXPECT_EQ(resident(), (Paths{"a", "c", "d"}));
  EXPECT_EQ(gate.reads(), (Paths{"a", "b", "c", "large", "d"}));
  EXPECT_EQ(store->frame_loads().cached, 480);
  EXPECT_EQ(store->report().assets[0].holders, Paths());
}

TEST_F(Lifetime, TheCacheGivesWayBeforeTheBudgetIsPassed) {
  put("cached", 500);
  put("large", 9800);
  start();
  for (const bool blocking : {false, true}) {
    std::ignore = loaded("cached");
    frame();
    AssetRef large = blocking ? loaded("large") : acquire("large");
    frame();
    frame();
    EXPECT_EQ(resident(), Paths{"large"});
    EXPECT_EQ(store->ledger().peak(), 9800);
    large = {};
    frame();
  }
  EXPECT_EQ(lines, "");
}

TEST_F(Lifetime, ALoadWaitsForTheMemoryThatIsOnItsWayOut) {
  put("old", 6000);
  put("new", 6000);
  start();
  auto in_use = must(store->share(derive_guid("old"), "table"));
  const AssetRef next = acquire("new");
  frame();
  frame();
  EXPECT_FALSE(next.ready());
  in_use.reset();
  frame();
  EXPECT_TRUE(next.ready());
  EXPECT_EQ(store->ledger().peak(), 6000);
}

TEST_F(Lifetime, ABudgetTooSmallIsOneFaultWithTheLargestHoldersFirstAndAllStillLoads) {
  put("small", 1024);
  put("large", 8192);
  put("middle", 4096);
  start(3);
  const std::array held = {acquire("small"), acquire("large"), acquire("middle")};
  for (int count = 0; count < 4; ++count) {
    frame();
  }
  EXPECT_EQ(resident().size(), 3U);
  EXPECT_EQ(log.faults(), 1U);
  EXPECT_TRUE(contains(lines, "the memory budget is " + describe_size(10'000)));
  EXPECT_LT(lines.find("holder of large: large"), lines.find("holder of middle"));
  EXPECT_LT(lines.find("holder of middle"), lines.find("holder of small"));
  EXPECT_TRUE(contains(lines, "holder of small"));
}

/// Random requests over a random graph, beside a model that knows only what each one reaches.
class StoreModel : TestStore {
 public:
  explicit StoreModel(std::uint64_t seed) : random_{seed} {
    limits = {.memory_budget = 30'000, .bytes_per_frame = 1500};
    for (std::uint64_t index = 0; index < asset_count; ++index) {
      change(std::to_string(index));
    }
    start(1 + seed % 4);
  }

  void step() {
    const std::uint64_t choice = random_.below(20);
    const auto place = static_cast<std::ptrdiff_t>(random_.below(requests_.size() + 1));
    const auto some = requests_.begin() + place;
    if (choice < 5 || some == requests_.end()) {
      const std::string path = any_path();
      requests_.emplace_back(path, acquire(path, random_.between(0, 9)));
    } else if (choice < 12) {
      requests_.erase(some);
    } else if (choice < 14) {
      some->held.set_priority(random_.between(0, 9));
    } else if (choice == 14) {
      some->held.wait();
      ASSERT_TRUE(some->held.ready());
    } else if (choice == 15) {
      const std::string path = any_path();
      ASSERT_EQ(must(store->share(derive_guid(path), ""))->file, must(read_file(file_of(path))));
    } else if (choice == 16 && random_.below(4) == 0) {
      change(any_path());
      store->set_catalog(save());
    } else {
      store->end_frame();
    }
    for (Request& request : requests_) {
      const bool ready = request.held.ready();
      const double before = std::exchange(request.progress, request.held.progress());
      ASSERT_LE(before, request.progress);
      ASSERT_TRUE(!ready || request.progress == 1);
    }
  }

  void settle_and_compare() {
    for (int frames = 0; store->busy(); ++frames) {
      ASSERT_LT(frames, 100);
      frame();
    }
    frame();
    std::set<std::string> expected;
    for (const Request& request : requests_) {
      ASSERT_TRUE(request.held.ready());
      for (const AssetRecord* const record :
           store->catalog().needed_by(derive_guid(request.path))) {
        expected.insert(record->path);
      }
    }
    std::set<std::string> held;
    std::int64_t bytes = 0;
    std::int64_t cached = 0;
    for (const ResidentAsset& asset : store->report().assets) {
      bytes += static_cast<std::int64_t>(records.at(asset.path).facts.size);
      if (asset.holders.empty()) {
        cached += asset.bytes.total();
      } else {
        held.insert(asset.path);
      }
    }
    ASSERT_EQ(held, expected);
    ASSERT_EQ(store->ledger().total(), bytes);
    ASSERT_LE(cached, limits.memory_budget / 20);
    ASSERT_EQ(lines, "");
  }

 private:
  static constexpr std::uint64_t asset_count = 40;

  struct Request {
    std::string path;
    AssetRef held;
    double progress = 0;
  };

  std::string any_path() { return std::to_string(random_.below(asset_count)); }
  void change(const std::string& path) {
    Paths needs(random_.below(3));
    std::ranges::generate(needs, [&] { return any_path(); });
    const std::size_t size = 100 + random_.below(500);
    put(path, size, needs, random_.next());
  }

  Random random_;
  std::vector<Request> requests_;
};

TEST(RandomRequests, LeaveInMemoryWhatTheyReachAndACacheWithinItsShare) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    StoreModel model(seed);
    for (int step = 1; step <= 600; ++step) {
      ASSERT_NO_FATAL_FAILURE(model.step());
      if (step % 50 == 0) {
        ASSERT_NO_FATAL_FAILURE(model.settle_and_compare());
      }
    }
  }
}

}  // namespace
}  // namespace helio::testing
