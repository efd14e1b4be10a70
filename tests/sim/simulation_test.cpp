#include "helio/sim/loop.hpp"
#include "helio/sim/replay.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

/// A module that writes down when it starts and stops, and lets a test add to its start.
class Probe final : public Module {
 public:
  Probe(std::string_view name, std::vector<std::string_view> needs, std::string& diary,
        std::function<Status(Simulation&)> setup = {})
      : name_(name), needs_(std::move(needs)), diary_(diary), setup_(std::move(setup)) {}

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] std::vector<std::string_view> needs() const override { return needs_; }
  Status start(Simulation& simulation) override {
    diary_ += text("+{}", name_);
    return setup_ ? setup_(simulation) : Status();
  }
  void stop() override { diary_ += text("-{}", name_); }

 private:
  std::string_view name_;
  std::vector<std::string_view> needs_;
  std::string& diary_;
  std::function<Status(Simulation&)> setup_;
};

struct Rig : KeptLog {
  void add(std::string_view name, std::vector<std::string_view> needs = {},
           std::function<Status(Simulation&)> setup = {}) {
    modules.push_back(std::make_unique<Probe>(name, std::move(needs), diary, std::move(setup)));
  }
  Status start() { return simulation->start(std::move(modules)); }
  Status start_with(std::vector<System> systems) {
    add("systems", {}, [&](Simulation& started) {
      for (System& system : systems) {
        started.schedule().add(std::move(system));
      }
      return Status();
    });
    return start();
  }
  std::function<void()> writes(char letter) {
    return [this, letter] { ran += letter; };
  }

  std::string diary;
  std::string ran;
  JobPool jobs{1};
  Modules modules;
  std::optional<Simulation> simulation{std::in_place, log, jobs, 0};
};

TEST(Modules, StartAfterWhatTheyNeedAndStopInReverse) {
  Rig rig;
  rig.add("c", {"b"});
  rig.add("a");
  rig.add("b", {"a"});
  must(rig.start());
  rig.simulation.reset();
  EXPECT_EQ(rig.diary, "+a+b+c-c-b-a");
}

TEST(Modules, OneThatFailsStopsThoseBeforeIt) {
  Rig rig;
  rig.add("a");
  rig.add("b", {}, [](Simulation&) -> Status { return fail("no device"); });
  rig.add("c");
  EXPECT_EQ(error_of(rig.start()), "no device");
  EXPECT_EQ(rig.diary, "+a+b-a");
  rig.simulation.reset();
  EXPECT_EQ(rig.diary, "+a+b-a");
}

TEST(Modules, ARingOrAMissingNeedIsNamed) {
  Rig ring;
  ring.add("a", {"b"});
  ring.add("b", {"a"});
  EXPECT_TRUE(contains(error_of(ring.start()), "a -> b"));
  Rig missing;
  missing.add("a", {"weather"});
  EXPECT_TRUE(contains(error_of(missing.start()), "weather"));
}

TEST(Loop, TheMiddlePhasesRunOnceForEachTickThatFallsDue) {
  using namespace std::chrono_literals;
  Rig rig;
  constexpr std::string_view letters = "BIpupRE";
  std::vector<System> systems;
  systems.reserve(letters.size());
  constexpr std::string_view names = "0123456";
  for (std::size_t phase = 0; phase < letters.size(); ++phase) {
    systems.push_back({.name = names.substr(phase, 1),
                       .phase = static_cast<Phase>(phase),
                       .run = rig.writes(letters[phase])});
  }
  must(rig.start_with(std::move(systems)));
  Loop loop(*rig.simulation);
  loop.frame(10ms);
  EXPECT_EQ(std::exchange(rig.ran, ""), "BIRE");
  EXPECT_FLOAT_EQ(rig.simulation->frame().fraction, 0.6F);
  loop.frame(45ms);
  EXPECT_EQ(rig.ran, "BIpuppuppupRE");
  EXPECT_FLOAT_EQ(rig.simulation->frame().fraction, 0.3F);
}

TEST(Loop, AMinuteIsExactly3600TicksAtAnyFrameRate) {
  for (const std::uint64_t fps : {1, 23, 60, 144, 165}) {
    Rig rig;
    must(rig.start());
    Loop loop(*rig.simulation);
    for (std::uint64_t frame = 0; frame < 60 * fps; ++frame) {
      loop.frame(virtual_frame_length(frame, static_cast<double>(fps)));
      ASSERT_EQ(rig.simulation->tick(), (frame + 1) * 60 / fps) << fps;
    }
  }
}

TEST(Loop, TimeBeyondTheCapOnCatchingUpIsDropped) {
  using namespace std::chrono_literals;
  Rig rig;
  must(rig.start());
  Loop loop(*rig.simulation);
  loop.limit_catch_up(5);
  loop.frame(10s);
  EXPECT_EQ(rig.simulation->tick(), 5U);
  loop.frame(17ms);
  EXPECT_EQ(rig.simulation->tick(), 6U);
}

TEST(Loop, TheDebuggerStopsTicksAndNotFramesAndStepsOneAtATime) {
  using namespace std::chrono_literals;
  Rig rig;
  must(rig.start_with({{.name = "tick", .run = rig.writes('t')},
                       {.name = "draw", .phase = Phase::Render, .run = rig.writes('D')}}));
  Loop loop(*rig.simulation);
  loop.hold(true);
  loop.frame(1s);
  loop.single_step();
  loop.frame(1s);
  loop.frame(1s);
  EXPECT_EQ(rig.simulation->frame().fraction, 1);
  loop.hold(false);
  loop.frame(20ms);
  EXPECT_EQ(rig.ran, "DtDDttD");
}

