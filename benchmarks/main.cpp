#include <cstdio>

#include "benchmarks/race.hpp"

int main(int count, char** arguments) {
  using namespace helio::bench;
  const std::string_view filter = count > 1 ? arguments[1] : "";
  std::vector<Benchmark> chosen = {{"iterate", iterate},
                                   {"entities", entities},
                                   {"world matrices", world_matrices},
                                   {"large scene", large_scene},
                                   {"editor", editor},
                                   {"world crossing", world_crossing},
                                   {"frame cost", frame_cost},
                                   {"jobs", jobs},
                                   {"animation", animation},
                                   {"boxes", boxes},
                                   {"mixing", mix_voices},
                                   {"paths", paths},
                                   {"scripts", scripts},
                                   {"time travel", time_travel},
                                   {"startup", startup},
                                   {"soak", soak},
                                   {"block compression", block_compression},
                                   {"cold cook", cold_cook},
                                   {"idle cook", idle_cook},
                                   {"pack load", pack_load}};
  std::erase_if(chosen, [&](const Benchmark& each) { return !each.name.contains(filter); });
  if (chosen.empty()) {
    std::fputs("error: no benchmark has that in its name; try `iterate` or `matrices`\n", stderr);
    return 2;
  }
  print_header();
  for (const Benchmark& benchmark : chosen) {
    benchmark.run();
  }
}
