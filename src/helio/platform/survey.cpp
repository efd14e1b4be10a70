#include "helio/platform/survey.hpp"

#include <array>
#include <cerrno>
#include <memory>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "helio/core/hash.hpp"

namespace helio {
namespace {

/// Two files that were written in one step of the clock differ by their inodes, which tells them
/// apart when their folders swap names.
FileState state_from(const struct stat& status) {
  const Duration changed =
      std::chrono::seconds(status.st_ctim.tv_sec) + Duration(status.st_ctim.tv_nsec);
  const std::array<std::int64_t, 5> facts = {status.st_size, changed.count(), status.st_mtim.tv_sec,
                                             status.st_mtim.tv_nsec,
                                             static_cast<std::int64_t>(status.st_ino)};
  return {hash_bytes(std::as_bytes(std::span(facts))), changed};
}

class Surveyor {
 public:
  explicit Surveyor(const Path& root) : root_(root) {}

  Result<Survey> run(std::string_view folder) && {
    waiting_.emplace_back(folder);
    while (!waiting_.empty()) {
      const std::string next = std::move(waiting_.back());
      waiting_.pop_back();
      HELIO_TRY(list(next));
    }
    return std::move(survey_);
  }

 private:
  Status list(const std::string& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir((root_ / folder).c_str()), closedir);
    if (stream == nullptr) {
      // One that went since its parent was listed is as if it had gone before.
      return errno == ENOENT || errno == ENOTDIR ? Status()
                                                 : fail_at(folder, {}, "cannot list the folder: {}",
                                                           std::generic_category().message(errno));
    }
    const std::string prefix = folder + "/";
    // NOLINTNEXTLINE(concurrency-mt-unsafe): each stream has a buffer of its own.
    while (const dirent* const entry = readdir(stream.get())) {
      const std::string_view name = entry->d_name;
      const bool draft = name.starts_with(".helio-") && name.ends_with(".part");
      if (draft || !name.starts_with('.')) {
        add(dirfd(stream.get()), entry->d_name, prefix, draft ? survey_.drafts : survey_.files);
      }
    }
    return {};
  }

  void add(int folder, const char* name, const std::string& prefix,
           std::vector<SurveyedFile>& files) {
    struct stat status{};
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
      return;
    }
    std::string path = prefix + name;
    if (S_ISREG(status.st_mode)) {
      files.emplace_back(std::move(path), state_from(status));
    } else if (S_ISDIR(status.st_mode)) {
      waiting_.push_back(std::move(path));
    } else if (std::optional<FileState> target = state_of(root_ / path)) {
      target->outside = !leads_inside(root_ / path, root_);
      files.emplace_back(std::move(path), *target);
    }
  }

  const Path& root_;
  std::vector<std::string> waiting_;
  Survey survey_;
};

}  // namespace

Result<Survey> survey_files(const Path& root, std::string_view folder) {
  return Surveyor(root).run(folder);
}

std::optional<FileState> state_of(const Path& path) {
  struct stat status{};
  const bool regular = stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
  return regular ? std::optional(state_from(status)) : std::nullopt;
}

bool leads_inside(const Path& path, const Path& root) {
  std::error_code ignored;
  const Path way = std::filesystem::relative(path, root, ignored);
  return !way.empty() && *way.begin() != "..";
}

}  // namespace helio
