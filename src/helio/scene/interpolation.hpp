// Where nodes are drawn: between their world matrices of the last two ticks. This is presentation;
// the simulation tells it things and never asks. It costs nothing for nodes that stand still.
#pragma once

#include <functional>
#include <vector>

#include "helio/scene/hierarchy.hpp"

namespace helio {

class Interpolation {
 public:
  Interpolation(World& world, Hierarchy& hierarchy);
  Interpolation(const Interpolation&) = delete;
  Interpolation& operator=(const Interpolation&) = delete;

  /// `fraction` is `Frame::fraction`. O(1).
  [[nodiscard]] Affine drawn_matrix(Entity node, float fraction) const;

  /// Calls `visit` once for each live node whose drawn matrix may differ from what it was at the
  /// last call. It forgets them as it goes, so only the renderer may call it.
  void take_changed(const std::function<void(Entity)>& visit);

  /// The node, and all below it, jump in this tick and are not drawn on the way.
  void skip(Entity node) { skipped_.push_back(node); }

  /// A node that has come back under its old handle is new.
  void appear(Entity node);

  /// Before anything moves in a tick; also after a load, so that nothing is drawn on the way.
  void begin_tick();
  /// After the tick's last `Hierarchy::update`.
  void end_tick();
  /// For entities up to this index.
  void make_room(std::size_t index_limit);
  /// After a restore: every node is new.
  void forget_all();

 private:
  static constexpr std::uint32_t nowhere = 0xffffffff;

  /// Only a node that moves in this tick has a second matrix.
  struct Track {
    std::uint32_t generation = 0;
    std::uint32_t tick = 0;        ///< The last in which it moved or appeared.
    std::uint32_t move = nowhere;  ///< Its place in `moves_` in that tick, unless it appeared.
  };

  struct Move {
    Affine from;
    Entity node;
  };

  void note_moving(Entity node);
  void note_unreported(std::uint32_t index);
  /// `nowhere` if it is drawn where it is.
  [[nodiscard]] std::uint32_t move_of(Entity node) const;

  World& world_;
  Hierarchy& hierarchy_;
  std::uint32_t tick_ = 1;
  std::vector<Move> moves_;
  LargeVector<Track> tracks_;  ///< By entity index, as the next two.
  std::vector<bool> is_unreported_;
  /// They appeared, or moved in an earlier tick, since the last frame.
  std::vector<std::uint32_t> unreported_;
  std::vector<Entity> skipped_;
};

}  // namespace helio
