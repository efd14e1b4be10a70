#include "helio/nav/components.hpp"

#include "helio/nav/tile_data.hpp"

namespace helio {
namespace {

constexpr FieldOptions extent{.min = 0, .max = 1e5, .unit = "m"};
constexpr FieldOptions anywhere{.min = -1e5, .max = 1e5, .unit = "m"};
constexpr FieldOptions price{.min = 1, .max = 1000};
constexpr FieldOptions inner{.hidden = true};
constexpr std::string_view mesh_doc = "The `name` of its `NavMesh`.";

}  // namespace

void describe(Description<NavMesh>& type) {
  type.doc("Has the cook bake a navigation mesh from the static colliders of its scene.")
      .field("name", &NavMesh::name, "Tells apart the meshes for agents of different sizes.")
      .field("radius", &NavMesh::radius, "Of the agents.", {.min = 0.02, .max = 20, .unit = "m"})
      .field("height", &NavMesh::height, "The headroom that they need.",
             {.min = 0.05, .max = 100, .unit = "m"})
      .field("max_slope", &NavMesh::max_slope, "The steepest that they walk.",
             {.min = 0, .max = 1.3, .unit = "rad"})
      .field("step_height", &NavMesh::step_height, "The highest step that they take, up or down.",
             {.min = 0, .max = 20, .unit = "m"})
      .field("cell_size", &NavMesh::cell_size,
             "How finely it is baked. 0 is a third of the radius, and 0.4 of that is the most.",
             {.min = 0, .max = 8, .unit = "m"})
      .field("size", &NavMesh::size,
             "Of a box round the node, along the world's axes, that it is kept within. 0 is no "
             "limit along that axis.",
             extent)
      .field("mask", &NavMesh::mask, "The layers whose colliders count, as for a `Collider`.")
      .field("may_be_empty", &NavMesh::may_be_empty,
             "Lets a scene cook that has nothing to walk on. A streaming scene's dump has it set.")
      .field("patch_size", &NavMesh::patch_size, {}, inner);
}

void describe(Description<NavTiles>& type) {
  type.field("patch", &NavTiles::patch, {}, {.asset_type = asset_type::navigation})
      .field("baked_probe", &NavTiles::baked_probe);
}

void describe(Description<NavObstacle>& type) {
  type.doc("A box that paths go round, such as a door. Colliders on and below it are not baked.")
      .field("size", &NavObstacle::size, "The full extents.", extent)
      .field("offset", &NavObstacle::offset, "From the node to the box's centre.", anywhere)
      .field("blocking", &NavObstacle::blocking, "Whether it is in the way now.");
}

void describe(Description<NavArea>& type) {
  type.doc("A box within which the ground costs more to cross.")
      .field("size", &NavArea::size, "The full extents.", extent)
      .field("cost", &NavArea::cost, "How many metres of plain ground a metre counts as.", price);
}

void describe(Description<NavLink>& type) {
  type.doc("A jump that paths may take, from the node.")
      .field("to", &NavLink::to, "Where it lands, in the node's space.", anywhere)
      .field("both_ways", &NavLink::both_ways, "Whether it can be jumped back.")
      .field("cost", &NavLink::cost, "How many metres of plain ground a metre counts as.", price)
      .field("height", &NavLink::height, "Of the arc, over the higher end.",
             {.min = 0.01, .max = 100, .unit = "m"})
      .field("mesh", &NavLink::mesh, mesh_doc);
}

void describe(Description<Waypoint>& type) {
  type.field("at", &Waypoint::at)
      .field("dearest", &Waypoint::dearest)
      .field("jump", &Waypoint::jump);
}

void describe(Description<NavStatus>& type) {
  type.choices({"idle", "moving", "jumping", "arrived", "unreachable"});
}

void describe(Description<NavAgent>& type) {
  type.doc("Steers the node's `Character` to a goal; or, if it has none, moves the node itself.")
      .field("mesh", &NavAgent::mesh, mesh_doc)
      .field("speed", &NavAgent::speed, "At most.", {.min = 0, .max = 100, .unit = "m/s"})
      .field("acceleration", &NavAgent::acceleration, "At most, but to avoid a collision.",
             {.min = 0.1, .max = 1e4, .unit = "m/s²"})
      .field("turn_speed", &NavAgent::turn_speed,
             "How fast its -Z turns to where it is going. 0 leaves the rotation alone.",
             {.min = 0, .max = 1e4, .unit = "rad/s"})
      .field("radius", &NavAgent::radius, "Other agents keep out of it.",
             {.min = 0, .max = 20, .unit = "m"})
      .field("stop_distance", &NavAgent::stop_distance, "How near the goal it has arrived.", extent)
      .field("target", &NavAgent::target, "A node whose place is its goal, wherever that goes.")
      .field("enabled", &NavAgent::enabled,
             "Off, it leaves the node to others, and keeps its goal. Agents still go round it.")
      .field("status", &NavAgent::status,
             "It is `unreachable` once it stands at the nearest point to such a goal.",
             {.read_only = true})
      .field("goal", &NavAgent::goal, "Where it was last sent.", {.unit = "m", .read_only = true})
      .field("velocity", &NavAgent::velocity, "What it is steering at.",
             {.unit = "m/s", .read_only = true})
      .field("remaining", &NavAgent::remaining, "The length of the rest of its path.",
             {.unit = "m", .read_only = true})
      .field("reachable", &NavAgent::reachable, "Whether its latest path leads to the goal itself.",
             {.read_only = true})
      .field("on_mesh", &NavAgent::on_mesh, "Whether it stands on the mesh, or beside it.",
             {.read_only = true})
      .field("path", &NavAgent::path, {}, inner)
      .field("asked", &NavAgent::asked, {}, inner)
      .field("planned_on", &NavAgent::planned_on, {}, inner)
      .field("lost", &NavAgent::lost, {}, inner)
      .field("flight", &NavAgent::flight, {}, inner)
      .field("landing", &NavAgent::landing, {}, inner)
      .field("cut_short", &NavAgent::cut_short, {}, inner)
      .field("doublings", &NavAgent::doublings, {}, inner)
      .field("stopped_short", &NavAgent::stopped_short, {}, inner)
      .field("stopped_at", &NavAgent::stopped_at, {}, inner)
      .field("path_end", &NavAgent::path_end, {}, inner)
      .field("last_place", &NavAgent::last_place, {}, inner)
      .field("balked", &NavAgent::balked, {}, inner)
      .field("detour", &NavAgent::detour, {}, inner)
      .field("detours", &NavAgent::detours, {}, inner);
}

void describe(Description<NavBudget>& type) {
  constexpr FieldOptions polygons{.min = 1, .max = 1e9};
  type.field("budget", &NavBudget::budget,
             "How many polygons the agents' searches may visit in a tick, on average.", polygons)
      .field("search_limit", &NavBudget::search_limit,
             "How many a search visits before it settles for the nearest point so far.", polygons)
      .field("debt", &NavBudget::debt, {}, inner);
}

void describe(Description<NavArrived>& type) {
  type.doc("An agent has reached its goal.").field("entity", &NavArrived::entity);
}

void describe(Description<NavUnreachable>& type) {
  type.doc("An agent has come as near as it can to a goal that it cannot reach.")
      .field("entity", &NavUnreachable::entity);
}

void describe(Description<NavJumped>& type) {
  type.doc("An agent has taken off along a `NavLink`.")
      .field("entity", &NavJumped::entity)
      .field("to", &NavJumped::to, "Where it will land.");
}

}  // namespace helio
