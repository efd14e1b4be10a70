// A document and its file: saving, changes that others make on disk, and what a crash would lose.
// A file that does not end in `.scene` is all header, as a material or a sidecar is.
#pragma once

#include "helio/document/recovery.hpp"

namespace helio::editing {

/// Whether a scene can be at this path of a project.
Status check_scene_path(const std::string& path);

class OpenFile {
 public:
  /// `path` is within `project`, and is what errors name.
  static Result<std::unique_ptr<OpenFile>> open(const Path& project, const std::string& path,
                                                const CanonicalForm& form);
  OpenFile(Path project, std::string path, const Table& table, const CanonicalForm& form);

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_scene() const { return path_.ends_with(".scene"); }
  /// After the file has been moved.
  void moved_to(std::string path);

  /// Replaces the file whole or not at all. It refuses to while `disputed`, or if it is read-only.
  Status save();

  /// Costs a `stat` if nothing has happened. A document with no unsaved work takes the file's new
  /// content, as a step that can be undone; any other becomes `disputed`.
  void look_at_disk();
  /// Whether the file has a version that the document has not taken. One of the next three ends it.
  [[nodiscard]] bool disputed() const { return arrival_.has_value(); }
  /// Why that version cannot be read, if so. Only `keep_mine` then goes on.
  [[nodiscard]] const Error* unreadable() const;
  /// Gives how many conflicts that leaves in the document.
  std::size_t merge_with_disk();
  void take_disk();
  /// The next save overwrites the file.
  void keep_mine();

  /// Writes the unsaved work beside the cooked data, if it has changed. O(unsaved nodes).
  Status keep_recovery();
  /// Whether an editor ended with work on this file unsaved. That is left alone until one of the
  /// next two is called.
  [[nodiscard]] bool recoverable() const { return recoverable_; }
  /// As one step. If the file has changed since, the two are merged.
  Status recover();
  void drop_recovery();

 private:
  struct Version {
    Result<Table> table;
    std::uint64_t hash = 0;  ///< Of its bytes. Zero if there is no file.
  };

  void take(std::string_view label, const Table& content);

  Path project_;
  std::string path_;
  Document document_;
  std::optional<FileStamp> stamp_;  ///< When the file was last looked at.
  std::uint64_t hash_ = 0;          ///< Of the version that the document knows.
  std::optional<Version> arrival_;
  std::optional<Recovery> recovery_;
  bool recoverable_ = false;
  std::optional<std::uint64_t> kept_revision_;  ///< What `recovery_` has, if it is up to date.
};

}  // namespace helio::editing
