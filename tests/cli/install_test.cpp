// helio as a stranger gets it: the installation, the doctor, completion and the tutorial.
#include <regex>

#include "tests/cli/program.hpp"
#include "tests/support/virtual_display.hpp"

namespace helio::testing {
namespace {

struct Installing : Program {
  /// Gives its standard output. `$1` and on are `arguments`.
  [[nodiscard]] std::string shell(const std::string& script,
                                  std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {"bash", "-euo", "pipefail", "-c", script, "bash"});
    const Finished run = Child(arguments, path()).wait();
    EXPECT_EQ(run.status, 0) << script << "\n" << run.out << run.err;
    return run.out;
  }

  /// Of the relative links in the manual, those that lead to no file or folder.
  [[nodiscard]] static std::string dead_links(const Path& manual) {
    const std::regex link(R"(\]\(([^)#: ]+)[)#])");
    std::string dead;
    for (const std::string& name : must(list_files(manual))) {
      if (!name.ends_with(".md") || name.contains("licenses/")) {
        continue;
      }
      const Bytes whole = must(read_file(manual / name));
      std::string page;  // Without its code, where a lambda looks like a link.
      for (bool in_code = false; const char letter : as_text(whole)) {
        in_code = in_code != (letter == '`');
        page.append(in_code ? 0 : 1, letter);
      }
      for (std::sregex_iterator found(page.begin(), page.end(), link), end; found != end; ++found) {
        if (!std::filesystem::exists((manual / name).parent_path() / found->str(1))) {
          dead += text("{}: {}\n", name, found->str(1));
        }
      }
    }
    return dead;
  }
};

TEST_F(Installing, AnInstallationThatIsMovedMakesTestsEditsAndExportsGamesInLuaAndInCpp) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "only a release build is packaged";
#endif
  std::ignore = shell(R"("$1" -DOUT="$PWD/first" -P "$2/Package.cmake"; mv first 'my helio')",
                      {HELIO_CMAKE, HELIO_BUILD_DIR});
  const std::string loaded = shell("ldd 'my helio'/bin/* 'my helio'/lib/*.so");
  EXPECT_FALSE(contains(loaded, source_folder().string()) || contains(loaded, "not found"))
      << loaded;
  const Path manual = *this / "my helio/share/helio";
  EXPECT_EQ(dead_links(manual), "");
  EXPECT_TRUE(stamp_of(manual / "games/glimmer-isle/helio.json"));
  EXPECT_FALSE(is_folder(manual / "games/glimmer-isle/.helio"));
  write("shot.lua", "editor.select('ball') editor.screenshot('editor.png')");
  std::ignore = shell(R"(
      helio() { env -i 'my helio/bin/helio' "$@"; }
      helio new p && helio test p && helio export p --out out && env -i out/p --headless --ticks 1
      helio edit p --headless --script shot.lua --size 640x400 --validate)");
  EXPECT_TRUE(stamp_of(*this / "editor.png"));

  const std::string tools = Path(HELIO_CMAKE).parent_path();
  const std::string hashes = shell(R"(
      cp -r 'my helio/share/helio/examples/leaves' .
      PATH=$1:$PATH
      cmake -S leaves -B leaves/build -G Ninja "-DCMAKE_PREFIX_PATH=$PWD/my helio" "-DCMAKE_CXX_COMPILER=$2" >&2
      cmake --build leaves/build -j2 >&2
      'my helio/bin/helio' export leaves --out shipped >&2
      'my helio/bin/helio' run leaves --headless --ticks 99
      shipped/Leaves --headless --ticks 99)",
                                   {tools, HELIO_COMPILER});
  EXPECT_TRUE(hashes.starts_with("99 ticks"));
  EXPECT_EQ(hashes.substr(0, hashes.size() / 2), hashes.substr(hashes.size() / 2));
  EXPECT_FALSE(contains(shell("ls shipped/lib"), "assimp"));
}

TEST_F(Installing, TheDoctorNamesTheDevicesAndWhatIsMissing) {
  const std::string bare =
      shell(R"(env -u DISPLAY -u WAYLAND_DISPLAY "$1" doctor)", {HELIO_PROGRAM});
  EXPECT_TRUE(contains(bare, "graphics: llvmpipe"));
  EXPECT_TRUE(contains(bare, "missing a display"));
  const Finished blind =
      Child({"env", "VK_DRIVER_FILES=none", HELIO_PROGRAM, "doctor"}, path()).wait();
  EXPECT_EQ(blind.status, 1);
  EXPECT_TRUE(contains(blind.out, "nothing can be drawn"));
  HELIO_NEED_DISPLAY(display);
  EXPECT_EQ(succeeds("doctor").find("displays")->elements().size(), 1);
}

TEST_F(Installing, BashCompletesCommandsOptionsAndChoices) {
  write("completion", helio("completion bash").out);
  const auto offers = [&](std::string_view words) {
    std::vector<std::string> typed = command(words);
    return shell(R"(source completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _helio || true
                    printf %s "${COMPREPLY[*]}")",
                 typed);
  };
  EXPECT_EQ(offers("e"), "export edit");
  EXPECT_EQ(offers("assets d"), "deps diff");
  EXPECT_EQ(offers("assets graph p --d"), "--dot");
  EXPECT_EQ(offers("export p --p"), "--patch-from");
  EXPECT_EQ(offers("new p --template "), "starter empty");
  EXPECT_EQ(offers("completion z"), "zsh");
  EXPECT_EQ(offers("run de"), "");  // The shell then offers paths.
}

// A block after a line that ends with `a path`: is that file. Each `sh` block is run.
TEST_F(Installing, EveryStepOfTheTutorialWorks) {
  const std::string page(as_text(must(read_file(source_folder() / "docs/tutorial.md"))));
  const std::regex opening(R"((?:`([^`\n]+)`:\n\n)?```(\w+)\n)");
  std::string printed;
  for (std::sregex_iterator block(page.begin(), page.end(), opening), end; block != end; ++block) {
    const std::string rest = block->suffix();
    const std::string content = rest.substr(0, rest.find("```"));
    if ((*block)[2] == "sh") {
      printed += shell("PATH=$1:$PATH\n" + content, {Path(HELIO_PROGRAM).parent_path()});
    } else if ((*block)[1].matched) {
      write(block->str(1), content);
    }
  }
  EXPECT_TRUE(contains(printed, "3 passed"));
  EXPECT_TRUE(contains(printed, "the replay matches"));
  EXPECT_TRUE(stamp_of(*this / "dist/patch-1.pack"));
}

}  // namespace
}  // namespace helio::testing
