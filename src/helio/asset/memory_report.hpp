// What is in memory and why, and what loading did in a frame.
#pragma once

#include <string>
#include <vector>

#include "helio/asset/ledger.hpp"
#include "helio/core/ids.hpp"
#include "helio/platform/process.hpp"

namespace helio {

struct ResidentAsset {
  Guid guid;
  std::string path;
  std::string type;
  MemoryUse bytes;  ///< Of the forms that are held; of all, if none is.
  MemoryUse
      also_cached;  ///< Of the others, such as the collider of a model that is only drawn now.
  int level = 0;    ///< Of quality, where 0 is the best.
  /// All that hold it, oldest first. None if it is only cached.
  std::vector<std::string> holders;
  /// The paths from what the first of those asked for down to this asset.
  std::vector<std::string> chain;
};

struct HolderUse {
  std::string holder;
  std::string asset;  ///< The path of what it asked for.
  MemoryUse bytes;    ///< With all that it shares with others.
};

/// `total` is the sum of the assets and the three after it.
struct MemoryReport {
  std::int64_t budget = 0;
  std::int64_t peak = 0;
  MemoryUse total;
  MemoryUse leaving;  ///< Released, and still in use by the GPU or the sound device.
  MemoryUse in_transit;
  MemoryUse spare;
  std::vector<ResidentAsset> assets;  ///< In order of path.
  std::vector<HolderUse> holders;     ///< Largest first.
};

struct FrameLoads {
  std::uint32_t started = 0;  ///< Reads of an asset.
  std::uint32_t finished = 0;
  std::uint32_t released = 0;  ///< Forms that were freed.
  std::uint32_t lowered = 0;   ///< Reads that were started to change a level of quality.
  std::uint32_t raised = 0;
  std::uint32_t waiting = 0;       ///< Requests with reads yet to start.
  std::uint64_t bytes = 0;         ///< Cooked bytes of the reads that were started.
  std::uint64_t forced_bytes = 0;  ///< Those of them that a thread was blocked on.
  MemoryUse resident;              ///< At the frame's end.
  std::int64_t cached = 0;
  Duration main_thread_cpu{};  ///< Within a `StreamingTimer`.
};

}  // namespace helio
