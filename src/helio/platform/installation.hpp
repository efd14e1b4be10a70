// The files that come with helio's libraries. They are found from where those are, so that a build,
// an unpacked archive and a game that links either all find theirs.
#pragma once

#include "helio/platform/files.hpp"

namespace helio {

/// `path` is within the folder that has `lib` and `share`. Nothing if it is not there.
std::optional<Path> installed_file(std::string_view path);

}  // namespace helio
