#pragma once

#include "helio/command/context.hpp"
#include "helio/cook/cook.hpp"

namespace helio::detail {

/// Shows a progress bar.
CookProgress cook_progress(const Context& context);

/// `cook_project`, for the components of the engine and the game.
Result<CookReport> cook(const Path& project, JobPool& jobs, const Context& context,
                        CookOptions options = {});

/// What to mount for a project, which is cooked first, or for a pack. Unless it `may_be_broken`, a
/// file that fails to cook is an error that says what the project cannot do: `verb`.
Result<Path> cooked_content(const Path& project, JobPool& jobs, const Context& context,
                            std::string_view verb, bool may_be_broken = false);

}  // namespace helio::detail
