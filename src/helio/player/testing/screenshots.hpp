#pragma once

#include "helio/core/image.hpp"
#include "helio/player/testing/suite.hpp"

namespace helio::detail {

/// Compares with the project's tests/screenshots/NAME.png. `tolerance` is the share of pixels that
/// may differ visibly; unless it is above the default, they must not lie in a dense patch. A
/// failure leaves the picture, and one of the difference, among the results.
Status check_screenshot(const Image& image, std::string_view name, std::optional<double> tolerance,
                        const TestOptions& options);

/// `region` is the left, the top, the width and the height, in pixels; or all null for the whole.
Result<Image> cropped(Image image, std::span<const Value, 4> region);

}  // namespace helio::detail
