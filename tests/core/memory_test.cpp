// Arenas, pools and interned names.
#include "helio/core/arena.hpp"
#include "helio/core/names.hpp"
#include "helio/core/random.hpp"
#include "helio/platform/heap.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

/// Takes blocks of random sizes, fills each with its own number, and checks that none was overrun.
void fill_and_check(std::pmr::memory_resource& memory, std::size_t largest, int most_aligned) {
  Random random{1};
  std::array<std::span<std::uint8_t>, 200> blocks;
  for (std::size_t number = 0; number < blocks.size(); ++number) {
    const std::size_t size = 1 + random.below(1 + (largest >> random.below(12)));
    const std::size_t alignment = std::size_t{1} << random.below(most_aligned + 1);
    blocks[number] = {static_cast<std::uint8_t*>(memory.allocate(size, alignment)), size};
    ASSERT_EQ(std::bit_cast<std::uintptr_t>(blocks[number].data()) % alignment, 0U);
    std::ranges::fill(blocks[number], number);
  }
  for (std::size_t number = 0; number < blocks.size(); ++number) {
    ASSERT_EQ(std::ranges::count(blocks[number], number), std::ssize(blocks[number]));
    memory.deallocate(blocks[number].data(), blocks[number].size(), 1);
  }
}

TEST(Arena, GrowsToWhatWasWantedAndThenLeavesTheHeapAlone) {
  Arena arena(64);
  fill_and_check(arena, 5000, 8);
  arena.reset();
  const std::uint64_t before = thread_allocations();
  for (int round = 0; round < 3; ++round) {
    fill_and_check(arena, 5000, 8);
    arena.reset();
  }
  EXPECT_EQ(thread_allocations(), before);
}

TEST(Arena, ThreadsGetBlocksOfTheirOwn) {
  Arena arena(100'000);  // About half of what they take.
  const auto work = [&] { fill_and_check(arena, 2000, 4); };
  const std::array threads = {std::jthread(work), std::jthread(work), std::jthread(work)};
}

TEST(BlockPool, ReusesBlocksOfEverySize) {
  BlockPool pool;
  fill_and_check(pool, BlockPool::largest_pooled - 1, 4);
  const std::uint64_t before = thread_allocations();
  fill_and_check(pool, BlockPool::largest_pooled - 1, 4);
  EXPECT_EQ(thread_allocations(), before);
  fill_and_check(pool, 4 * BlockPool::largest_pooled, 4);
}

TEST(Names, AgreeWithACountedMapAlsoAcrossARestore) {
  NameTable names;
  std::vector<std::pair<Name, std::string>> held;
  Random random{2};
  for (int round = 0; round < 6000; ++round) {
    // It grows and shrinks by turns.
    if (held.empty() || random.below(10) < (round / 1000 % 2 == 0 ? 8U : 2U)) {
      const std::string characters = text("name {}", random.below(700));
      held.emplace_back(names.intern(characters), characters);
    } else {
      std::swap(held[random.below(held.size())], held.back());
      names.release(held.back().first);
      held.pop_back();
    }
    if (round % 100 != 0) {
      continue;
    }
    std::set<std::string> distinct;
    for (const auto& [name, characters] : held) {
      ASSERT_EQ(names[name], characters);
      ASSERT_EQ(names.find(characters), name);
      distinct.insert(characters);
    }
    ASSERT_EQ(names.size(), distinct.size());
    ASSERT_EQ(names.find("name 7").has_value(), distinct.contains("name 7"));

    ByteWriter out;
    names.save(out);
    ByteReader in(out.bytes());
    NameTable restored;
    restored.restore(in);
    ASSERT_TRUE(in.finished());
    const Name next = names.intern("next");
    ASSERT_EQ(restored.intern("next"), next);
    ASSERT_EQ(restored.find("name 7"), names.find("name 7"));
    names.release(next);
  }
}

TEST(Hashes, AWriterThatHashesAsItGoesGivesTheHashOfAllItsBytes) {
  Hasher hasher;
  ByteWriter passing(hasher);
  ByteWriter keeping;
  for (ByteWriter* const out : {&passing, &keeping}) {
    for (std::size_t size = 1; size < 50'000; size += size / 3 + 1) {
      out->write_text(std::string(size, 'x'));
      out->write_array<float>(std::array{1.0F, 2.0F});
    }
  }
  EXPECT_EQ(passing.finish_hash(), hash_bytes(keeping.bytes()));
}

}  // namespace
}  // namespace helio::testing
