// The properties of what is no node: the project, a material, an asset's import settings, and a
// scene itself. Each is in the header of its file's document.
#pragma once

#include "helio/document/sheet.hpp"

namespace helio::editing {

/// The file that has the settings of an asset, or of "helio.json": itself or its sidecar. Empty if
/// it has none.
std::string settings_file_of(const Library& library, const std::string& asset);

// `file` is such a file or a scene, and the context has its document.
Sheet settings_sheet(const Context& context, const std::string& file);
/// With no value, it is left to its default.
Status set_setting(const Context& context, const std::string& file, std::string_view path,
                   const std::optional<Value>& value);

}  // namespace helio::editing
