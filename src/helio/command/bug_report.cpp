#include "helio/command/bug_report.hpp"

#include <set>

#include "helio/core/hash.hpp"
#include "helio/core/version.hpp"
#include "helio/platform/claims.hpp"
#include "helio/platform/process.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t most_kept = 5;

/// One that the player has renamed is theirs.
bool is_named_as_a_report(std::string_view name) {
  constexpr std::string_view shape = "0000-00-00_00-00-00_0000";
  return std::ranges::equal(name, shape, [](unsigned char letter, unsigned char wanted) {
    return wanted == '0' ? std::isxdigit(letter) != 0 : letter == wanted;
  });
}

void remove_oldest(const Path& reports) {
  std::set<Path, std::greater<>> folders;
  for (const Path file : list_files(reports).value_or({})) {
    if (is_named_as_a_report(file.parent_path().string())) {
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
      folder / "log.txt",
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
