#include "helio/nav/navigation.hpp"

#include "helio/nav/detail/crowd.hpp"
#include "helio/nav/detail/nav_functions.hpp"
#include "helio/nav/drawing.hpp"

namespace helio {

struct Navigation::Running {
  explicit Running(Scene& owner) : scene(owner), meshes(owner), crowd(owner, meshes) {}

  Scene& scene;
  detail::Meshes meshes;
  detail::Crowd crowd;
  Pathfinder finder;
  FoundPath found;
  bool shown = false;
};

Navigation::Navigation() = default;
Navigation::~Navigation() = default;

void Navigation::declare(Registry& registry) {
  registry.component<NavMesh>();
  registry.component<NavObstacle>();
  registry.component<NavArea>();
  registry.component<NavLink>();
  registry.component<NavAgent>();
  registry.internal_component<NavTiles>();
  registry.resource<NavBudget>("nav");
  registry.event<NavArrived>("nav_arrived");
  registry.event<NavUnreachable>("nav_unreachable");
  registry.event<NavJumped>("nav_jump");
  detail::declare_nav_functions(registry, *this);
}

Status Navigation::start(Simulation& simulation) {
  running_ = std::make_unique<Running>(simulation.module<Scene>());
  simulation.schedule().add({.name = "nav.steer",
                             .phase = Phase::PostUpdate,
                             .before = {scene_system::steered},
                             .run = [this] {
                               running_->meshes.refresh();
                               running_->crowd.tick();
                               if (running_->shown) {
                                 draw();
                               }
                             }});
  return {};
}

void Navigation::stop() {
  running_->meshes.forget();
}

Result<const NavGraph*> Navigation::mesh(std::string_view name) {
  running_->meshes.refresh();
  return &HELIO_TRY(running_->meshes.named(name))->graph;
}

Result<const FoundPath*> Navigation::path(Vec3 from, Vec3 to, std::string_view name) {
  const NavGraph& graph = *HELIO_TRY(mesh(name));
  const std::optional<NavSpot> start = graph.nearest(from, NavGraph::snap_reach);
  if (!start) {
    return nullptr;
  }
  const std::int64_t limit = running_->scene.world().resource<NavBudget>().search_limit;
  running_->finder.find(graph, *start, to, limit, running_->found);
  return &running_->found;
}

void Navigation::send(Entity agent, Vec3 goal) {
  NavAgent& state = *running_->scene.world().edit<NavAgent>(agent);
  state.target = {};
  state.doublings = 0;
  detail::set_goal(state, goal, running_->scene.simulation().tick());
}

void Navigation::halt(Entity agent) {
  NavAgent& state = *running_->scene.world().edit<NavAgent>(agent);
  state.target = {};
  detail::drop_goal(state);
}

void Navigation::draw() {
  Scene& scene = running_->scene;
  running_->meshes.refresh();
  for (const detail::NamedMesh& each : std::views::values(running_->meshes.all())) {
    draw_mesh(scene.debug_lines(), each.graph, scene.view().position);
  }
  scene.world().each<const NavAgent, Without<Inactive>>([&](Entity node, const NavAgent& agent) {
    if (const auto own = running_->meshes.named(agent.mesh)) {
      draw_path(scene.debug_lines(), (*own)->graph,
                scene.hierarchy().current_world_matrix(node).position(),
                std::vector(agent.path.rbegin(), agent.path.rend()), agent.reachable);
    }
  });
}

void Navigation::show(bool shown) {
  running_->shown = shown;
}

}  // namespace helio
