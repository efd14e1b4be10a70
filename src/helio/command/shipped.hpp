// The program that an exported game is.
#pragma once

#include <set>
#include <span>

#include "helio/player/engine.hpp"

namespace helio {

/// Plays the packs beside the program. `arguments` are those of `main`, and it returns the exit
/// status. Call it before any thread starts.
int run_shipped_game(std::span<const char* const> arguments, const GameModules& game = {});

/// Where an exported game has its pack, which is number 0, and each patch after it.
Path shipped_pack(const Path& folder, std::size_t number);
/// The numbers of those that are there.
std::set<std::size_t> shipped_patches(const Path& folder);
/// All its packs, in the order that they are mounted. It fails if one is missing among them.
Result<std::vector<Path>> shipped_packs(const Path& folder);

}  // namespace helio
