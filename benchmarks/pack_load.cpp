// 10,000 small assets from a pack, until all are resident, beside a loop that only reads and
// decompresses the same entries into buffers that it keeps. The loop has its index at hand, and
// neither checks nor counts anything. The pack is in the page cache.
#include <thread>

#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include "benchmarks/race.hpp"
#include "helio/asset/pack_writer.hpp"
#include "helio/core/hash.hpp"
#include "helio/core/random.hpp"

namespace helio::bench {
namespace {

constexpr std::size_t packed_count = 10'000;

/// In turn like a mesh, with vertices on a grid and then indices, and like a table's rows.
Bytes small_asset(std::size_t index, std::size_t size) {
  constexpr std::array words = {"sword", "shard", "lantern", "rope", "common", "rare", "cave"};
  Random random{index};
  ByteWriter out;
  Vec3 position(0);
  for (std::uint16_t row = 0; out.bytes().size() < size; ++row) {
    if (index % 2 == 1) {
      out.write_text(text("{},{}_{},{},{:.2f}", row, words[random.below(words.size())],
                          random.below(100), words[random.below(words.size())], random.fraction()));
    } else if (out.bytes().size() < size * 3 / 4) {
      position[static_cast<int>(random.below(3))] += std::round(random.between(-64, 64)) / 64;
      out.write(position);
      out.write(static_cast<std::uint32_t>(random.below(1 << 12)));
    } else {
      out.write(static_cast<std::uint16_t>(row / 3 + random.below(4)));
    }
  }
  return wrap_cooked({asset_type::table, out.bytes().first(size)});
}

/// Gives the GUIDs, in the pack's order.
std::vector<Guid> make_pack(const Path& file, std::size_t least, std::size_t most) {
  Mounts files;
  Catalog catalog;
  std::vector<Guid> guids;
  Random random;
  for (std::size_t index = 0; index < packed_count; ++index) {
    Bytes cooked = small_asset(index, least + random.below(most - least));
    const std::string path = text("assets/small/{:05}", index);
    AssetRecord record{guids.emplace_back(derive_guid(path)), path, std::string(asset_type::table),
                       hash_bytes(cooked)};
    record.facts.size = cooked.size();
    files.add(to_hex(record.content), std::move(cooked));
    must(catalog.add(std::move(record)));
  }
  files.add(std::string(catalog_path), catalog.encode());
  JobPool jobs(processor_count());
  must(write_pack(files, file, jobs));
  return guids;
}

using Buffers = std::vector<std::unique_ptr<std::byte[]>>;

void read_plainly(int file, std::span<const PackEntry> entries, std::atomic<std::size_t>& next,
                  Buffers& buffers) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  Bytes stored(std::size_t{64} << 10);
  for (std::size_t index = next++; index < entries.size(); index = next++) {
    const PackEntry& entry = entries[index];
    buffers[index] = std::make_unique_for_overwrite<std::byte[]>(entry.size);
    const ssize_t got =
        pread(file, stored.data(), entry.stored_size, static_cast<off_t>(entry.offset));
    if (ZSTD_decompressDCtx(context.get(), buffers[index].get(), entry.size, stored.data(), got) !=
        entry.size) {
      give_up({entry.path, {}, "it cannot be decompressed"});
    }
  }
}

void race_loads(const Path& file, std::span<const Guid> guids, unsigned threads, double target) {
  const Pack pack = must(Pack::open(file));
  const std::span<const PackEntry> entries = pack.entries().subspan(1);
  const FileDescriptor descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  Buffers buffers;
  std::optional<AssetStore> store;
  std::vector<AssetRef> held;
  const auto plain = [&] {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> readers(threads);
    for (std::jthread& reader : readers) {
      reader = std::jthread([&] { read_plainly(descriptor.number(), entries, next, buffers); });
    }
  };
  const auto mount = [&] {
    must(store.emplace(LoaderOptions{.concurrency = threads}).mount(file));
  };
  const auto load = [&] {
    for (const Guid guid : guids) {
      held.push_back(store->acquire({guid}, "the benchmark"));
    }
    while (store->busy()) {
      store->end_frame();
      store->wait_for_reads();
    }
  };
  // Both sides start from the same heap.
  const auto clear = [&] {
    held.clear();
    store.reset();
    buffers = Buffers(entries.size());
  };
  const auto clear_and_mount = [&] {
    clear();
    mount();
  };
  const auto mount_and_load = [&] {
    mount();
    load();
  };
  const std::array<Runner, 3> runners = {{{"zstd", plain, clear_and_mount},
                                          {"helio", load, clear_and_mount},
                                          {"helio", mount_and_load, clear}}};
  const std::vector<double> times = race(runners, entries.size(), 30);

  clear_and_mount();
  plain();
  load();
  for (std::size_t index = 0; index < guids.size(); ++index) {
    const auto made =
        std::static_pointer_cast<const CookedBytes>(store->find(guids[index], Form::Cooked).made);
    if (!made ||
        !std::ranges::equal(made->file, ByteSpan(buffers[index].get(), entries[index].size))) {
      give_up({entries[index].path, {}, "helio has not loaded the same bytes"});
    }
  }
  print_row(text("Load from a pack, {} thread{}, an asset", threads, threads == 1 ? "" : "s"),
            times[1], "pread and zstd", times[0], target);
  print_row("The same, with the index and the catalog read", times[2], "pread and zstd", times[0],
            0);
}

}  // namespace

void pack_load() {
  const TemporaryFolder folder = must(TemporaryFolder::create());
  const Path file = folder.path() / "small.pack";
  for (const auto& [least, most, target] : {std::tuple(1024, 8192, 1 / 1.5), {256, 1024, 0.0}}) {
    const std::vector<Guid> guids = make_pack(file, least, most);
    print_note(text("10,000 assets of {} to {}, each with its own request, in a pack of {}",
                    describe_size(least), describe_size(most),
                    describe_size(must(InputFile::open(file)).size())));
    race_loads(file, guids, 1, target);
    race_loads(file, guids, std::min(processor_count(), LoaderOptions().concurrency), target);
  }
}

}  // namespace helio::bench
