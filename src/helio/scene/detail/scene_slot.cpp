#include "helio/scene/detail/scene_slot.hpp"

#include "helio/core/serialize.hpp"

namespace helio::detail {

void SceneSlot::start_streaming() {
  streamer.emplace(scene_, loads_, counts_, number);
}

Result<bool> SceneSlot::arrive(std::int64_t& work, bool strict) {
  if (stage <= Stage::Making) {
    const Scene::Template& source = *HELIO_TRY(scene_.template_of(asset, asset_type::scene));
    if (std::exchange(stage, Stage::Making) != Stage::Making) {
      Making::Directory directory;
      if (source.cooked.streaming) {
        start_streaming();
        streamer->set_grid(*source.cooked.streaming, source.cooked.cells);
        directory = [this](std::uint64_t id, Entity alive) {
          return streamer->handle_of(id, alive);
        };
      }
      scene_.make_room(source, 1);
      scene_.names_.make_room(source.cooked.nodes);
      introduction_.made.reserve(source.cooked.nodes);
      making_ = {scene_, source, number, directory};
    }
    const std::size_t before = introduction_.made.size();
    const bool made = HELIO_TRY(in_file(scene_.assets().path_of(asset),
                                        making_.advance(scene_, source, work, introduction_.made)));
    counts_.nodes_in += introduction_.made.size() - before;
    if (!made) {
      return false;
    }
    making_ = {};
    stage = Stage::MakingCells;
    if (streamer) {
      streamer->request_first(asset);
    }
  }
  if (stage == Stage::MakingCells && streamer && !streamer->make_first(work, introduction_)) {
    return false;
  }
  stage = Stage::Introducing;
  if (strict) {  // No tick comes between, so no body need be held meanwhile.
    become_ready();
    return std::exchange(introduction_, {}).advance(scene_, work, true);
  }
  if (HELIO_TRY(introduction_.advance(scene_, work, false))) {
    introduction_ = {};
    become_ready();
  }
  return stage == Stage::Ready;
}

void SceneSlot::become_ready() {
  stage = Stage::Ready;
  if (streamer) {
    streamer->finish_first();
  }
}

void SceneSlot::hold_assets(bool source) {
  held_ = scene_.assets().acquire({asset, source ? Form::Cooked : Form::NeedsOnly},
                                  use == Use::Add ? "added scene" : "current scene");
  loads_.drop(std::exchange(load, 0));
}

void SceneSlot::abandon() {
  std::exchange(making_, {}).abandon(scene_.world());
  if (streamer) {
    streamer->abandon();
    streamer.reset();
  }
  loads_.drop(std::exchange(load, 0));
  stage = Stage::Reading;
}

void SceneSlot::save(ByteWriter& out) const {
  out.write(asset);
  out.write(number);
  out.write(use);
  out.write(stage);
  write_binary(owners, out);
  out.write(dropped);
  out.write(load);
  making_.save(out);
  introduction_.save(out);
  out.write(streamer.has_value());
  if (streamer) {
    streamer->save(out);
  }
}

Status SceneSlot::restore(ByteReader& in) {
  asset = in.read<Guid>();
  number = in.read<std::int32_t>();
  use = in.read<Use>();
  stage = in.read<Stage>();
  owners = read_binary<std::vector<Entity>>(in);
  dropped = read_binary<bool>(in);
  load = in.read<LoadId>();
  making_.restore(in);
  introduction_.restore(in);
  if (use > Use::Add || stage > Stage::Ready || (stage != Stage::Ready && !loads_.contains(load))) {
    in.reject();
  }
  if (read_binary<bool>(in)) {
    const CookedScene& cooked = HELIO_TRY(scene_.template_of(asset, asset_type::scene))->cooked;
    start_streaming();
    streamer->set_grid(cooked.streaming.value_or(CellSettings()), cooked.cells);
    streamer->restore(in);
  }
  return {};
}

}  // namespace helio::detail
