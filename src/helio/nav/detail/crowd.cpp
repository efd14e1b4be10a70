#include "helio/nav/detail/crowd.hpp"

#include "helio/core/portable_math.hpp"
#include "helio/nav/flat.hpp"
#include "helio/nav/walking.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t walkers_in_a_job = 32;
/// In seconds: how soon one that stands beside the mesh is back on it.
constexpr float homing_time = 0.2F;
/// In metres: how much further from its target than it stopped one may be pushed, and still rest.
constexpr float leash = 1;

}  // namespace

Crowd::Crowd(Scene& scene, const Meshes& meshes) : scene_(scene), meshes_(meshes) {
  if (const Result<const Type*> type = scene.simulation().registry().find_component("Character")) {
    const auto field = [&](std::string_view name) {
      const auto found = std::ranges::find((*type)->fields, name, &Field::name);
      HELIO_ASSERT(found != (*type)->fields.end(), "a Character lacks a field that agents need");
      return &*found;
    };
    character_ = {*type, field("velocity"), field("grounded"), field("gravity")};
  }
}

void Crowd::tick() {
  Simulation& simulation = scene_.simulation();
  const float seconds = simulation.time().game.seconds();
  if (seconds <= 0) {
    return;
  }
  gather();
  const auto in_parallel = [&](std::string_view name, const auto& step) {
    const auto body = [&](std::size_t first, std::size_t end) {
      std::ranges::for_each(std::span(walkers_).subspan(first, end - first), step);
    };
    simulation.jobs().parallel_for(walkers_.size(), walkers_in_a_job, body, name);
  };
  in_parallel("find agents' footing", [](Walker& walker) {
    if (walker.graph != nullptr) {
      walker.spot =
          walker.graph->nearest(walker.position, NavGraph::snap_reach).value_or(NavSpot());
    }
  });
  planner_.plan(walkers_, scene_.world().resource<NavBudget>(), simulation.jobs());
  in_parallel("follow paths", [&](Walker& walker) {
    if (walker.walks()) {
      follow_path(walker, seconds, simulation.tick());
    }
  });
  avoidance_.survey(walkers_);
  in_parallel("avoid agents", [&](Walker& walker) {
    const auto choice = walker.walks() ? avoidance_.choose(walker, seconds) : Avoidance::Choice();
    walker.chosen = choice.velocity;
    if (choice.crowded_out) {
      end_path(walker, simulation.tick());
    }
  });
  for (Walker& walker : walkers_) {
    walker.agent->last_place = walker.position;
    if (walker.agent->enabled) {
      note_footing(walker);
      move(walker, seconds);
      turn(walker, seconds);
      tell(walker);
    } else {
      let_go(walker);
    }
  }
}

void Crowd::let_go(const Walker& walker) {
  NavAgent& agent = *walker.agent;
  agent.velocity = walker.legs.velocity != nullptr ? *walker.legs.velocity : Vec3(0);
  if (agent.status == NavStatus::Jumping) {
    abandon_jump(agent, scene_.simulation().tick());
  }
}

void Crowd::gather() {
  walkers_.clear();
  scene_.world().each<NavAgent, const Node, Without<Inactive>>(
      [&](Entity node, NavAgent& agent, const Node& identity) {
        if (!identity.destroyed && !identity.arriving) {
          walkers_.push_back({node, &agent});
        }
      });
  for (Walker& walker : walkers_) {
    walker.legs = legs_of(walker.node);
    walker.position = scene_.hierarchy().current_world_matrix(walker.node).position();
    const auto mesh = meshes_.all().find(walker.agent->mesh);
    walker.graph = mesh != meshes_.all().end() ? &mesh->second.graph : nullptr;
    follow_target(walker);
  }
}

Legs Crowd::legs_of(Entity node) {
  void* const character = character_ ? scene_.world().edit(node, *character_->type) : nullptr;
  if (character == nullptr) {
    return {};
  }
  auto* const velocity = static_cast<Vec3*>(character_->velocity->in(character));
  const float gravity = *static_cast<float*>(character_->gravity->in(character));
  if (gravity < 0.1F) {
    return {.velocity = velocity, .weightless = true};
  }
  return {velocity, *static_cast<bool*>(character_->grounded->in(character)), gravity};
}

