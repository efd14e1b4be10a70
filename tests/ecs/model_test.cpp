// The world beside a map of optionals, through random changes of every kind.
#include "helio/core/random.hpp"
#include "tests/ecs/components.hpp"

namespace helio::testing {
namespace {

struct Row {
  std::optional<std::int64_t> count;
  std::optional<std::string> label;
  bool frozen = false;

  bool operator==(const Row&) const = default;
};

class Twins {
 public:
  explicit Twins(std::uint64_t seed) : random_{seed} {
    world.on_add<Label>([this](Entity entity) { letters_ += length_of(entity) + 1; });
    world.on_remove<Label>([this](Entity entity) { letters_ -= length_of(entity) + 1; });
  }

  void change() {
    const auto number = static_cast<std::int64_t>(random_.below(1000));
    const std::uint64_t choice = model_.empty() ? 0 : random_.below(100);
    if (choice < 20) {
      made(world.create(Count{number}), {number});
    } else if (choice < 25) {
      made(world.create(Label{label_for(number)}, Frozen()), {{}, label_for(number), true});
    } else if (choice < 28) {
      create_in_bulk(random_.below(300));
    } else if (choice < 90) {
      change_one(std::next(model_.begin(), number % std::ssize(model_))->first, number);
    } else if (choice < 96) {
      change_in_bulk(number);
    } else if (choice < 99) {
      change_by_commands(number);
    } else {
      ASSERT_TRUE(restore(world, saved(world)));
    }
  }

  void check() {
    std::map<Entity, Row> seen;
    everything_.each([&](Entity entity, const Count* count, const Label* label, const Frozen* ice) {
      EXPECT_EQ(world.get<Count>(entity), count);
      EXPECT_EQ(world.get<Label>(entity), label);
      seen[entity] = {count ? std::optional(count->value) : std::nullopt,
                      label ? std::optional(label->value) : std::nullopt, ice != nullptr};
    });
    ASSERT_TRUE(seen == model_);
    ASSERT_EQ(world.size(), model_.size());
    std::int64_t letters = 0;
    std::size_t thawed = 0;
    for (const auto& [entity, row] : model_) {
      letters += row.label ? std::ssize(*row.label) + 1 : 0;
      thawed += is_thawed_counter(row) ? 1 : 0;
    }
    ASSERT_EQ(letters_, letters);
    ASSERT_EQ(thawed_.count(), thawed);
    for (const Entity entity : issued_) {
      ASSERT_EQ(world.alive(entity), model_.contains(entity));
      ASSERT_TRUE(model_.contains(entity) || !world.has<Count>(entity));
    }
    // A reader that looks only at changes keeps a true copy.
    changed_.each([&](Entity entity, const Count& count) { mirror_[entity] = count.value; });
    for (const auto& [entity, row] : model_) {
      ASSERT_TRUE(!row.count || mirror_.at(entity) == *row.count);
    }
    changed_.each([](const Count&) { ADD_FAILURE() << "a change was seen twice"; });
  }

  World world{all_types()};

 private:
  /// Both within a string's own bytes, and on the heap.
  static std::string label_for(std::int64_t number) { return std::string(number % 40, 'x'); }
  static bool is_thawed_counter(const Row& row) { return row.count && !row.frozen; }
  std::int64_t length_of(Entity entity) { return std::ssize(world.get<Label>(entity)->value); }

  void made(Entity entity, Row row) {
    EXPECT_TRUE(issued_.insert(entity).second) << "a handle was given out twice";
    model_[entity] = std::move(row);
  }

  void create_in_bulk(std::size_t count) {
    std::vector<Entity> foreseen(count);
    world.foresee(foreseen);
    const auto entities = world.create_many<Count>(count, [](std::size_t index, Count& value) {
      value.value = static_cast<std::int64_t>(index);
    });
    EXPECT_TRUE(std::ranges::equal(entities, foreseen));
    for (std::size_t index = 0; index < count; ++index) {
      made(entities[index], {index});
    }
  }

