// Makes packs and patches.
#pragma once

#include <functional>

#include "helio/asset/mounts.hpp"
#include "helio/jobs/job_pool.hpp"

namespace helio {

struct PackOptions {
  /// For a patch, which leaves out every content that this version has.
  const Mounts* base = nullptr;
  /// In entries. May be empty.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

/// Replaces `out` whole or not at all. The same content gives the same bytes, on any number of
/// threads. It holds 32 MiB of assets at a time, or one that is larger.
Status write_pack(const Mounts& source, const Path& out, JobPool& jobs,
                  const PackOptions& options = {});

}  // namespace helio
