#include "helio/platform/watcher.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

namespace helio {
namespace {

/// `inotify_event`, without the name that follows it.
struct EventHead {
  std::int32_t watch;
  std::uint32_t mask;
  std::uint32_t cookie;
  std::uint32_t name_size;
};
static_assert(sizeof(EventHead) == sizeof(inotify_event));

Failure cannot_watch(const Path& folder) {
  const std::string reason = errno == ENOSPC || errno == EMFILE
                                 ? "the system's limit is reached; raise those in fs.inotify"
                                 : std::generic_category().message(errno);
  return fail_at(folder.string(), {}, "cannot watch the folder: {}", reason);
}

}  // namespace

Result<Watcher> Watcher::create(const Path& folder, std::vector<std::string> names) {
  Watcher watcher;
  watcher.root_ = folder;
  watcher.names_ = std::move(names);
  watcher.waker_ = FileDescriptor(eventfd(0, EFD_CLOEXEC));
  watcher.inotify_ = FileDescriptor(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  if (watcher.inotify_.number() < 0 || watcher.waker_.number() < 0) {
    return cannot_watch(folder);
  }
  std::vector<FileEvent> present;
  HELIO_TRY(watcher.watch({}, present));
  return watcher;
}

std::optional<std::string> Watcher::path_of(const std::string& folder,
                                            std::string_view name) const {
  if (name.empty() || name.starts_with('.') ||
      (folder.empty() && !std::ranges::contains(names_, name))) {
    return std::nullopt;
  }
  return folder.empty() ? std::string(name) : text("{}/{}", folder, name);
}

// The watch comes before the listing, so a file that is made meanwhile is seen by one or the other.
Status Watcher::watch(const std::string& folder, std::vector<FileEvent>& events) {
  constexpr std::uint32_t wanted =
      IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_DELETE | IN_MOVE | IN_ONLYDIR | IN_EXCL_UNLINK;
  const Path place = root_ / folder;
  const int number = inotify_add_watch(inotify_.number(), place.c_str(), wanted);
  if (number < 0) {
    return errno == ENOENT || errno == ENOTDIR ? Status() : cannot_watch(place);
  }
  folders_[number] = folder;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(place, gone); !gone && entry != end(entry);
       entry.increment(gone)) {
    const std::optional<std::string> path = path_of(folder, entry->path().filename().string());
    std::error_code ignored;
    if (path && entry->is_directory(ignored) && (folder.empty() || !entry->is_symlink(ignored))) {
      HELIO_TRY(watch(*path, events));
    } else if (path) {
      events.push_back({FileEvent::Kind::Made, *path});
    }
  }
  return {};
}

void Watcher::unwatch(const std::string& folder) {
  std::erase_if(folders_, [&](const auto& watched) {
    const bool inside = watched.second == folder || watched.second.starts_with(folder + '/');
    if (inside) {
      inotify_rm_watch(inotify_.number(), watched.first);
    }
    return inside;
  });
}

Status Watcher::read_events(ByteSpan bytes, std::vector<FileEvent>& events) {
  using enum FileEvent::Kind;
  for (ByteReader in(bytes); in.ok() && in.remaining() > 0;) {
    const auto event = in.read<EventHead>();
    std::string_view name = as_text(in.take(event.name_size));
    name = name.substr(0, name.find('\0'));
    if ((event.mask & IN_Q_OVERFLOW) != 0) {
      events.push_back({Missed});
      HELIO_TRY(watch({}, events));
    }
    if ((event.mask & IN_MOVED_FROM) != 0 && name.starts_with(text(".helio-{}-", getpid()))) {
      own_rename_ = event.cookie;
    }
    const auto folder = folders_.find(event.watch);
    const auto path = folder != folders_.end() ? path_of(folder->second, name) : std::nullopt;
    if (!path) {
      continue;
    }
    const bool of_folder = (event.mask & IN_ISDIR) != 0;
    if ((event.mask & (IN_DELETE | IN_MOVED_FROM)) != 0) {
      events.push_back({of_folder ? FolderRemoved : Removed, *path});
      if (of_folder) {
        unwatch(*path);
      }
    } else if (of_folder) {
      HELIO_TRY(watch(*path, events));
    } else if ((event.mask & IN_MOVED_TO) != 0) {
      events.push_back({MovedIn, *path, event.cookie == own_rename_});
    } else if ((event.mask & IN_CREATE) != 0) {
      events.push_back({Made, *path});
    } else {
      events.push_back({(event.mask & IN_CLOSE_WRITE) != 0 ? Closed : Written, *path});
    }
  }
  return {};
}

Result<std::vector<FileEvent>> Watcher::wait(std::optional<Duration> timeout) {
  std::array<pollfd, 2> sources = {{{inotify_.number(), POLLIN}, {waker_.number(), POLLIN}}};
  const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(
      std::max(timeout.value_or(Duration(0)), Duration(0)));
  poll(sources.data(), sources.size(), timeout ? static_cast<int>(milliseconds.count()) : -1);
  std::vector<FileEvent> events;
  std::array<std::byte, 16 * 1024> buffer{};
  for (ssize_t size = 0; (size = read(inotify_.number(), buffer.data(), buffer.size())) > 0;) {
    HELIO_TRY(read_events(std::span(buffer).first(size), events));
  }
  return events;
}

void Watcher::wake() const {
  eventfd_write(waker_.number(), 1);
}

// A lease for reading is refused while the file has a writer. One that is granted ends as the file
// closes here; a writer that comes before then waits, and we get a signal that does nothing.
std::optional<bool> is_being_written(const Path& file) {
  if (!stamp_of(file)) {
    return false;
  }
  const FileDescriptor reader(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (fcntl(reader.number(), F_SETSIG, SIGURG) == 0 &&
      fcntl(reader.number(), F_SETLEASE, F_RDLCK) == 0) {
    return false;
  }
  return errno == EAGAIN ? std::optional(true) : std::nullopt;
}

}  // namespace helio