struct Knock {
  std::int32_t times = 0;
};

struct Ring {};

void describe(Description<Knock>& type) {
  type.field("times", &Knock::times);
}

void describe(Description<Ring>& /*type*/) {}

TEST(Events, ComeInTheOrderEmittedThenSubscribedAndEndWithTheirSubscription) {
  std::string heard;
  Subscription outlasting;
  EventQueue events;
  Subscription first = events.subscribe<Knock>([&](const Knock& knock) {
    heard += text("a{} ", knock.times);
    events.emit(Ring());
  });
  Subscription once = events.subscribe<Knock>([&](const Knock& knock) {
    once = {};
    heard += text("b{} ", knock.times);
  });
  outlasting = events.subscribe<Ring>([&](const Ring&) { heard += "ring "; });
  events.emit(Knock{1});
  events.emit(Knock{2});
  events.deliver();
  EXPECT_EQ(std::exchange(heard, ""), "a1 b1 a2 ring ring ");
  first = {};
  events.emit(Knock{3});
  events.deliver();
  EXPECT_EQ(heard, "");
}

TEST(Events, AndCommandsTakeEffectBeforeTheNextPhase) {
  Rig rig;
  Commands& commands = rig.simulation->add_commands();
  EventQueue& events = rig.simulation->events();
  const Subscription door = events.subscribe<Knock>([&](const Knock&) { commands.create(); });
  const auto count = [&] { rig.ran += text("{}", rig.simulation->world().size()); };
  must(rig.start_with({{.name = "knock", .run = [&] { events.emit(Knock()); }},
                       {.name = "same", .after = {"knock"}, .run = count},
                       {.name = "next", .phase = Phase::PostUpdate, .run = count}}));
  rig.simulation->step();
  rig.simulation->step();
  EXPECT_EQ(rig.ran, "0112");
}

struct Deposit {
  double amount = 0;
};

void describe(Description<Deposit>& type) {
  type.field("amount", &Deposit::amount);
}

/// A simulation whose only state of its own is the sum of its journal.
struct Bank : Rig {
  Bank() {
    add("bank", {}, [this](Simulation& started) {
      started.journal().accept<Deposit>([this](const Deposit& entry) { total += entry.amount; });
      started.add_state({"bank", [this](ByteWriter& out) { return out.write(total), Status(); },
                         [this](ByteReader& in) { return total = in.read<double>(), Status(); }});
      return Status();
    });
    must(start());
  }

  void record(const Path& path, int ticks) {
    Recorder recorder = must(Recorder::create(path, {.engine = "test"}, *simulation));
    for (int tick = 0; tick < ticks; ++tick) {
      simulation->journal().submit(Deposit{1.0 / (tick + 3)});
      simulation->step();
      must(recorder.add_tick());
    }
    must(recorder.flush());
  }

  std::optional<std::uint64_t> replay(const Path& path, const std::function<void()>& meddle) {
    const Recording recording = must(read_recording(path));
    Replay replay(recording, *simulation, true);
    while (simulation->tick() < recording.end_tick()) {
      must(replay.feed());
      meddle();
      simulation->step();
      std::ignore = replay.check();
    }
    return replay.divergence().transform([](const Divergence& found) { return found.tick; });
  }

  double total = 0;
};

TEST(Recording, AReplayGetsTheSameEntriesAndNoOthers) {
  const Folder folder;
  Bank live;
  live.record(folder / "run", 150);
  Bank again;
  EXPECT_FALSE(
      again.replay(folder / "run", [&] { again.simulation->journal().submit(Deposit{9}); }));
  EXPECT_EQ(again.total, live.total);
}

TEST(Recording, ADivergenceIsFoundAtItsTickOrByTheEndOfItsSecond) {
  const Folder folder;
  Bank().record(folder / "run", 150);
  Bank draws;
  EXPECT_EQ(draws.replay(folder / "run",
                         [&] {
                           if (draws.simulation->tick() == 70) {
                             draws.simulation->random().next();
                           }
                         }),
            70U);
  Bank hides;
  EXPECT_EQ(hides.replay(folder / "run", [&] { hides.total += hides.simulation->tick() == 70; }),
            119U);
}

TEST(Recording, AFileThatIsCutShortKeepsItsWholeSecondsAndAFlippedBitIsNeverPlayed) {
  const Folder folder;
  Bank().record(folder / "run", 150);
  const std::string whole = folder.read("run");
  folder.write("cut", whole.substr(0, whole.size() - 5));
  EXPECT_EQ(must(read_recording(folder / "cut")).ticks.size(), 120U);

  Random random{7};
  for (int round = 0; round < 100; ++round) {
    std::string damaged = whole;
    char& byte = damaged[12 + random.below(whole.size() - 12)];
    byte = static_cast<char>(byte ^ (1 << random.below(8)));
    must(write_file(folder / "bad", damaged, Durability::Cache));
    const Result<Recording> read = read_recording(folder / "bad");
    EXPECT_TRUE(read ? read->cut_short : read.error().file.ends_with("bad"));
  }
}

TEST(Recording, OneFromALaterFormatSaysSo) {
  const Folder folder;
  folder.write("later", std::string("HELIOREC\2\0\0\0", 12));
  EXPECT_TRUE(contains(error_of(read_recording(folder / "later")), "later helio"));
}

}  // namespace
}  // namespace helio::testing
