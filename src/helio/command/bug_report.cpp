#include "helio/command/bug_report.hpp"

#include <set>

#include "helio/core/hash.hpp"
#include "helio/core/version.hpp"
#include "helio/platform/claims.hpp"
#include "helio/platform/process.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t most_kept = 5;
constexpr std::string_view log_name = "log.txt";

/// Their names begin with their times.
void remove_oldest(const Path& reports) {
  std::set<Path, std::greater<>> folders;
  for (const Path file : list_files(reports).value_or({})) {
    if (file.has_parent_path() && file.filename() == log_name) {
      folders.insert(reports / file.parent_path());
    }
  }
  for (const Path& folder : folders | std::views::drop(most_kept)) {
    if (claim_folder(folder)) {  // Or that game is still running.
      std::ignore = remove_path(folder);
    }
  }
}

}  // namespace

Result<BugReport> BugReport::start(const Path& user_folder, std::string_view game,
                                   std::uint64_t content_version) {
  const Path reports = std::filesystem::absolute(user_folder) / "reports";
  remove_oldest(reports);
  const std::chrono::sys_seconds now(std::chrono::floor<std::chrono::seconds>(calendar_time()));
  const Path folder =
      reports / text("{:%Y-%m-%d_%H-%M-%S}_{}", now, to_hex(entropy()).substr(0, 4));
  HELIO_TRY(make_folder(folder));
  CrashLog log = HELIO_TRY(CrashLog::start(
      folder / log_name,
      text("{}, version {}, made with helio {}\n", game, to_hex(content_version), version()),
      text("For a bug report, send the folder {}\n", folder.string())));
  FileDescriptor claim = HELIO_TRY(claim_folder(folder));
  return BugReport(folder, std::move(claim), std::move(log));
}

void BugReport::discard() {
  log_.end_quietly();
  std::ignore = remove_path(folder_);  // Or it goes when it is among the oldest.
}

}  // namespace helio::detail
