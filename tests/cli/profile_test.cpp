// `--trace`, `--schedule`, and the counts of memory.
#include "tests/cli/program.hpp"

namespace helio::testing {
namespace {

struct Profile : Program {
  Profile() { static_cast<void>(succeeds("new demo")); }
};

struct Slice {
  std::string category;
  std::string name;
  std::int64_t end = 0;  ///< In nanoseconds.
};

// By the Trace Event Format, the complete events of a thread must nest.
TEST_F(Profile, ATraceNestsEverySystemOfTheScheduleInItsPhaseTickAndFrame) {
  const std::string hash =
      hash_of("run demo --headless --ticks 5 --trace out.json --schedule out.dot");
  EXPECT_EQ(hash, hash_of("run demo --headless --ticks 5"));
  const Value trace = must(parse_json(read("out.json"), "out.json"));

  std::map<std::int64_t, std::vector<Slice>> open_by_thread;
  std::map<std::string, std::set<std::string>> names_by_place;
  std::vector<std::int64_t> ticks;
  for (const Value& event : trace.find("traceEvents")->elements()) {
    if (*event.find("ph") != Value("X")) {
      continue;
    }
    const std::int64_t begin = std::llround(*event.find("ts")->number() * 1000);
    const Slice slice{*event.find("cat")->as<std::string>(), *event.find("name")->as<std::string>(),
                      begin + std::llround(*event.find("dur")->number() * 1000)};
    std::vector<Slice>& open = open_by_thread[*event.find("tid")->integer()];
    std::erase_if(open, [&](const Slice& outer) { return outer.end <= begin; });
    ASSERT_TRUE(open.empty() || slice.end <= open.back().end) << slice.name;
    open.push_back(slice);
    std::string place;
    for (const Slice& outer : open) {
      place += "/" + outer.category;
    }
    names_by_place[place].insert(slice.name);
    names_by_place[slice.category].insert(slice.name);
    if (slice.category == "tick") {
      ticks.push_back(*event.find("args")->find("number")->integer());
    }
  }
  EXPECT_EQ(ticks, (std::vector<std::int64_t>{0, 1, 2, 3, 4}));
  EXPECT_EQ(names_by_place["/frame/tick/phase"],
            (std::set<std::string>{"PreUpdate", "Update", "PostUpdate"}));
  EXPECT_TRUE(names_by_place["/frame/tick/phase/system"].contains("script.update"));
  EXPECT_TRUE(names_by_place["/frame/phase/system"].contains("input.poll"));
  EXPECT_TRUE(names_by_place["load"].contains("assets/main.scene"));

  std::set<std::string> drawn;
  const std::string dot = read("out.dot");
  for (std::size_t at = 0; (at = dot.find("<b>", at)) != std::string::npos;) {
    at += 3;
    drawn.insert(dot.substr(at, dot.find(' ', at) - at));
  }
  EXPECT_EQ(drawn, names_by_place["system"]);
}

TEST_F(Profile, ATraceOrScheduleOverwritesNoOtherFileOfTheRun) {
  for (const std::string_view options : {"--trace a --schedule ./a", "--input a --trace a"}) {
    const Finished run = helio(text("run demo --headless --ticks 1 {}", options));
    EXPECT_EQ(run.status, 2);
    EXPECT_TRUE(contains(run.err, "would overwrite"));
  }
}

TEST_F(Profile, MemoryIsCountedByOwner) {
  const auto memory = [&] { return *succeeds("run demo --headless --ticks 5").find("memory"); };
  const Value plain = memory();
  for (const std::string_view owner : {"assets", "jobs", "physics", "scene", "script"}) {
    ASSERT_NE(plain.find(owner), nullptr) << owner;
    EXPECT_GT(plain.find(owner)->integer(), 0) << owner;
  }
  edit("demo/assets/player.lua", "\n", text("\nlocal _ = \"{}\"\n", std::string(100'000, 'x')));
  EXPECT_GE(*memory().find("assets")->integer(), *plain.find("assets")->integer() + 99'000);
}

TEST_F(Profile, TickAllocationsAreTheGamesAndNotTheRunsOwn) {
  const auto allocations_of = [&](std::string_view options) {
    return *succeeds(text("run demo --headless --threads 1 {}", options)).find("tick_allocations");
  };
  EXPECT_EQ(allocations_of("--ticks 0"), Value(Value::Object{{"total", 0}, {"last_tick", {}}}));
  const Value first = allocations_of("--ticks 1");
  EXPECT_GT(first.find("total")->integer(), 0);
  EXPECT_EQ(first.find("last_tick")->integer(), 0);
  EXPECT_EQ(allocations_of("--ticks 130 --trace out.json"), allocations_of("--ticks 130"));
}

}  // namespace
}  // namespace helio::testing
