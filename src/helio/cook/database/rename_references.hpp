// Changes the paths by which a text file names assets, and nothing else in it.
#pragma once

#include <functional>
#include <optional>

#include "helio/core/error.hpp"
#include "helio/core/ids.hpp"

namespace helio::cooking {

/// The path that a reference should have, if it is another. `guid` is null where it gives none.
using NewPath = std::function<std::optional<std::string>(Guid guid, std::string_view path)>;

/// For a scene, a material or the project file. A script that was addressed by the stem
/// `kept_name`, and whose stem changes, is given that as its `name`.
Result<std::string> rename_in_json(std::string_view source, const NewPath& new_path,
                                   std::string_view kept_name = {});
/// The literals of `asset`, `require` and `assets.lazy`; and by `new_folder`, of `assets.folder`.
Result<std::string> rename_in_lua(std::string_view source, const NewPath& new_path,
                                  const NewPath& new_folder);

}  // namespace helio::cooking
