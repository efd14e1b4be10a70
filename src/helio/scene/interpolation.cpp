#include "helio/scene/interpolation.hpp"

#include <algorithm>

namespace helio {

Interpolation::Interpolation(World& world, Hierarchy& hierarchy)
    : world_(world), hierarchy_(hierarchy) {
  hierarchy.matrices().on_moving([this](std::span<const Entity> nodes) {
    make_room(world_.index_limit());
    for (const Entity node : nodes) {
      note_moving(node);
    }
  });
}

void Interpolation::make_room(std::size_t index_limit) {
  if (index_limit > tracks_.size()) {
    tracks_.resize(index_limit);
    is_unreported_.resize(index_limit);
    unreported_.reserve(tracks_.capacity());
  }
}

void Interpolation::note_moving(Entity node) {
  Track& track = tracks_[node.index];
  if (track.generation != node.generation) {
    track = {node.generation, tick_, nowhere};
    note_unreported(node.index);
  } else if (track.tick != tick_) {
    track = {node.generation, tick_, static_cast<std::uint32_t>(moves_.size())};
    moves_.push_back({hierarchy_.world_matrix(node), node});
  }
}

void Interpolation::note_unreported(std::uint32_t index) {
  if (!is_unreported_[index]) {
    is_unreported_[index] = true;
    unreported_.push_back(index);
  }
}

std::uint32_t Interpolation::move_of(Entity node) const {
  const std::uint32_t move = node.index < tracks_.size() ? tracks_[node.index].move : nowhere;
  return move < moves_.size() && moves_[move].node == node ? move : nowhere;
}

Affine Interpolation::drawn_matrix(Entity node, float fraction) const {
  const Affine& current = hierarchy_.world_matrix(node);
  const std::uint32_t move = move_of(node);
  return move != nowhere ? interpolate(moves_[move].from, current, fraction) : current;
}

void Interpolation::take_changed(const std::function<void(Entity)>& visit) {
  for (const std::uint32_t index : unreported_) {
    is_unreported_[index] = false;
    const Entity node{index, tracks_[index].generation};
    if (world_.alive(node) && move_of(node) == nowhere) {
      visit(node);
    }
  }
  unreported_.clear();
  for (const Move& move : moves_) {
    if (world_.alive(move.node)) {
      visit(move.node);
    }
  }
}

void Interpolation::appear(Entity node) {
  if (node.index < tracks_.size()) {
    tracks_[node.index] = {};
  }
}

void Interpolation::begin_tick() {
  for (const Move& move : moves_) {
    note_unreported(move.node.index);
  }
  moves_.clear();
  skipped_.clear();
  ++tick_;
}

void Interpolation::end_tick() {
  for (const Entity root : skipped_) {
    if (!world_.alive(root)) {
      continue;
    }
    hierarchy_.each_in_subtree(root, [&](Entity node) {
      if (const std::uint32_t move = move_of(node); move != nowhere) {
        moves_[move].from = hierarchy_.world_matrix(node);
      }
    });
  }
}

void Interpolation::forget_all() {
  std::ranges::fill(tracks_, Track());
  moves_.clear();
}

}  // namespace helio
