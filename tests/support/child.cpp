#include "tests/support/child.hpp"

#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "helio/platform/process.hpp"

namespace helio::testing {

Child::Child(const std::vector<std::string>& command, const Path& folder, std::string_view input) {
  files_.write("in", input);
  const FileDescriptor in(open((files_ / "in").c_str(), O_RDONLY | O_CLOEXEC));
  const FileDescriptor out(open((files_ / "out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  const FileDescriptor err(open((files_ / "err").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  process_ = fork();
  if (process_ < 0) {
    throw std::runtime_error("cannot start " + command.front());
  }
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // Even if the test is killed.
    dup2(in.number(), STDIN_FILENO);
    dup2(out.number(), STDOUT_FILENO);
    dup2(err.number(), STDERR_FILENO);
    if (folder.empty() || chdir(folder.c_str()) == 0) {
      execvp(words.front(), words.data());
    }
    _exit(127);
  }
}

Child::~Child() {
  if (process_ != 0) {
    signal(SIGTERM);
    waitpid(process_, nullptr, 0);
  }
}

void Child::signal(int number) const {
  kill(process_, number);
}

Finished Child::wait() {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

bool eventually(const std::function<bool()>& done) {
  using namespace std::chrono_literals;
  for (const Duration end = monotonic_time() + 2min; monotonic_time() < end; sleep_for(10ms)) {
    if (done()) {
      return true;
    }
  }
  return false;
}

}  // namespace helio::testing
