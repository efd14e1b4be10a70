#include "helio/cook/cells/cut.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "helio/cook/scenes/node_access.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/volumes.hpp"
#include "helio/script/scripts.hpp"

namespace helio::cooking {
namespace {

/// A unit; or a group, which is one node that stays.
struct Piece {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  bool stays = false;
};

void make_characters_observe(std::span<SceneNode> nodes) {
  if (std::ranges::any_of(nodes, has_any<Observer>)) {
    return;
  }
  // A crowd of observers would keep the whole world loaded.
  const auto is_hero = [](const SceneNode& node) {
    return has_any<Character>(node) &&
           (node.roles.persistent || std::ranges::contains(node.tags, "player"));
  };
  const bool has_hero = std::ranges::any_of(nodes, is_hero);
  for (SceneNode& node : nodes) {
    if (has_hero ? is_hero(node) : has_any<Character>(node)) {
      add_component(node, Observer());
    }
  }
}

bool must_stay(SceneNode& node) {
  const auto* const light = find_component<Light>(node);
  return node.roles.persistent || unstreamed(node) || has_any<Camera, Observer, Sky>(node) ||
         (light != nullptr && light->kind == LightKind::Directional);
}

bool is_bare(SceneNode& node) {
  return node.tags.empty() && node.components.size() == (has_any<Transform>(node) ? 1 : 0) &&
         !must_stay(node);
}

/// Whether it is within one cell's size of the square that its centre is in.
bool fits_a_cell(const Box& bounds, float size) {
  const CellPlace place = cell_at(bounds.center(), size);
  const auto fits = [&](double index, int axis) {
    return bounds.min[axis] >= (index - 1) * size && bounds.max[axis] <= (index + 2) * size;
  };
  return fits(place.x, 0) && fits(place.z, 2);
}

class Cutter {
 public:
  Cutter(std::span<SceneNode> nodes, std::span<const Placement> placements, float size)
      : nodes_(nodes), placements_(placements), size_(size) {}

  Cut cut() && {
    make_characters_observe(nodes_);
    find_pieces();
    keep_what_stayers_use();
    mark_referenced();
    Cut cut;
    std::map<CellPlace, CutCell> cells;
    for (const Piece& piece : pieces_) {
      if (piece.stays) {
        cut.always_there.append_range(std::views::iota(piece.first, piece.end));
      } else {
        const CellPlace place = cell_at(placements_[piece.first].bounds.center(), size_);
        add_unit(piece, cells.try_emplace(place, place).first->second);
      }
    }
    cut.cells.assign_range(cells | std::views::values | std::views::as_rvalue);
    return cut;
  }

 private:
  [[nodiscard]] std::span<SceneNode> nodes_of(const Piece& piece) const {
    return nodes_.subspan(piece.first, piece.end - piece.first);
  }

  void find_pieces() {
    for (std::uint32_t first = 0; first < nodes_.size(); first = pieces_.back().end) {
      const Placement& placed = placements_[first];
      const Vec3 span = placed.bounds.size();
      const bool group = is_bare(nodes_[first]) && std::max(span.x, span.z) > size_;
      Piece piece{first, group ? first + 1 : placed.end};
      piece.stays = group || !placed.somewhere || !fits_a_cell(placed.bounds, size_) ||
                    std::ranges::any_of(nodes_of(piece), must_stay);
      piece_of_.resize(piece.end, pieces_.size());
      pieces_.push_back(piece);
    }
  }

  /// A script can cope with a node that is not there. Other components are not written to.
  void keep_what_stayers_use() {
    std::vector<Piece> waiting(std::from_range, std::views::filter(pieces_, &Piece::stays));
    const std::function<void(Entity&)> keep = [&](Entity target) {
      if (target && !std::exchange(pieces_[piece_of_[target.index]].stays, true)) {
        waiting.push_back(pieces_[piece_of_[target.index]]);
      }
    };
    while (!waiting.empty()) {
      const std::span<SceneNode> nodes = nodes_of(waiting.back());
      waiting.pop_back();
      for (SceneNode& node : nodes) {
        for (Instance& component : node.components) {
          if (component.type().id != type_id<Scripts>) {
            visit_entities(component.type(), component.data(), keep);
          }
        }
      }
    }
  }

  void mark_referenced() {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      unstreamed(nodes_[index]) = false;
      renumber(nodes_[index], [&](std::size_t target) {
        nodes_[target].roles.referenced |= piece_of_[target] != piece_of_[index];
        return target;
      });
    }
  }

  void add_unit(const Piece& unit, CutCell& cell) {
    NodeRoles& roles = nodes_[unit.first].roles;
    roles.unit = true;
    roles.lasting = std::ranges::any_of(nodes_of(unit), [](const SceneNode& node) {
      return node.roles.referenced || !node.tags.empty() || has_any<Scripts>(node);
    });
    cell.bounds = enclosing(cell.bounds, placements_[unit.first].bounds);
    for (std::uint32_t index = unit.first; index < unit.end; ++index) {
      cell.ground = enclosing(cell.ground, placements_[index].ground);
      cell.nodes.push_back(index);
    }
  }

  std::span<SceneNode> nodes_;
  std::span<const Placement> placements_;
  float size_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> piece_of_;  ///< For each node.
};

}  // namespace

Cut cut_scene(std::span<SceneNode> nodes, std::span<const Placement> placements, float cell_size) {
  return Cutter(nodes, placements, cell_size).cut();
}

}  // namespace helio::cooking
