// Godot 3's editor without a window, as Debian's godot3-server has it.
#pragma once

#include "helio/core/error.hpp"
#include "helio/platform/files.hpp"

namespace helio::bench {

bool has_godot();

/// Makes `folder` a project whose images become S3TC with mips, and nothing else.
Status make_godot_project(const Path& folder);
/// Opens the project, which imports what changed into its `.import`, and quits. The editor often
/// crashes as it quits, with its work done, so its status is ignored: check what it made.
Status godot_import(const Path& folder);

}  // namespace helio::bench
