// libFuzzer's entry points. `--target=NAME` chooses the parser; libFuzzer skips such options.
#include <cstdio>
#include <map>

#include "fuzz/targets.hpp"

namespace {

void (*chosen)(helio::ByteSpan) = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  using namespace helio::fuzz;
  const std::map<std::string_view, void (*)(helio::ByteSpan)> targets = {
      {"json", json},         {"obj", obj},
      {"jpeg", jpeg},         {"scene", scene},
      {"lua", lua},           {"csv", csv},
      {"gltf", gltf},         {"fbx", fbx},
      {"tga", tga},           {"pnm", pnm},
      {"hdr", hdr},           {"sound", sound},
      {"cooked", cooked},     {"recording", recording},
      {"pack", pack},         {"shader", shader},
      {"material", material}, {"clip", clip},
      {"animator", animator}, {"save", save}};
  for (const std::string_view argument : std::span(*arguments, *count)) {
    for (const auto& [name, target] : targets) {
      chosen = argument == helio::text("--target={}", name) ? target : chosen;
    }
  }
  if (chosen == nullptr) {
    std::fputs("error: give --target=NAME, with a name from fuzz/targets.hpp\n", stderr);
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, std::size_t size) {
  chosen({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
