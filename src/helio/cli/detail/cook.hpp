#pragma once

#include "helio/cli/detail/context.hpp"
#include "helio/cook/cook.hpp"

namespace helio::detail {

/// Shows a progress bar.
CookProgress cook_progress(const Context& context);

/// `cook_project`, for the components of the engine and the game.
Result<CookReport> cook(const Path& project, JobPool& jobs, const Context& context,
                        CookOptions options = {});

}  // namespace helio::detail
