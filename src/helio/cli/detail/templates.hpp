// The files of `templates/`, which the build copies into the program.
#pragma once

#include <span>
#include <string_view>

namespace helio::detail {

struct TemplateFile {
  std::string_view group;  ///< A template's name, or "common".
  std::string_view path;
  std::string_view content;
};

std::span<const TemplateFile> template_files();

/// For a code editor: the functions of an editor script.
std::string_view editor_stubs();

}  // namespace helio::detail
