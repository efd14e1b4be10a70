#include "helio/cook/detail/file_hashes.hpp"

#include <algorithm>

#include "helio/core/hash.hpp"

namespace helio::cooking {
namespace {

/// A file system's clock moves in steps, so a file that was written just now may be written again
/// under the same stamp. One that keeps whole seconds may step by two.
bool has_settled(const FileState& state, Duration now) {
  using namespace std::chrono_literals;
  return now - state.changed > (state.changed % 1s == 0s ? 2100ms : 30ms);
}

template <class T>
Result<T> naming(const std::string& path, Result<T> result) {
  return result ? std::move(result) : fail_at(path, {}, "{}", result.error().message);
}

}  // namespace

std::uint64_t digest_of(std::string_view path, const FileState& state) {
  return hash_text(path, state.stamp + (state.outside ? 1 : 0));
}

bool FileHashes::Known::lasts(Duration now) const {
  return trust == Trust::Settled || (trust == Trust::Written && has_settled(state, now));
}

FileHashes::FileHashes(Path root, std::vector<SurveyedFile> files) : root_(std::move(root)) {
  known_.reserve(files.size());
  for (SurveyedFile& file : files) {
    known_.try_emplace(std::move(file.path), file.state);
  }
}

std::optional<FileHashes::Known> FileHashes::find(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto found = known_.find(path);
  return found != known_.end() ? std::optional(found->second) : std::nullopt;
}

Result<HashedFile> FileHashes::read(const std::string& path) {
  const std::optional<Known> known = find(path);
  if (!known) {
    return fail_at(path, {}, "there is no such file");
  }
  if (known->state.outside) {
    return fail_at(path, {}, "this is a link that leads out of the project; copy the file in");
  }
  const bool settled = has_settled(known->state, calendar_time());
  Bytes bytes = HELIO_TRY(naming(path, read_file(root_ / path)));
  const std::uint64_t hash = hash_bytes(bytes);
  const std::scoped_lock lock(mutex_);
  Known& entry = known_[path];
  disturbed_ = disturbed_ || (entry.trust != Trust::Unread && entry.hash != hash);
  entry.hash = hash;
  if (settled || entry.trust == Trust::Unread) {
    entry.trust = settled ? Trust::Settled : Trust::Fresh;
  }
  return HashedFile{std::move(bytes), hash};
}

Status FileHashes::write(const std::string& path, ByteSpan bytes, Durability durability) {
  HELIO_TRY(naming(path, write_file(root_ / path, bytes, durability)));
  const Known written{state_of(root_ / path).value_or(FileState()), hash_bytes(bytes),
                      Trust::Written};
  const std::scoped_lock lock(mutex_);
  known_[path] = written;
  return {};
}

Status FileHashes::remove(const std::string& path) {
  HELIO_TRY(naming(path, remove_path(root_ / path)));
  const std::scoped_lock lock(mutex_);
  known_.erase(path);
  return {};
}

std::uint64_t FileHashes::hash_of(const std::string& path) {
  const std::optional<Known> known = find(path);
  if (!known || known->trust != Trust::Unread) {
    return known ? known->hash : 0;
  }
  const Result<HashedFile> file = read(path);
  return file ? file->hash : 0;
}

std::vector<std::string> FileHashes::paths_under(std::string_view prefix) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> paths;
  for (const auto& [path, file] : known_) {
    if (path.starts_with(prefix)) {
      paths.push_back(path);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::optional<FilesSeen> FileHashes::seen() {
  const Duration now = calendar_time();
  const std::scoped_lock lock(mutex_);
  FilesSeen files;
  for (const auto& [path, file] : known_) {
    files.digest += digest_of(path, file.state);
    if (file.trust != Trust::Unread && !file.lasts(now)) {
      files.fresh.emplace_back(path, file.hash);
    }
  }
  return disturbed_ ? std::nullopt : std::optional(std::move(files));
}

/// Each hash is filed under the digest of its path and stamp, so a file that changed finds none.
void FileHashes::save(ByteWriter& out) const {
  const Duration now = calendar_time();
  std::vector<std::array<std::uint64_t, 2>> hashes;
  for (const auto& [path, file] : known_) {
    if (file.lasts(now)) {
      hashes.push_back({digest_of(path, file.state), file.hash});
    }
  }
  std::ranges::sort(hashes);
  out.write_array<std::array<std::uint64_t, 2>>(hashes);
}

void FileHashes::load(ByteReader& in) {
  const auto hashes = in.read_array<std::array<std::uint64_t, 2>>();
  for (auto& [path, file] : known_) {
    const std::uint64_t digest = digest_of(path, file.state);
    const auto found = std::ranges::lower_bound(hashes, std::array{digest, std::uint64_t{0}});
    if (found != hashes.end() && found->front() == digest) {
      file.hash = found->back();
      file.trust = Trust::Settled;
    }
  }
}

}  // namespace helio::cooking
