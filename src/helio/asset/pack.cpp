#include "helio/asset/pack.hpp"

#include <algorithm>

#include <zstd.h>

#include "helio/asset/asset_store.hpp"
#include "helio/core/hash.hpp"

namespace helio {
namespace {

struct PackHeader {
  std::array<char, 12> format{"helio.pack"};
  std::uint32_t version = 1;
  std::uint64_t base = 0;
  std::uint64_t index_size = 0;
  std::uint64_t checksum = 0;
};
static_assert(sizeof(PackHeader) == 40);

/// About eight million assets.
constexpr std::uint64_t largest_index = std::uint64_t{256} << 20;
/// No block of zstd is shorter than four bytes.
constexpr std::uint64_t best_ratio = ZSTD_BLOCKSIZE_MAX / 4;

std::span<std::byte> bytes_of(PackHeader& header) {
  return std::as_writable_bytes(std::span(&header, 1));
}

std::uint64_t front_checksum(PackHeader header, ByteSpan index) {
  return hash_bytes(index, hash_bytes(bytes_of(header).first(offsetof(PackHeader, checksum))));
}

/// The calling thread's, since making one takes longer than a small asset does.
ZSTD_DCtx* decompressor() {
  using Owned = std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>;
  thread_local const Owned context = [] {
    Owned made(ZSTD_createDCtx(), ZSTD_freeDCtx);
    HELIO_ASSERT(made != nullptr, "memory has run out");
    // The output is then its window, in place of a second copy.
    ZSTD_DCtx_setParameter(made.get(), ZSTD_d_stableOutBuffer, 1);
    return made;
  }();
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);
  return context.get();
}

}  // namespace

Bytes encode_pack_front(std::uint64_t base, std::span<const PackEntry> entries) {
  ByteWriter index;
  index.write_count(entries.size());
  for (const PackEntry& entry : entries) {
    index.write_text(entry.path);
    index.write(entry.checksum);
    index.write(entry.size);
    index.write(entry.stored_size);
  }
  PackHeader header{.base = base, .index_size = index.bytes().size()};
  header.checksum = front_checksum(header, index.bytes());
  Bytes front(std::from_range, bytes_of(header));
  front.append_range(index.bytes());
  return front;
}

bool is_pack(const Path& path) {
  PackHeader header{.format = {}};
  const Result<InputFile> file = InputFile::open(path);
  return (path.extension() == ".pack" && !is_folder(path)) ||
         (file && file->read_at(0, bytes_of(header)) && header.format == PackHeader().format);
}

Result<Pack> Pack::open(const Path& path) {
  Pack pack(HELIO_TRY(InputFile::open(path)));
  HELIO_TRY(pack.read_index());
  return pack;
}

Status Pack::read_index() {
  PackHeader header{.format = {}};
  const std::size_t header_size = HELIO_TRY(file_.read_at(0, bytes_of(header)));
  if (header.format != PackHeader().format) {
    return fail_at(file_.path().string(), {}, "this is not a pack; `helio pack` makes one");
  }
  if (header.version > PackHeader().version) {
    return fail_at(file_.path().string(), {},
                   "this is version {} of helio.pack, and this helio reads up to version {}",
                   header.version, PackHeader().version);
  }
  if (header.index_size > largest_index) {
    return broken("has a damaged index");
  }
  std::uint64_t offset = sizeof(header) + header.index_size;
  if (header_size < sizeof(header) || offset > file_.size()) {
    return broken("is cut short within its index");
  }
  Bytes index(header.index_size);
  HELIO_TRY(read_stored(sizeof(header), index));
  if (front_checksum(header, index) != header.checksum) {
    return broken("has a damaged index");
  }

  constexpr std::size_t shortest_entry = 17;
  ByteReader in(index);
  base_ = header.base;
  entries_.resize(in.read_count(shortest_entry));
  by_path_.reserve(entries_.size());
  for (PackEntry& entry : entries_) {
    entry = {std::string(in.read_text()), in.read<std::uint64_t>(), in.read<std::uint32_t>(),
             in.read<std::uint32_t>(), offset};
    offset += entry.stored_size;
    if (entry.stored_size > entry.size ||
        entry.size > std::min(max_file_size, entry.stored_size * best_ratio) ||
        !by_path_.emplace(entry.path, &entry).second) {
      in.reject();
    }
  }
  if (!in.finished() || entries_.empty() || entries_.front().path != catalog_path) {
    return broken("has a damaged index");
  }
  return {};
}

const PackEntry* Pack::find(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() ? found->second : nullptr;
}

Result<Bytes> Pack::read(const PackEntry& entry) const {
  if (entry.offset + entry.stored_size > file_.size()) {
    return broken("is cut short");
  }
  Bytes bytes(entry.size);
  HELIO_TRY(entry.stored_size < entry.size ? decompress(entry, bytes)
                                           : read_stored(entry.offset, bytes));
  if (hash_bytes(bytes) != entry.checksum) {
    return broken("is damaged");
  }
  return bytes;
}

Status Pack::read_stored(std::uint64_t offset, std::span<std::byte> into) const {
  return HELIO_TRY(file_.read_at(offset, into)) == into.size() ? Status() : broken("is cut short");
}

Status Pack::decompress(const PackEntry& entry, std::span<std::byte> into) const {
  ZSTD_DCtx* const context = decompressor();
  ZSTD_outBuffer out{into.data(), into.size(), 0};
  std::array<std::byte, std::size_t{64} << 10> buffer;
  std::size_t wanted = 1;  // Zero once the frame has ended.
  for (std::uint64_t done = 0; done < entry.stored_size; done += buffer.size()) {
    const auto piece = std::span(buffer).first(std::min(buffer.size(), entry.stored_size - done));
    HELIO_TRY(read_stored(entry.offset + done, piece));
    ZSTD_inBuffer in{piece.data(), piece.size(), 0};
    wanted = ZSTD_decompressStream(context, &out, &in);
    if (ZSTD_isError(wanted) != 0 || in.pos != in.size) {
      return broken("is damaged");
    }
  }
  return wanted == 0 && out.pos == out.size ? Status() : broken("is damaged");
}

Failure Pack::broken(std::string_view how) const {
  return fail_at(file_.path().string(), {}, "the pack {}; copy or make it again", how);
}

}  // namespace helio
