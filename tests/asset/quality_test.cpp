// Levels of quality under a memory budget, with a drawn form that is nothing but its charge.
#include "helio/core/random.hpp"
#include "tests/asset/test_store.hpp"

namespace helio::testing {
namespace {

using Levels = std::vector<int>;

struct Quality : ::testing::Test, TestStore {
  static constexpr std::int64_t best_bytes = 16384;
  static constexpr int lowest = 4;

  /// Textures, whose levels each take a quarter of the one before.
  void begin(std::size_t count, std::int64_t budget) {
    for (std::size_t index = 0; index < count; ++index) {
      const std::string path = std::to_string(index);
      put(path, best_bytes, {}, 0, asset_type::texture);
      for (int level = 0; level <= lowest; ++level) {
        records[path].facts.level_bytes.push_back(best_bytes >> 2 * level);
      }
    }
    limits.memory_budget = budget;
    start(3);
    store->set_maker(Form::Drawn, [](const MakeRequest& request) -> Result<std::shared_ptr<Made>> {
      const MemoryUse bytes{.gpu = best_bytes >> 2 * request.level};
      const Charge staging(request.ledger, Account::InTransit, bytes);
      auto made = std::make_shared<Made>();
      made->charge = {request.ledger, Account::Assets, bytes};
      return made;
    });
    held.resize(count);
  }

  void hold(std::size_t index, float distance) {
    const std::string path = std::to_string(index);
    if (!held[index]) {
      held[index] = acquire(path, distance);
    }
    store->set_distance(derive_guid(path), distance);
  }

  /// They stand in a row, 10 m apart.
  void see_from(float eye, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
      hold(index, std::abs(10 * static_cast<float>(index) - eye));
    }
  }

  /// As a GPU does, it keeps what it has drawn for two more frames.
  void run(int frames) {
    for (; frames > 0; --frames) {
      std::ranges::rotate(drawn, drawn.begin() + 1);
      drawn.back().clear();
      for (std::size_t index = 0; index < held.size(); ++index) {
        if (held[index]) {
          drawn.back().push_back(form_of(index));
        }
      }
      frame();
    }
  }

  [[nodiscard]] std::shared_ptr<const Made> form_of(std::size_t index) const {
    return store->find(derive_guid(std::to_string(index)), Form::Drawn).made;
  }

  /// Of those that are held; -1 for one that has not arrived.
  [[nodiscard]] Levels levels() const {
    Levels found;
    for (std::size_t index = 0; index < held.size(); ++index) {
      if (held[index]) {
        const std::shared_ptr<const Made> made = form_of(index);
        found.push_back(made ? made->level : -1);
      }
    }
    return found;
  }

  void TearDown() override {
    EXPECT_LE(store->ledger().peak(), limits.memory_budget);
    EXPECT_EQ(lines, "");
  }

