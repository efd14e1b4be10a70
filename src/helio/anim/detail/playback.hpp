// Moves an animator's states on in time. It knows nothing of poses or of the world.
#pragma once

#include "helio/anim/detail/root_motion.hpp"

namespace helio::detail {

/// Gives the animator the rig's layers and parameters, keeping what it has of those. The other
/// functions of the module need this done. A `start` that is not there is an error, and passed
/// over.
Status fit_animator(const Rig& rig, Animator& animator);

/// Fades to the state, unless that is playing already and `options` has no time.
void play(const RigState& state, const FadeOptions& options, Animator& animator);

/// Takes transitions, goes on by this much of the game's time, and emits the events that it passes.
/// Gives the root motion.
Travel advance(const Rig& rig, Animator& animator, float seconds, Entity node,
               Simulation& simulation);

}  // namespace helio::detail
