#include "helio/asset/pack_writer.hpp"

#include <unordered_set>

#include <zstd.h>

#include "helio/core/hash.hpp"

namespace helio {
namespace {

constexpr int compression_level = 9;
constexpr std::uint64_t batch_bytes = std::uint64_t{32} << 20;

/// What the pack holds for `file`, whose checksum and sizes go to `entry`.
Bytes stored_form(Bytes file, PackEntry& entry) {
  entry.checksum = hash_bytes(file);
  entry.size = static_cast<std::uint32_t>(file.size());
  Bytes compressed(ZSTD_compressBound(file.size()));
  const std::size_t size = ZSTD_compress(compressed.data(), compressed.size(), file.data(),
                                         file.size(), compression_level);
  HELIO_ASSERT(ZSTD_isError(size) == 0, ZSTD_getErrorName(size));
  if (size < file.size()) {
    compressed.resize(size);
    file = std::move(compressed);
  }
  entry.stored_size = static_cast<std::uint32_t>(file.size());
  return file;
}

/// One asset for each content that `base` lacks, in order of path.
std::vector<const AssetRecord*> assets_to_pack(const Catalog& catalog, const Catalog& base) {
  std::unordered_set<std::uint64_t> there = {0};  // Zero is what has never cooked.
  for (const AssetRecord* const record : base.all()) {
    there.insert(record->content);
  }
  std::vector<const AssetRecord*> assets;
  for (const AssetRecord* const record : catalog.all()) {
    if (there.insert(record->content).second) {
      assets.push_back(record);
    }
  }
  return assets;
}

std::size_t batch_length(std::span<const AssetRecord* const> assets) {
  std::size_t length = 1;
  std::uint64_t bytes = assets[0]->facts.size;
  for (; length < assets.size() && bytes + assets[length]->facts.size <= batch_bytes; ++length) {
    bytes += assets[length]->facts.size;
  }
  return length;
}

}  // namespace

Status write_pack(const Mounts& source, const Path& out, JobPool& jobs,
                  const PackOptions& options) {
  const bool patch = options.base != nullptr;
  const std::uint64_t base = patch ? HELIO_TRY(options.base->version()) : 0;
  const Catalog catalog = HELIO_TRY(source.read_catalog());
  Catalog base_catalog;
  if (patch) {
    base_catalog = HELIO_TRY(options.base->read_catalog());
  }
  const std::vector<const AssetRecord*> assets = assets_to_pack(catalog, base_catalog);
  std::vector<PackEntry> entries = {{std::string(catalog_path)}};
  for (const AssetRecord* const record : assets) {
    entries.push_back({to_hex(record->content)});
  }

  FileDraft draft = HELIO_TRY(FileDraft::create(out));
  std::uint64_t end = encode_pack_front(base, entries).size();
  const auto append = [&](ByteSpan bytes) {
    return draft.write_at(std::exchange(end, end + bytes.size()), bytes);
  };
  HELIO_TRY(append(stored_form(catalog.encode(), entries[0])));
  for (std::size_t first = 0; first < assets.size();) {
    std::vector<Result<Bytes>> batch(batch_length(std::span(assets).subspan(first)));
    jobs.parallel_for(batch.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
      batch[index] = source.read_asset(*assets[first + index]).transform([&](Bytes file) {
        return stored_form(std::move(file), entries[1 + first + index]);
      });
    });
    for (Result<Bytes>& stored : batch) {
      HELIO_TRY(append(HELIO_TRY(std::move(stored))));
    }
    first += batch.size();
    if (options.progress) {
      options.progress(first, assets.size());
    }
  }
  HELIO_TRY(draft.write_at(0, encode_pack_front(base, entries)));
  return draft.commit();
}

}  // namespace helio
