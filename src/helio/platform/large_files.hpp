// Files that are read or written in pieces. Errors name the path and give the system's reason.
#pragma once

#include "helio/platform/files.hpp"

namespace helio {

/// An open regular file, which any number of threads may read at once.
class InputFile {
 public:
  static Result<InputFile> open(const Path& path);

  /// Gives how many bytes it filled, which is all of them unless the file ends first.
  [[nodiscard]] Result<std::size_t> read_at(std::uint64_t offset, std::span<std::byte> into) const;

  [[nodiscard]] const Path& path() const { return path_; }
  /// When it was opened.
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  InputFile(Path path, FileDescriptor file, std::uint64_t size)
      : path_(std::move(path)), file_(std::move(file)), size_(size) {}

  Path path_;
  FileDescriptor file_;
  std::uint64_t size_;
};

/// The next version of a file, which takes its place whole at `commit` or not at all. A thread may
/// have one at a time.
class FileDraft {
 public:
  /// Makes the file's folder if need be.
  static Result<FileDraft> create(const Path& path);
  FileDraft(FileDraft&& other) noexcept = default;
  ~FileDraft();

  Status write_at(std::uint64_t offset, ByteSpan bytes);
  Status commit(Durability durability = Durability::Durable);

 private:
  FileDraft() = default;

  Path path_;    ///< As errors name it.
  Path target_;  ///< With links followed.
  Path draft_;
  FileDescriptor file_;  ///< Open until it is committed.
};

}  // namespace helio