  std::vector<AssetRef> held;
  std::array<std::vector<std::shared_ptr<const Made>>, 3> drawn;
};

TEST_F(Quality, WithRoomAllIsAtItsBestHoweverFar) {
  begin(3, 8 * best_bytes);
  hold(0, 0);
  hold(1, 1e5F);
  hold(2, std::numeric_limits<float>::infinity());
  run(2);
  EXPECT_EQ(levels(), Levels(3, 0));
}

TEST_F(Quality, WhatDoesNotFitIsReadOnceAtTheLevelForItsDistance) {
  begin(60, 20 * best_bytes);
  see_from(0, 60);
  run(10);
  const Levels first = levels();
  EXPECT_TRUE(std::ranges::is_sorted(first));
  EXPECT_EQ(first.front(), 0);
  EXPECT_GE(first.back(), 2);
  EXPECT_EQ(gate.reads().size(), 60U);
  EXPECT_GT(store->ledger().total(), limits.memory_budget / 2);
}

TEST_F(Quality, FarThingsGoDownFirstAndComeBackWhenRoomReturns) {
  begin(40, 20 * best_bytes);
  see_from(0, 12);
  run(5);
  ASSERT_EQ(levels(), Levels(12, 0));

  for (std::size_t index = 12; index < 22; ++index) {
    hold(index, 1);
  }
  run(20);
  const Levels crowded = levels();
  EXPECT_TRUE(std::ranges::is_sorted(std::span(crowded).first(12)));
  EXPECT_EQ(crowded[1], 0);
  EXPECT_GT(crowded[11], 0);
  EXPECT_EQ(Levels(crowded.begin() + 12, crowded.end()), Levels(10, 0));

  held.resize(12);
  run(40);
  EXPECT_EQ(levels(), Levels(12, 0));
}

TEST_F(Quality, WhatOnlyAPrefabHoldsGivesWayToWhatIsDrawn) {
  put("prefab", 160, {"1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"});
  begin(12, 10 * best_bytes);
  const AssetRef prefab = acquire("prefab");
  hold(0, 60);
  run(400);
  EXPECT_EQ(form_of(0)->level, 0);
  EXPECT_GT(form_of(1)->level, 0);
}

TEST_F(Quality, TheBestLevelsFollowTheEye) {
  begin(60, 20 * best_bytes);
  for (int eye = 0; eye < 600; eye += 2) {
    see_from(static_cast<float>(eye), 60);
    run(1);
  }
  run(10);
  EXPECT_EQ(levels().back(), 0);
  EXPECT_GE(levels().front(), 2);
}

TEST_F(Quality, NothingChangesForAnEyeThatIsStillOrGoesToAndFro) {
  begin(60, 20 * best_bytes);
  for (const int stride : {0, 5, 30}) {
    const auto pace = [&](int frames) {
      for (int at = 0; at < frames; ++at) {
        see_from(300 + static_cast<float>(stride * std::abs(at % 100 - 50)) / 50, 60);
        run(1);
      }
    };
    pace(300);
    const std::size_t reads = gate.reads().size();
    pace(400);
    EXPECT_EQ(gate.reads().size(), reads) << stride << " m";
    EXPECT_GT(std::ranges::max(levels()), 0);
  }
}

TEST_F(Quality, ACrowdThatKeepsComingBackSoonStopsMovingTheRest) {
  begin(30, 20 * best_bytes);
  see_from(0, 14);
  const auto come_and_go = [&](int times) {
    for (; times > 0; --times) {
      for (std::size_t index = 20; index < 28; ++index) {
        hold(index, 1);
      }
      run(70);
      std::ranges::generate(std::span(held).subspan(20), [] { return AssetRef(); });
      run(70);
    }
    return std::ranges::count(gate.reads(), "13");
  };
  const auto reads = come_and_go(4);
  EXPECT_GT(reads, 1);
  EXPECT_EQ(come_and_go(4), reads);
}

TEST_F(Quality, AnAssetThatIsMostOfTheBudgetTakesALevelThatItCanBeLoadedAt) {
  begin(1, 2 * best_bytes);
  hold(0, 0);
  run(70);
  EXPECT_EQ(levels(), Levels{1});
  EXPECT_FALSE(store->busy());
}

TEST_F(Quality, WhateverComesAndGoesAllArrivesWithinTheBudget) {
  begin(100, 12 * best_bytes);
  Random random{5};
  for (int round = 0; round < 150; ++round) {
    for (std::uint64_t left = random.below(40); left > 0; --left) {
      if (const std::size_t index = random.below(held.size()); random.below(2) == 0) {
        held[index] = {};
      } else {
        hold(index, random.between(0, 300));
      }
    }
    run(1 + static_cast<int>(random.below(6)));
  }
  run(20);
  EXPECT_GE(std::ranges::min(levels()), 0);
  EXPECT_GT(store->ledger().peak(), limits.memory_budget * 3 / 4);
}

}  // namespace
}  // namespace helio::testing
