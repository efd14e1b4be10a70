#pragma once

#include "helio/core/image.hpp"
#include "helio/player/testing/suite.hpp"

namespace helio::detail {

/// Compares with the project's tests/screenshots/NAME.png. `tolerance` is the share of pixels that
/// may differ visibly. A failure leaves the picture, and one of the difference, among the results.
Status check_screenshot(const Image& image, std::string_view name, double tolerance,
                        const TestOptions& options);

}  // namespace helio::detail
