#include "helio/platform/thread.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace helio {

void set_thread_name(const char* name) {
  pthread_setname_np(pthread_self(), name);
}

ThreadName thread_name() {
  ThreadName name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  return name;
}

std::uint32_t thread_number() {
  return static_cast<std::uint32_t>(syscall(SYS_gettid));
}

void make_thread_background() {
  const sched_param parameters{};
  if (pthread_setschedparam(pthread_self(), SCHED_IDLE, &parameters) != 0) {
    // Some sandboxes have one scheduling policy. On Linux each thread has its own niceness.
    setpriority(PRIO_PROCESS, thread_number(), PRIO_MAX - 1);
  }
}

}  // namespace helio
