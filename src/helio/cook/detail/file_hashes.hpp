// The files that a cook found when it began, and their content hashes, which are remembered between
// cooks so that a file which has not changed costs one `stat`. Only these files can be read, so the
// wrong case is wrong on every system, and nothing outside the project is reached.
//
// Paths are relative to the project. Any thread may call, but for `save` and `load`.
#pragma once

#include <mutex>
#include <unordered_map>

#include "helio/platform/survey.hpp"

namespace helio::cooking {

struct HashedFile {
  Bytes bytes;
  std::uint64_t hash = 0;
};

/// One file's share of a sum that changes when any file comes, goes or changes.
std::uint64_t digest_of(std::string_view path, const FileState& state);

/// What a cook saw of the files.
struct FilesSeen {
  std::uint64_t digest = 0;  ///< The sum of `digest_of`, with the cook's own writes.
  /// The hashes of those that were too fresh for their stamps to be relied on.
  std::vector<std::pair<std::string, std::uint64_t>> fresh;
};

class FileHashes {
 public:
  FileHashes(Path root, std::vector<SurveyedFile> files);

  // Errors name `path` as it is given.
  Result<HashedFile> read(const std::string& path);
  Status write(const std::string& path, ByteSpan bytes, Durability durability);
  Status remove(const std::string& path);
  /// Zero if the file cannot be read.
  std::uint64_t hash_of(const std::string& path);

  /// Sorted.
  std::vector<std::string> paths_under(std::string_view prefix);
  /// None if a file was seen to change during the cook.
  std::optional<FilesSeen> seen();

  void save(ByteWriter& out) const;
  void load(ByteReader& in);

 private:
  enum class Trust : std::uint8_t {
    Unread,
    Fresh,    ///< It may have changed since it was read, and kept its stamp.
    Written,  ///< By this cook.
    Settled,
  };
  struct Known {
    FileState state;
    std::uint64_t hash = 0;
    Trust trust = Trust::Unread;

    [[nodiscard]] bool lasts(Duration now) const;
  };

  std::optional<Known> find(const std::string& path);

  Path root_;
  std::mutex mutex_;
  std::unordered_map<std::string, Known> known_;
  bool disturbed_ = false;
};

}  // namespace helio::cooking
