#include "helio/platform/heap.hpp"

#include <new>

#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

TEST(Heap, ABlockIsChargedToItsOwnerUntilAnyThreadFreesIt) {
  const Owner owner = Owner::named("heap.blocks");
  const HeapUse before = heap_use(owner);
  std::vector<std::unique_ptr<char[]>> blocks(300);
  std::int64_t asked = 0;
  for (std::size_t size = 0; size < blocks.size(); ++size) {
    const OwnerScope scope(owner);
    blocks[size] = std::make_unique<char[]>(size);
    std::fill_n(blocks[size].get(), size, '\x7f');
    asked += static_cast<std::int64_t>(size);
  }
  const HeapUse during = heap_use(owner);
  EXPECT_EQ(during.allocations - before.allocations, blocks.size());
  EXPECT_GE(during.live_bytes - before.live_bytes, asked);
  EXPECT_LE(during.live_bytes - before.live_bytes, asked + 48 * std::ssize(blocks));
  std::thread([&] { blocks.clear(); }).join();
  EXPECT_EQ(heap_use(owner).live_bytes, before.live_bytes);
}

TEST(Heap, EveryFormOfNewIsCountedAndAligned) {
  const Owner owner = Owner::named("heap.forms");
  const HeapUse before = heap_use(owner);
  const std::uint64_t thread_before = thread_allocations();
  constexpr std::align_val_t page{4096};
  std::uintptr_t addresses = 0;
  const auto aligned = [&](void* block) {
    addresses |= reinterpret_cast<std::uintptr_t>(block);
    return block;
  };
  {
    const OwnerScope scope(owner);
    operator delete(operator new(5), 5);
    operator delete[](operator new[](5));
    operator delete(operator new(5, std::nothrow), std::nothrow);
    operator delete[](operator new[](5, std::nothrow), std::nothrow);
    operator delete(aligned(operator new(5, page)), 5, page);
    operator delete[](aligned(operator new[](5, page)), page);
    operator delete(aligned(operator new(5, page, std::nothrow)), page, std::nothrow);
    operator delete[](aligned(operator new[](5, page, std::nothrow)), page, std::nothrow);
  }
  EXPECT_EQ(thread_allocations() - thread_before, 8U);
  EXPECT_EQ(heap_use(owner).allocations - before.allocations, 8U);
  EXPECT_EQ(heap_use(owner).live_bytes, before.live_bytes);
  EXPECT_EQ(addresses % 4096, 0U);
}

TEST(Heap, AReallocatedBlockKeepsItsBytesAndItsOwner) {
  const Owner owner = Owner::named("heap.moved");
  void* block = nullptr;
  {
    const OwnerScope scope(owner);
    block = heap_reallocate(nullptr, 6);
  }
  std::memcpy(block, "helio", 6);
  block = heap_reallocate(block, 1 << 20);
  EXPECT_STREQ(static_cast<char*>(block), "helio");
  EXPECT_GE(heap_use(owner).live_bytes, 1 << 20);
  EXPECT_EQ(heap_reallocate(block, SIZE_MAX), nullptr);
  heap_free(block);
  EXPECT_EQ(heap_use(owner).live_bytes, 0);
}

TEST(Heap, ASizeThatLeavesNoRoomForTheTagIsRefused) {
  const volatile std::size_t all = SIZE_MAX;
  EXPECT_EQ(heap_allocate(all), nullptr);
  EXPECT_THROW(operator delete(operator new(all)), std::bad_alloc);
}

TEST(Heap, ScopesNest) {
  const OwnerScope outer(Owner::named("heap.outer"));
  {
    const OwnerScope inner(Owner::named("heap.inner"));
    EXPECT_EQ(heap_use(current_owner()).owner, "heap.inner");
  }
  EXPECT_EQ(current_owner(), Owner::named("heap.outer"));
}

// In a process of its own, as the table never empties.
TEST(HeapDeathTest, NamesBeyondTheTableAreChargedToOther) {
  const auto fill_table = [] {
    for (std::size_t index = 0; index < Owner::max_count; ++index) {
      Owner::named(text("owner {}", index));
    }
    std::_Exit(heap_use(Owner::named("late")).owner == "other" ? 0 : 1);
  };
  EXPECT_EXIT(fill_table(), ::testing::ExitedWithCode(0), "");
}

#ifdef __SANITIZE_ADDRESS__
TEST(HeapDeathTest, TheTagHidesNoOverrunFromAddressSanitizer) {
  for (const std::size_t size : {8, 13}) {
    const auto block = std::make_unique<char[]>(size);
    EXPECT_DEATH(static_cast<volatile char*>(block.get())[size] = 1, "AddressSanitizer");
  }
}
#endif

}  // namespace
}  // namespace helio::testing
