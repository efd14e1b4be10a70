// What the operating system knows of the calling thread.
#pragma once

#include <array>
#include <cstdint>

namespace helio {

/// Ends with a zero.
using ThreadName = std::array<char, 16>;

/// For debuggers and profilers. `name` must fit a `ThreadName`.
void set_thread_name(const char* name);
ThreadName thread_name();
/// The number that debuggers and `top` show.
std::uint32_t thread_number();

/// From now on the thread gives up its core whenever an ordinary thread wants it.
void make_thread_background();

}  // namespace helio
