// The part of `Streamer` that says where cells are, and which are wanted.
#include <algorithm>

#include "helio/scene/detail/streamer.hpp"
#include "helio/scene/volumes.hpp"

namespace helio::detail {

void Streamer::set_grid(CellSettings settings, std::span<const CellInfo> cells) {
  settings_ = settings;
  infos_.assign_range(cells);
}

const CellInfo* Streamer::info_at(CellPlace place) const {
  const auto found = std::ranges::lower_bound(infos_, place, {}, &CellInfo::place);
  return found != infos_.end() && found->place == place ? &*found : nullptr;
}

void Streamer::each_sleeping_near(Vec3 point, float radius, auto visit) const {
  const CellPlace low = cell_at(point - radius - settings_.size, settings_.size);
  const CellPlace high = cell_at(point + radius + settings_.size, settings_.size);
  for (std::int32_t x = low.x; x <= high.x && !sleeping_.empty(); ++x) {
    for (auto entry = sleeping_.lower_bound({x, low.z});
         entry != sleeping_.end() && entry->first <= CellPlace{x, high.z}; ++entry) {
      visit(entry->first, entry->second.ground);
    }
  }
}

Box Streamer::square_of(CellPlace place) const {
  const Vec3 corner = Vec3(place.x, 0, place.z) * settings_.size;
  return {corner, corner + Vec3(settings_.size, 0, settings_.size)};
}

Box Streamer::extent_of(CellPlace place, const CellInfo* info) const {
  const auto asleep = sleeping_.find(place);
  return enclosing(enclosing(square_of(place), info != nullptr ? info->bounds : Box()),
                   asleep != sleeping_.end() ? asleep->second.ground : Box());
}

Box Streamer::ground_of(Entity root, CellPlace place) const {
  Box ground;
  scene_.hierarchy().each_in_subtree(root, [&](Entity node) {
    ground = enclosing(ground, scene_.scenes().solids.ground_of(node));
  });
  const Box square = square_of(place);
  const Vec3 beyond(settings_.size, std::numeric_limits<float>::max(), settings_.size);
  return {glm::max(ground.min, square.min - beyond), glm::min(ground.max, square.max + beyond)};
}

float Streamer::distance_to(CellPlace place) const {
  const Box extent = extent_of(place, info_at(place));
  float nearest = std::numeric_limits<float>::max();
  for (const Eye& eye : eyes_) {
    nearest = std::min(nearest, ground_distance(extent, eye.position) / eye.reach);
  }
  return nearest;
}

CellPlace Streamer::place_of(const Unit& unit) const {
  const Vec3 root = scene_.hierarchy().current_world_matrix(unit.root).position();
  return cell_at(root + Vec3(unit.offset.x, 0, unit.offset.y), settings_.size);
}

Streamer::Unit Streamer::new_unit(Entity root, std::uint64_t id, CellPlace home) const {
  // A model may lie far from its node, as a terrain's tile does from the world's origin.
  const Vec3 position = scene_.hierarchy().current_world_matrix(root).position();
  const Box square = square_of(home);
  const Vec3 inset(settings_.size / 64, 0, settings_.size / 64);
  const Vec3 offset = glm::clamp(position, square.min + inset, square.max - inset) - position;
  return {.root = root,
          .parent = scene_.hierarchy().parent(root),
          .id = id,
          .home = info_at(home)->nodes,
          .offset = {offset.x, offset.z}};
}

void Streamer::find_eyes() {
  eyes_.clear();
  const auto add = [&](Entity node, float reach) {
    eyes_.emplace_back(scene_.hierarchy().current_world_matrix(node).position(), reach);
  };
  scene_.world().each<const Observer, Without<Inactive>>(
      [&](Entity node, const Observer& observer) { add(node, observer.reach); });
  if (const Entity camera = scene_.active_camera();
      camera && !scene_.world().has<Observer>(camera)) {
    add(camera, 1);
  }
  // The cook gives an `Observer` to the file's characters, but these may be from another scene.
  scene_.scenes().solids.each_character([this](Entity node) {
    if (scene_.valid(node) && scene_.world().get<Node>(node)->persistent &&
        !scene_.world().has<Observer>(node)) {
      eyes_.emplace_back(scene_.hierarchy().current_world_matrix(node).position(), 1);
    }
  });
}

void Streamer::choose_cells() {
  find_eyes();
  for (const Eye& eye : eyes_) {
    const float radius = settings_.load_radius * eye.reach;
    const auto consider = [&](CellPlace place, const CellInfo* info) {
      if (ground_distance(extent_of(place, info), eye.position) <= radius &&
          !cells_.contains(place)) {
        request(place);
      }
    };
    each_info_near(eye.position, radius,
                   [&](const CellInfo& info) { consider(info.place, &info); });
    each_sleeping_near(eye.position, radius,
                       [&](CellPlace place, const Box&) { consider(place, nullptr); });
  }
  for (auto& [place, cell] : cells_) {
    cell.distance = distance_to(place);
    if (cell.state != State::Requested && cell.state != State::Loaded) {
      continue;
    }
    // With no observer, as between one camera and the next, all stays as it is.
    if (cell.distance > settings_.unload_radius && !eyes_.empty()) {
      set_state(cell, State::Leaving);
    } else if (cell.state == State::Requested) {
      loads_.set_priority(cell.load, std::floor(cell.distance));
    }
  }
}

bool Streamer::lacks_ground(Vec3 point, float radius) const {
  // Well within the load radius, so that an observer never waits at a cell that is not coming.
  const float margin = std::min(std::max(1.5F, radius), settings_.load_radius / 2);
  bool lacks = false;
  const auto consider = [&](CellPlace place, const Box& ground) {
    if (!lacks && ground_distance(ground, point) <= margin) {
      const auto cell = cells_.find(place);
      lacks =
          cell == cells_.end() || cell->second.state != State::Loaded || cell->second.groundless;
    }
  };
  each_info_near(point, margin, [&](const CellInfo& info) { consider(info.place, info.ground); });
  each_sleeping_near(point, margin, consider);
  return lacks;
}

void Streamer::add_stand_ins(Vec3 eye, std::vector<StandIn>& found) const {
  auto cell = cells_.begin();
  const float radius = std::max(settings_.stand_in_radius, settings_.unload_radius);
  each_info_near(eye, radius, [&](const CellInfo& info) {
    while (cell != cells_.end() && cell->first < info.place) {
      ++cell;
    }
    const Cell* const near =
        cell != cells_.end() && cell->first == info.place ? &cell->second : nullptr;
    const bool broken = near != nullptr && near->broken;
    if (broken ||
        (info.stand_in && ground_distance(info.bounds, eye) < settings_.stand_in_radius)) {
      const bool made = near != nullptr && !broken &&
                        (near->state == State::Introducing || near->state == State::Loaded);
      if (made && !near->drawable) {
        near->drawable = loads_.can_show(near->load);
      }
      found.emplace_back(std::pair(load_, info.place), info.stand_in, info.bounds,
                         !(made && near->drawable), broken);
    }
  });
}

}  // namespace helio::detail
