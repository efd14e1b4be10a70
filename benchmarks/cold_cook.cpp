// 100 PNGs of 1024×1024 to BC1 with mips, from no cache and no sidecars, beside Godot 3's editor.
// Each may use every processor.
#include <filesystem>

#include "benchmarks/generated_photo.hpp"
#include "benchmarks/peers/godot.hpp"
#include "benchmarks/race.hpp"
#include "helio/asset/asset_store.hpp"
#include "helio/cook/cook.hpp"
#include "helio/platform/process.hpp"
#include "helio/scene/texture_data.hpp"

namespace helio::bench {
namespace {

constexpr std::size_t photo_count = 100;
constexpr Extent photo_size{1024, 1024};

std::string photo_name(std::size_t index) {
  return text("assets/photo{}.png", index);
}

/// Makes `project` a folder with nothing but the photographs.
void start_afresh(const Path& photos, const Path& project) {
  must(remove_path(project));
  must(make_folder(project / "assets"));
  for (std::size_t index = 0; index < photo_count; ++index) {
    std::filesystem::create_hard_link(photos / photo_name(index), project / photo_name(index));
  }
}

Status check_helio_results(const Path& project) {
  AssetStore store;
  HELIO_TRY(store.mount(cooked_folder(project)));
  for (std::size_t index = 0; index < photo_count; ++index) {
    const AssetRecord* const record = store.catalog().find(photo_name(index));
    const TextureData texture = HELIO_TRY(
        store.load(record != nullptr ? record->guid : Guid(), asset_type::texture, decode_texture));
    if (texture.format != TextureFormat::Bc1Srgb || texture.size != photo_size) {
      return fail("helio did not cook {} to BC1 of its full size", photo_name(index));
    }
  }
  return {};
}

Status check_godot_results(const Path& project) {
  constexpr std::size_t header_size = 20;
  const std::size_t wanted =
      header_size + mip_offset(photo_size, mip_count(photo_size), TextureFormat::Bc1Srgb);
  std::size_t textures = 0;
  std::size_t right = 0;
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(project / ".import", absent)) {
    textures += file.path().extension() == ".stex" ? 1 : 0;
    right += file.path().native().ends_with(".s3tc.stex") && file.file_size() == wanted ? 1 : 0;
  }
  if (textures != photo_count || right != photo_count) {
    return fail("Godot made {} textures, of which {} are BC1 with mips", textures, right);
  }
  return {};
}

}  // namespace

void cold_cook() {
  if (!has_godot()) {
    print_note("The cold cook is skipped: install godot3-server");
    return;
  }
  const TemporaryFolder folder = must(TemporaryFolder::create());
  const Path photos = folder.path() / "photos";
  const Path ours = folder.path() / "helio";
  const Path theirs = folder.path() / "godot";
  JobPool jobs(processor_count());
  must(make_folder(photos / "assets"));
  jobs.parallel_for(photo_count, 1, [&](std::size_t index, std::size_t /*end*/) {
    must(write_generated_photo(photos / photo_name(index), photo_size.width, index));
  });

  Log log;
  const Registry registry;
  const auto prepare_ours = [&] {
    start_afresh(photos, ours);
    must(write_file(ours / "helio.json", R"({"format": "helio.project", "version": 1})"));
  };
  const auto prepare_theirs = [&] {
    start_afresh(photos, theirs);
    must(make_godot_project(theirs));
  };
  const auto import_theirs = [&] { must(godot_import(theirs)); };
  const std::array<Runner, 2> runners = {
      {{"helio", [&] { must(cook_project(ours, registry, jobs, log)); }, prepare_ours},
       {"Godot 3", import_theirs, prepare_theirs}}};
  const std::vector<double> times = race(runners, photo_count, 3);
  must(check_helio_results(ours));
  must(check_godot_results(theirs));
  print_row("Cold cook, a PNG of 1024x1024 to BC1 with mips", times[0], runners[1].name, times[1],
            4);

  const auto prepare_empty = [&] {
    must(remove_path(theirs));
    must(make_folder(theirs));
    must(make_godot_project(theirs));
  };
  const std::array<Runner, 1> empty = {{{"Godot 3", import_theirs, prepare_empty}}};
  const auto seconds = [](double each) { return each * photo_count / 1e9; };
  print_note(text("In all {:.2f} s and {:.2f} s; Godot takes {:.2f} s for an empty project",
                  seconds(times[0]), seconds(times[1]), seconds(race(empty, photo_count, 2)[0])));
}

}  // namespace helio::bench
