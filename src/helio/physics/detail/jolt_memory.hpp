#pragma once

namespace helio::detail {

/// Gives Jolt the counted heap. Its hooks are global, so this is once for the process.
void install_jolt_allocator();

}  // namespace helio::detail
