// One file that holds a version of a game's cooked data, or a patch from one version to another.
// docs/packs.md has the layout.
#pragma once

#include <unordered_map>

#include "helio/platform/large_files.hpp"

namespace helio {

struct PackEntry {
  std::string path;
  std::uint64_t checksum = 0;  ///< `hash_bytes` of the file.
  std::uint32_t size = 0;
  std::uint32_t stored_size = 0;  ///< Less than `size` if and only if it is compressed.
  std::uint64_t offset = 0;       ///< It follows from the sizes of those before.
};

/// All of a pack that comes before its first entry. Its length depends only on the paths.
Bytes encode_pack_front(std::uint64_t base, std::span<const PackEntry> entries);

/// Whether it is named or starts as a pack does.
bool is_pack(const Path& path);

/// Any thread may read.
class Pack {
 public:
  /// Reads and checks only the index, so damage further on fails only the entries that it touches.
  static Result<Pack> open(const Path& path);
  Pack(Pack&&) = default;

  [[nodiscard]] const InputFile& file() const { return file_; }
  /// The hash of its catalog, which names every asset's content in turn.
  [[nodiscard]] std::uint64_t version() const { return entries_.front().checksum; }
  /// The version that it is a patch for, or zero.
  [[nodiscard]] std::uint64_t base() const { return base_; }
  /// As they lie in the file, with the catalog first.
  [[nodiscard]] std::span<const PackEntry> entries() const { return entries_; }
  /// Null if there is none. O(1).
  [[nodiscard]] const PackEntry* find(std::string_view path) const;

  /// Checked against its checksum. It takes no memory that grows with the entry, but the result.
  [[nodiscard]] Result<Bytes> read(const PackEntry& entry) const;

 private:
  explicit Pack(InputFile file) : file_(std::move(file)) {}

  Status read_index();
  [[nodiscard]] Status read_stored(std::uint64_t offset, std::span<std::byte> into) const;
  [[nodiscard]] Status decompress(const PackEntry& entry, std::span<std::byte> into) const;
  [[nodiscard]] Failure broken(std::string_view how) const;

  InputFile file_;
  std::uint64_t base_ = 0;
  std::vector<PackEntry> entries_;
  std::unordered_map<std::string_view, const PackEntry*> by_path_;
};

}  // namespace helio
