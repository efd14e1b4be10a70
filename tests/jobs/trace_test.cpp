#include "helio/jobs/trace.hpp"

#include <latch>

#include "helio/core/json.hpp"
#include "helio/jobs/job_pool.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

/// Of the phase "X" for scopes, or "M" for names.
std::vector<Value> events_in(const Trace& trace, std::string_view phase) {
  const Value document = must(parse_json(trace.to_json(), "trace"));
  std::vector<Value> events;
  std::ranges::copy_if(document.find("traceEvents")->elements(), std::back_inserter(events),
                       [&](const Value& event) { return *event.find("ph") == Value(phase); });
  return events;
}

TEST(Trace, OnlyScopesBetweenStartAndStopAreKeptOuterFirstAndNamesStayText) {
  Trace trace;
  const auto scope_named = [&](const std::string& name) { const TraceScope scope(trace, name); };
  scope_named("early");
  trace.start();
  const std::string awkward = "\"},\\\n\x01 é";
  {
    const TraceScope outer(trace, "tick", ScopeKind::Tick, 7);
    scope_named(awkward);
  }
  trace.stop();
  scope_named("late");

  const std::vector<Value> scopes = events_in(trace, "X");
  ASSERT_EQ(scopes.size(), 2U);
  EXPECT_EQ(*scopes[0].find("cat"), Value("tick"));
  EXPECT_EQ(scopes[0].find("args")->find("number")->integer(), 7);
  EXPECT_EQ(*scopes[1].find("name"), Value(awkward));
}

TEST(Trace, AFullBufferCountsWhatItDropsAndRecordingAllocatesNothing) {
  JobPool pool(1);
  pool.trace().start(4096);
  const std::uint64_t allocations = pool.allocations();
  for (int count = 0; count < 1000; ++count) {
    const TraceScope scope(pool.trace(), "12345678");
  }
  EXPECT_EQ(pool.allocations(), allocations);
  const std::size_t kept = events_in(pool.trace(), "X").size();
  // Each takes 32 bytes and its name, and the thread's name takes one or two such places.
  EXPECT_NEAR(static_cast<double>(kept), 4096.0 / 40, 2);
  EXPECT_TRUE(contains(pool.trace().to_json(), text("\"dropped_scopes\":{}}}", 1000 - kept)));
}

TEST(Trace, AJobIsOnTheNamedThreadThatRanIt) {
  JobPool pool(2);
  pool.trace().start();
  std::latch together(2);
  pool.parallel_for(2, 1, [&](auto, auto) { together.arrive_and_wait(); }, "meet");
  JobGroup group;
  const auto nothing = [] {};
  pool.submit_background(group, nothing, "load");
  pool.wait(group);

  std::map<std::int64_t, std::string> threads;
  for (const Value& event : events_in(pool.trace(), "M")) {
    if (const Value* const thread = event.find("tid")) {
      threads[*thread->integer()] = *event.find("args")->find("name")->as<std::string>();
    }
  }
  std::set<std::string> ran;
  for (const Value& scope : events_in(pool.trace(), "X")) {
    ran.insert(text("{} on {}", *scope.find("name")->as<std::string>(),
                    threads.at(*scope.find("tid")->integer())));
  }
  EXPECT_EQ(ran, (std::set<std::string>{"meet on jobs_tests", "meet on worker 1",
                                        "load on background 1"}));
}

}  // namespace
}  // namespace helio::testing
