// Finds the files that an artist's file names, such as a model's buffers and images. The cook never
// rewrites such a file, as the next export would undo that. So it is the search that follows moves.
#pragma once

#include "helio/cook/detail/project.hpp"

namespace helio::cooking {

struct Neighbour {
  std::string path;    ///< In the project. Empty if nothing was found.
  std::string remark;  ///< Why nothing was found; or a warning, if it was found by a guess.
};

/// `question` is about a file or an asset beside another.
Neighbour find_neighbour(const Project& project, const Question& question);

/// The path that `written` gives, from the folder of the file at `from`.
std::string path_beside(std::string_view from, std::string_view written);

/// Whether a file at `path` could have been given `guid` there.
bool is_birthplace(std::string_view path, Guid guid);

}  // namespace helio::cooking
