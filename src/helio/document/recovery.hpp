// Unsaved work, kept beside the cooked data in case the editor crashes. Each editor has a folder of
// its own for each file, so that two on one project leave each other's alone.
#pragma once

#include "helio/document/document.hpp"
#include "helio/platform/files.hpp"

namespace helio::editing {

class Recovery {
 public:
  /// The file's nodes as they were when the work was kept. Those that it did not touch are today's.
  struct Versions {
    Table saved;
    Table edited;
  };

  static Result<Recovery> create(const Path& project);
  /// Takes over the work on this file of an editor that has ended.
  static std::optional<Recovery> adopt(const Path& project, const std::string& path);
  /// The files that have such work. One that has been moved with its sidecar is followed.
  static std::vector<std::string> list_abandoned(const Path& project);

  /// O(unsaved nodes).
  [[nodiscard]] Status write(const std::string& path, const Document& document) const;
  [[nodiscard]] Result<Versions> read(const Table& now) const;
  [[nodiscard]] Status remove() const { return remove_path(folder_); }
  [[nodiscard]] Path file() const { return folder_ / "work.json"; }

 private:
  Recovery(Path project, Path folder, FileDescriptor claim)
      : project_(std::move(project)), folder_(std::move(folder)), claim_(std::move(claim)) {}

  /// None if its editor is still there, or its work cannot be read.
  static std::optional<Recovery> take_over(const Path& project, const Path& folder);
  [[nodiscard]] Result<Value> load() const;

  Path project_;
  Path folder_;
  FileDescriptor claim_;
};

}  // namespace helio::editing
