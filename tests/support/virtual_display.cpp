#include "tests/support/virtual_display.hpp"

#include "helio/platform/process.hpp"

namespace helio::testing {

bool VirtualDisplay::available() {
  const bool installed = Child({"Xvfb", "-help"}).wait().status != 127;
  EXPECT_TRUE(installed || !environment_variable("HELIO_REQUIRE_XVFB")) << "Xvfb is not installed";
  return installed;
}

VirtualDisplay::VirtualDisplay()
    : server_({"Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-nolisten", "tcp", "-screen",
               "0", "1200x700x24", "-fbdir", folder_.path().string()}) {
  if (!eventually([&] { return server_.out().ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start: " + server_.err());
  }
  set_environment_variable("SDL_AUDIO_DRIVER", "dummy");
  set_environment_variable("XDG_CONFIG_HOME", (folder_ / "config").string());
  set_environment_variable("DISPLAY", text(":{}", std::stoi(server_.out())));
}

// The file is an X window dump: a header of big-endian words, a colour map, then BGRX rows.
Image VirtualDisplay::screen(Extent size) const {
  const std::string dump = folder_.read("Xvfb_screen0");
  ByteReader in(as_bytes(dump));
  auto header = in.read<std::array<std::uint32_t, 25>>();
  std::ranges::transform(header, header.begin(), std::byteswap<std::uint32_t>);
  const char* const rows = &dump[header[0] + std::size_t{12} * header[19]];
  Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, 255)};
  for (std::size_t at = 0; at < image.pixels.size() / 4; ++at) {
    const char* const pixel = rows + at / size.width * header[12] + at % size.width * 4;
    std::reverse_copy(pixel, pixel + 3, &image.pixels[4 * at]);
  }
  return image;
}

bool VirtualDisplay::xdotool(std::string_view words) {
  std::vector<std::string> command = {"xdotool"};
  for (const auto word : std::views::split(words, ' ')) {
    command.emplace_back(std::string_view(word));
  }
  return Child(command).wait().status == 0;
}

}  // namespace helio::testing
