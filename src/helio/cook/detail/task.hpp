// One source file's share of a cook.
#pragma once

#include "helio/cook/detail/sources.hpp"

namespace helio::cooking {

struct Task {
  enum class State : std::uint8_t { UpToDate, Stale, Fetched, Cooked, Failed };

  const Source* source = nullptr;
  std::uint64_t importer_hash = 0;
  Trace trace;   ///< The last one, until it is found stale.
  Work earlier;  ///< Of that one, after.
  State state = State::UpToDate;
  std::string reason;        ///< Why it was found stale.
  std::uint64_t memory = 0;  ///< What its import is expected to take.
  Error fault;
};

/// A clone without Git LFS has a few lines of text in place of each large file.
Status refuse_pointer_file(ByteSpan source);

/// Finds whether the last import still holds. If not, the task is left `Stale` with its new inputs
/// and no work, or `Failed`.
void examine(const Project& project, Task& task);

/// Runs the importer of a stale task.
void import_task(const Project& project, Task& task);

}  // namespace helio::cooking
