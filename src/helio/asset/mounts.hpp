// Files by virtual path. Where several mounts have one, the latest mount's is read.
#pragma once

#include <map>
#include <vector>

#include "helio/platform/files.hpp"

namespace helio {

/// Any thread may read, while none mounts or adds.
class Mounts {
 public:
  Status mount(const Path& folder);
  /// A file that is in memory only, and comes before those of any mount.
  void add(std::string path, Bytes bytes);

  [[nodiscard]] Result<Bytes> read(std::string_view path) const;

 private:
  std::vector<Path> folders_;
  std::map<std::string, Bytes, std::less<>> added_;
};

}  // namespace helio
