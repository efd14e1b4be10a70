// Tells what happens to the files in and below a folder, by inotify. As for `list_files`, names
// that start with a dot do not count, and links to folders are not followed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "helio/platform/files.hpp"
#include "helio/platform/process.hpp"

namespace helio {

struct FileEvent {
  enum class Kind : std::uint8_t {
    Made,     ///< Or found in a new folder. Its writer may not be done: see `is_being_written`.
    MovedIn,  ///< It may have replaced another.
    Written,
    Closed,   ///< By a writer.
    Removed,  ///< Deleted, or moved away.
    FolderRemoved,
    Missed,  ///< Events came too fast to keep, so anything may have happened.
  };

  Kind kind = Kind::Written;
  std::string path;  ///< From the watched folder, with `/`.
  bool own = false;  ///< This process did it, with `write_file`.
};

class Watcher {
 public:
  /// Of what is directly in `folder`, only the files and folders in `names` are watched.
  static Result<Watcher> create(const Path& folder, std::vector<std::string> names);

  /// Waits until something has happened, `timeout` has passed or `wake` was called. It fails if a
  /// new folder cannot be watched.
  Result<std::vector<FileEvent>> wait(std::optional<Duration> timeout);
  /// Ends this wait and every later one at once. Any thread may call it.
  void wake() const;

 private:
  Watcher() = default;

  Status watch(const std::string& folder, std::vector<FileEvent>& events);
  void unwatch(const std::string& folder);
  Status read_events(ByteSpan bytes, std::vector<FileEvent>& events);
  /// The path of `name` in `folder`, if that is watched.
  [[nodiscard]] std::optional<std::string> path_of(const std::string& folder,
                                                   std::string_view name) const;

  Path root_;
  std::vector<std::string> names_;
  FileDescriptor inotify_;
  FileDescriptor waker_;
  std::map<int, std::string> folders_;  ///< By watch.
  std::uint32_t own_rename_ = 0;        ///< The cookie of the last.
};

/// Whether any process has the file open for writing. None where Linux does not tell: to anyone
/// but the file's owner, and on some file systems.
std::optional<bool> is_being_written(const Path& file);

}  // namespace helio
