#include "helio/platform/claims.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>

namespace helio {

Result<FileDescriptor> claim_folder(const Path& folder) {
  FileDescriptor held(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (held.number() < 0 || flock(held.number(), LOCK_EX | LOCK_NB) != 0) {
    return fail_at(folder.string(), {}, "cannot lock: {}", std::generic_category().message(errno));
  }
  return held;
}

}  // namespace helio