  void change_one(Entity entity, std::int64_t number) {
    Row& row = model_[entity];
    switch (random_.below(7)) {
      case 0:
        world.destroy(entity);
        model_.erase(entity);
        break;
      case 1:
        world.remove<Count>(entity);
        row.count.reset();
        break;
      case 2:
        world.remove<Label>(entity);
        row.label.reset();
        break;
      case 3:
        row.count = world.add(entity, Count{number}).value;
        break;
      case 4:
        row.label = world.add(entity, Label{row.label.value_or(label_for(number))}).value;
        break;
      case 5:
        world.add<Frozen>(entity);
        row.frozen = true;
        break;
      default:
        if (row.count) {
          row.count = world.edit<Count>(entity)->value = number;
        }
    }
  }

  void change_in_bulk(std::int64_t number) {
    const auto each_thawed = [&](auto change_row) {
      for (auto& [entity, row] : model_) {
        if (is_thawed_counter(row)) {
          change_row(row);
        }
      }
    };
    switch (random_.below(6)) {
      case 0:
        thawed_.destroy();
        std::erase_if(model_, [](const auto& entry) { return is_thawed_counter(entry.second); });
        break;
      case 1:
        Query<With<Count>, Without<Frozen>, Without<Label>>(world).add(Label{label_for(number)});
        each_thawed([&](Row& row) { row.label = row.label.value_or(label_for(number)); });
        break;
      case 2:
        thawed_.remove<Label>();
        each_thawed([](Row& row) { row.label.reset(); });
        break;
      case 3:
        everything_.add(Count{number});
        std::ranges::for_each(std::views::values(model_), [&](Row& row) { row.count = number; });
        break;
      case 4:
        everything_.remove<Frozen>();
        std::ranges::for_each(std::views::values(model_), [](Row& row) { row.frozen = false; });
        break;
      default:
        thawed_.each(jobs_, [](Count& count) { ++count.value; }, 50);
        each_thawed([](Row& row) { ++*row.count; });
    }
  }

  void change_by_commands(std::int64_t number) {
    const auto record = [number](Commands& commands, Entity entity, Count& count) {
      if ((count.value + number) % 3 == 0) {
        commands.destroy(entity);
      }
      commands.add<Frozen>(entity);
    };
    thawed_.each(jobs_, commands_, record, 50);
    commands_.apply(world);
    std::erase_if(model_, [&](const auto& entry) {
      return is_thawed_counter(entry.second) && (*entry.second.count + number) % 3 == 0;
    });
    for (Row& row : std::views::values(model_)) {
      row.frozen = row.frozen || row.count;
    }
  }

  Random random_;
  JobPool jobs_{2};
  Commands commands_;
  Query<const Count*, const Label*, const Frozen*> everything_{world};
  Query<Count, Without<Frozen>> thawed_{world};
  Query<const Count, Changed<Count>> changed_{world};

  std::map<Entity, Row> model_;
  std::set<Entity> issued_;
  std::map<Entity, std::int64_t> mirror_;
  std::int64_t letters_ = 0;  ///< As the hooks have counted.
};

TEST(WorldModel, AgreesWithAMapThroughRandomChanges) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Twins twins(seed);
    for (int round = 0; round < 500; ++round) {
      twins.change();
      if (round % 13 == 0) {
        ASSERT_NO_FATAL_FAILURE(twins.check()) << "seed " << seed << ", round " << round;
      }
    }
  }
}

TEST(WorldModel, ARestoredWorldHasTheSameFuture) {
  Twins steady(6);
  Twins restored(6);
  for (int round = 0; round < 1000; ++round) {
    steady.change();
    restored.change();
    if (round % 50 == 0) {
      ASSERT_TRUE(restore(restored.world, saved(steady.world)));
    }
    ASSERT_EQ(saved(restored.world), saved(steady.world)) << round;
  }
}

TEST(WorldModel, DamagedStateIsRefusedOrGivesAWorldThatWorks) {
  Twins source(7);
  for (int round = 0; round < 30; ++round) {
    source.change();
  }
  const Bytes good = saved(source.world);
  Random random{8};
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    Bytes bytes = good;
    bytes[random.below(bytes.size())] ^= std::byte{1} << random.below(8);
    World world(all_types());
    refused += restore(world, bytes) ? 0 : 1;
    world.create(Count());
    Query<> all(world);
    ASSERT_EQ(all.count(), world.size());
    all.destroy();
    ASSERT_EQ(world.size(), 0U);
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace helio::testing
