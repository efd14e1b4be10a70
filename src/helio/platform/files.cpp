#include "helio/platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "helio/platform/large_files.hpp"

namespace helio {
namespace {

namespace fs = std::filesystem;

Failure cannot(std::string_view verb, const Path& path,
               std::error_code reason = {errno, std::generic_category()}) {
  return fail_at(path.string(), {}, "cannot {}: {}", verb, reason.message());
}

Status write_all(const FileDescriptor& file, std::uint64_t offset, ByteSpan bytes,
                 const Path& path) {
  while (!bytes.empty()) {
    const ssize_t written =
        pwrite(file.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno != EINTR) {
      return cannot("write", path);
    }
    const auto progress = static_cast<std::size_t>(std::max<ssize_t>(written, 0));
    bytes = bytes.subspan(progress);
    offset += progress;
  }
  return {};
}

/// `shown` is the path that errors name.
Result<FileDescriptor> open_to_write(const Path& path, int flags, const Path& shown) {
  if (path.has_parent_path()) {
    HELIO_TRY(make_folder(path.parent_path()));
  }
  FileDescriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666));
  if (file.number() < 0) {
    return cannot("write", shown);
  }
  return file;
}

}  // namespace

FileDescriptor::~FileDescriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

Result<InputFile> InputFile::open(const Path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (file.number() < 0 || fstat(file.number(), &status) != 0) {
    return cannot("read", path);
  }
  if (!S_ISREG(status.st_mode)) {
    return fail_at(path.string(), {}, "cannot read: it is {}",
                   S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
  }
  return InputFile(path, std::move(file), static_cast<std::uint64_t>(status.st_size));
}

Result<std::size_t> InputFile::read_at(std::uint64_t offset, std::span<std::byte> into) const {
  std::size_t filled = 0;
  for (ssize_t got = 1; got != 0 && filled < into.size();) {
    got = pread(file_.number(), &into[filled], into.size() - filled,
                static_cast<off_t>(offset + filled));
    if (got < 0 && errno != EINTR) {
      return cannot("read", path_);
    }
    filled += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
  }
  return filled;
}

Result<Bytes> read_file(const Path& path) {
  const InputFile file = HELIO_TRY(InputFile::open(path));
  if (file.size() > max_file_size) {
    return fail_at(path.string(), {}, "cannot read: it is over the limit of 2 GiB");
  }
  Bytes bytes(file.size());
  bytes.resize(HELIO_TRY(file.read_at(0, bytes)));
  return bytes;
}

Result<FileDraft> FileDraft::create(const Path& path) {
  // Renaming over a device such as /dev/null would destroy it, and over a link would cut it.
  std::error_code reason;
  const fs::file_status existing = fs::status(path, reason);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    return fail_at(path.string(), {}, "cannot write: it is not a regular file");
  }
  FileDraft next;
  next.path_ = path;
  next.target_ = fs::exists(existing) ? fs::canonical(path, reason) : path;
  next.draft_ = next.target_.parent_path() / text(".helio-{}-{}.part", getpid(), pthread_self());
  next.file_ = HELIO_TRY(open_to_write(next.draft_, O_TRUNC, path));
  if (fs::exists(existing)) {
    fs::permissions(next.draft_, existing.permissions(), reason);  // Not every disk has them.
  }
  return next;
}

FileDraft::~FileDraft() {
  if (file_.number() >= 0) {
    unlink(draft_.c_str());
  }
}

Status FileDraft::write_at(std::uint64_t offset, ByteSpan bytes) {
  return write_all(file_, offset, bytes, path_);
}

Status FileDraft::commit(Durability durability) {
  if ((durability == Durability::Durable && fsync(file_.number()) != 0) ||
      std::rename(draft_.c_str(), target_.c_str()) != 0) {
    return cannot("write", path_);
  }
  file_ = FileDescriptor();
  return {};
}

Status write_file(const Path& path, ByteSpan bytes, Durability durability) {
  FileDraft draft = HELIO_TRY(FileDraft::create(path));
  HELIO_TRY(draft.write_at(0, bytes));
  return draft.commit(durability);
}

std::optional<FileStamp> stamp_of(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  return FileStamp{static_cast<std::uint64_t>(status.st_size),
                   status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

bool is_folder(const Path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

Result<std::vector<std::string>> list_files(const Path& folder) {
  std::vector<std::string> files;
  std::error_code reason;
  for (fs::recursive_directory_iterator entry(folder, reason); !reason && entry != fs::end(entry);
       entry.increment(reason)) {
    std::error_code dangling_link;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(dangling_link)) {
      files.push_back(entry->path().lexically_relative(folder).generic_string());
    }
  }
  if (reason) {
    return cannot("list the folder", folder, reason);
  }
  std::ranges::sort(files);
  return files;
}

Status make_folder(const Path& path) {
  std::error_code reason;
  fs::create_directories(path, reason);
  return reason ? cannot("make the folder", path, reason) : Status();
}

Status remove_path(const Path& path) {
  std::error_code reason;
  fs::remove_all(path, reason);
  return reason ? cannot("remove", path, reason) : Status();
}

Result<OutputFile> OutputFile::create(const Path& path) {
  FileDescriptor file = HELIO_TRY(open_to_write(path, O_TRUNC, path));
  return OutputFile(path, std::move(file));
}

Status OutputFile::append(ByteSpan bytes) {
  HELIO_TRY(write_at(size_, bytes));
  size_ += bytes.size();
  return {};
}

Status OutputFile::write_at(std::uint64_t offset, ByteSpan bytes) {
  return write_all(file_, offset, bytes, path_);
}

Result<FileDescriptor> lock_file(const Path& path) {
  FileDescriptor file = HELIO_TRY(open_to_write(path, 0, path));
  while (flock(file.number(), LOCK_EX) != 0) {
    if (errno != EINTR) {
      return cannot("lock", path);
    }
  }
  return file;
}

Result<TemporaryFolder> TemporaryFolder::create() {
  std::error_code reason;
  std::string pattern = fs::temp_directory_path(reason) / "helio-XXXXXX";
  if (reason) {
    return cannot("find the temporary folder", "TMPDIR", reason);
  }
  if (mkdtemp(pattern.data()) == nullptr) {
    return cannot("make the folder", pattern);
  }
  return TemporaryFolder(pattern);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) {
    fs::remove_all(path_, ignored);
  }
}

}  // namespace helio
