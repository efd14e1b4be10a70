#include "helio/platform/crash_log.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>

#include <execinfo.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace helio {
namespace {

/// As the last byte, it says that the end is a good one.
constexpr std::string_view quiet_mark("\0", 1);
/// A game that logs an error in every tick must not fill the disk.
constexpr std::uint64_t most_log_bytes = std::uint64_t{16} << 20;

void say(std::string_view words) {
  std::ignore = write(STDERR_FILENO, words.data(), words.size());
}

[[noreturn]] void copy_until_the_end(int from, OutputFile& log, std::string_view farewell) {
  // What ends the game may be sent to its whole group.
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    std::signal(number, SIG_IGN);
  }
  std::array<char, 4096> buffer{};
  bool quiet = false;
  for (ssize_t got = 0; (got = read(from, buffer.data(), buffer.size())) > 0;) {
    std::string_view words(buffer.data(), got);
    quiet = words.ends_with(quiet_mark);
    words.remove_suffix(quiet ? 1 : 0);
    if (log.size() < most_log_bytes) {
      std::ignore = log.append(as_bytes(words));  // There is nobody to tell.
    }
    say(words);
  }
  say(quiet ? "" : farewell);
  _exit(0);
}

void note_signal(int number) {
  std::array<char, 8> digits{};
  say("error: the game crashed with signal ");
  say({digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr});
  say("\n");
  std::array<void*, 64> stack{};
  backtrace_symbols_fd(stack.data(), backtrace(stack.data(), stack.size()), STDERR_FILENO);
  raise(number);
}

void note_fatal_signals() {
  // Its first call loads a library, which a handler must not.
  std::array<void*, 1> unused{};
  backtrace(unused.data(), unused.size());
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) {
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

Result<CrashLog> CrashLog::start(const Path& file, std::string_view heading,
                                 std::string_view farewell) {
  OutputFile log = HELIO_TRY(OutputFile::create(file));
  HELIO_TRY(log.append(as_bytes(heading)));
  std::array ends = {-1, -1};
  const int copier = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  const FileDescriptor from(ends[0]);
  FileDescriptor to(ends[1]);
  if (copier < 0) {
    return fail_at(file.string(), {}, "cannot log: {}", std::generic_category().message(errno));
  }
  if (copier == 0) {
    to = FileDescriptor();
    copy_until_the_end(from.number(), log, farewell);
  }
  FileDescriptor standard_error(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
  dup2(to.number(), STDERR_FILENO);
  note_fatal_signals();
  return CrashLog(copier, std::move(standard_error));
}

void CrashLog::end_quietly() {
  say(copier_ != 0 ? quiet_mark : "");
  end();
}

void CrashLog::end() {
  if (copier_ != 0) {
    dup2(standard_error_.number(), STDERR_FILENO);
    waitpid(std::exchange(copier_, 0), nullptr, 0);
  }
}

}  // namespace helio