void Crowd::follow_target(const Walker& walker) {
  NavAgent& agent = *walker.agent;
  if (!scene_.valid(agent.target)) {
    return;
  }
  const Vec3 place = scene_.hierarchy().current_world_matrix(agent.target).position();
  // The further off it is, the less its moves matter yet.
  const float slack = 0.2F + 0.1F * agent.remaining;
  const bool pushed_away = agent.rests() && glm::distance(walker.position, place) >
                                                glm::distance(agent.stopped_at, place) + leash;
  if (agent.status == NavStatus::Idle || pushed_away || glm::distance(place, agent.goal) > slack) {
    set_goal(agent, place, scene_.simulation().tick());
  }
}

void Crowd::note_footing(const Walker& walker) {
  NavAgent& agent = *walker.agent;
  if (walker.spot.polygon != nullptr) {
    agent.on_mesh = true;
    return;
  }
  const bool in_the_air = agent.status == NavStatus::Jumping || !walker.legs.grounded;
  if (in_the_air || !agent.on_mesh || scene_.scenes().changing()) {
    return;
  }
  const Result<const NamedMesh*> mesh = meshes_.named(agent.mesh);
  if (mesh && (*mesh)->is_unloaded_at(walker.position)) {
    return;
  }
  agent.on_mesh = false;
  const Vec3 at = walker.position;
  const std::string cause =
      mesh ? text(
                 "at ({:.1f}, {:.1f}, {:.1f}) it is over {} m off the navigation mesh, so it stays "
                 "where it is",
                 at.x, at.y, at.z, NavGraph::snap_reach)
           : mesh.error().message;
  scene_.simulation().log().warn(scene_.fault_in(walker.node, "NavAgent: " + cause).describe());
}

void Crowd::move(Walker& walker, float seconds) {
  NavAgent& agent = *walker.agent;
  Vec3* const legs = walker.legs.velocity;
  Vec3 place = walker.position;
  if (agent.status == NavStatus::Jumping) {
    fly(walker, seconds);
    const float fall = walker.legs.gravity * seconds;
    const Vec3 mean = agent.velocity - Vec3(0, fall / 2, 0);
    if (walker.legs.weightless) {
      *legs = mean;
    } else if (legs != nullptr) {
      *legs = {mean.x, walker.news == News::Jumped ? agent.velocity.y : legs->y, mean.z};
    }
    place += mean * seconds;
    agent.velocity.y -= fall;
  } else if (walker.spot.polygon == nullptr) {
    agent.velocity = Vec3(0);
    if (legs != nullptr && walker.legs.grounded) {
      *legs = {0, legs->y, 0};
    }
  } else {
    agent.velocity = flat::at_height(walker.chosen, 0);
    const Vec2 off = flat::of(walker.spot.at - walker.position);
    if (legs != nullptr) {
      const Vec2 homing =
          walker.wanted != Vec2(0) ? flat::at_most(off / homing_time, agent.speed) : Vec2(0);
      *legs = flat::at_height(walker.chosen + homing, legs->y);
    } else {
      place = slide(walker.spot, flat::of(walker.spot.at) + walker.chosen * seconds).at;
    }
  }
  if (legs == nullptr && place != walker.position) {
    scene_.hierarchy().set_world_position(walker.node, place);
  }
}

void Crowd::turn(const Walker& walker, float seconds) {
  const NavAgent& agent = *walker.agent;
  // One that is jostled still faces its way.
  const Vec2 heading = flat::of(agent.velocity) + walker.wanted;
  const bool travels = agent.status == NavStatus::Moving || agent.status == NavStatus::Jumping;
  if (!travels || agent.turn_speed == 0 || flat::squared(heading) < 0.01F) {
    return;
  }
  Hierarchy& hierarchy = scene_.hierarchy();
  const Quat rotation = hierarchy.current_world_pose(walker.node).rotation;
  const Vec2 facing = flat::of(rotation * Vec3(0, 0, -1));
  const auto angle =
      static_cast<float>(portable::atan2(flat::cross(heading, facing), glm::dot(heading, facing)));
  const float most = agent.turn_speed * seconds;
  hierarchy.set_world_rotation(
      walker.node,
      glm::normalize(axis_angle({0, 1, 0}, std::clamp(angle, -most, most)) * rotation));
}

void Crowd::tell(const Walker& walker) {
  EventQueue& events = scene_.simulation().events();
  if (walker.news == News::Arrived) {
    events.emit(NavArrived{walker.node});
  } else if (walker.news == News::Unreachable) {
    events.emit(NavUnreachable{walker.node});
  } else if (walker.news == News::Jumped) {
    events.emit(NavJumped{walker.node, walker.agent->landing});
  }
}

}  // namespace helio::detail
