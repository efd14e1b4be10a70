// One scene, from when it is asked for until it is gone.
#pragma once

#include "helio/scene/detail/streamer.hpp"

namespace helio::detail {

class SceneSlot {
 public:
  enum class Use : std::uint8_t { Preload, Change, Add };
  enum class Stage : std::uint8_t {
    Reading,
    Read,
    Clearing,
    Making,
    MakingCells,
    Introducing,
    Ready
  };

  SceneSlot(Scene& scene, Loads& loads, SceneCounts& counts)
      : scene_(scene), loads_(loads), counts_(counts) {}

  [[nodiscard]] bool in_world() const { return stage >= Stage::Clearing; }
  /// Whether it is a change that has begun, and not ended.
  [[nodiscard]] bool replaces_world() const {
    return use == Use::Change && in_world() && stage != Stage::Ready;
  }
  /// Its nodes, and its first cells. Takes what it does from `work`, and gives whether it is ready.
  /// If it is `strict`, a fault in a node is the error, and `work` must be unlimited.
  Result<bool> arrive(std::int64_t& work, bool strict);
  /// Once it is ready, holds what its nodes need; and with `source`, its own data too.
  void hold_assets(bool source);
  /// Forgets all that is not in the world. The caller frees what is.
  void abandon();
  void start_streaming();

  void save(ByteWriter& out) const;
  Status restore(ByteReader& in);

  Guid asset;
  std::int32_t number = 0;  ///< For `Node::load`.
  Use use = Use::Preload;
  Stage stage = Stage::Reading;
  std::vector<Entity> owners;  ///< Of each request for it. Null stands for those with none.
  bool dropped = false;        ///< It goes at the start of the next tick.
  LoadId load = 0;             ///< Zero once it is ready.
  std::optional<Streamer> streamer;

 private:
  void become_ready();

  Scene& scene_;
  Loads& loads_;
  SceneCounts& counts_;
  Making making_;
  Introduction introduction_;
  AssetRef held_;
};

}  // namespace helio::detail
