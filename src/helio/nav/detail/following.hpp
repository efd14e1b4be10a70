// One agent's way along its path, with no thought for others.
#pragma once

#include "helio/nav/detail/walker.hpp"
#include "helio/nav/pathfinder.hpp"

namespace helio::detail {

/// It goes on along the path that it has until it gets the new one.
void set_goal(NavAgent& agent, Vec3 goal, std::uint64_t tick);
/// One that is in the air ends its jump first.
void drop_goal(NavAgent& agent);
void take_path(Walker& walker, const FoundPath& path);

/// Passes the corners that it is done with, and sets `wanted`, or takes off on a jump. It touches
/// nothing but the walker and its agent.
void follow_path(Walker& walker, float seconds, std::uint64_t tick);

/// It goes no further along this path: it has arrived, it cannot, or it needs a longer search.
void end_path(Walker& walker, std::uint64_t tick);

/// A tick of a jump: sets the agent's velocity, and ends the jump when it is over.
void fly(Walker& walker, float seconds);
/// Something else has taken over in the air, so it may come down anywhere.
void abandon_jump(NavAgent& agent, std::uint64_t tick);

}  // namespace helio::detail
