// A player's own JSON file, such as their settings. Nothing about it may stop the game or be lost:
// one that is damaged is set aside, and one from a later version is left as it is.
#pragma once

#include <functional>

#include "helio/core/log.hpp"
#include "helio/core/value.hpp"
#include "helio/platform/files.hpp"

namespace helio {

/// Where a game keeps its player's files, by the XDG specification. It is not made here. Empty if
/// the player has no home.
Path user_folder(std::string_view game);

class UserFile {
 public:
  /// With an empty `folder` nothing is read or kept. `format` must be a literal.
  UserFile(const Path& folder, std::string_view name, std::string_view format, std::int64_t version)
      : path_(folder.empty() ? Path() : folder / name), format_(format), version_(version) {}

  /// If there is a file, gives `take` its members but for the format and version. What goes wrong,
  /// there or before, is a warning.
  void read(Log& log, const std::function<Status(const Value&)>& take);
  /// Replaces the file whole or not at all. A failure is a warning.
  void write(Log& log, Value::Object members) const;

 private:
  Status set_aside(Path& new_name) const;

  Path path_;
  std::string_view format_;
  std::int64_t version_;
};

}  // namespace helio
