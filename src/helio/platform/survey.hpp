// Lists a tree of files together with what tells whether each has changed, at about the cost of one
// `stat` a file.
#pragma once

#include "helio/platform/files.hpp"
#include "helio/platform/process.hpp"

namespace helio {

struct FileState {
  /// A hash of its size, its dates and which file it is on the disk.
  std::uint64_t stamp = 0;
  Duration changed{};  ///< Since 1970. Cannot be set back.
  /// It is a link that leads out of the survey's root.
  bool outside = false;
};

struct SurveyedFile {
  std::string path;  ///< From the root, with `/`.
  FileState state;
};

struct Survey {
  std::vector<SurveyedFile> files;   ///< In no order.
  std::vector<SurveyedFile> drafts;  ///< Of `write_file`, which is running or was killed.
};

/// The files in and below `root/folder`, which need not exist. Names that start with a dot are left
/// out, and links to folders below `folder` are not followed.
Result<Survey> survey_files(const Path& root, std::string_view folder);

/// Nothing unless `path` is a regular file or a link to one.
std::optional<FileState> state_of(const Path& path);

/// Whether `path`, with its links followed, is `root` or below it.
bool leads_inside(const Path& path, const Path& root);

}  // namespace helio
