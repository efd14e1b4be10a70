// The part of `Viewport` that looks: its cameras, its picture, and the game's share of the input.
#include "helio/editor/panels/viewport.hpp"

#include "helio/core/hash.hpp"
#include "helio/core/serialize.hpp"
#include "helio/editor/guides.hpp"
#include "helio/editor/picking.hpp"
#include "helio/input/camera_rig.hpp"
#include "helio/nav/navigation.hpp"
#include "helio/physics/physics.hpp"
#include "helio/scene/volumes.hpp"
#include "helio/ui/ui.hpp"

namespace helio::editing {
namespace {

/// Each is a draw of its own.
constexpr std::size_t most_outlined = 4096;

Extent extent_of(const Area& area) {
  const glm::uvec2 size(glm::max(area.size(), Vec2(0)));
  return {size.x, size.y};
}

/// Between the nodes if there are two, and from each agent to its target.
std::vector<std::pair<Entity, Entity>> trips_of(const Workspace& work,
                                                std::span<const Entity> selected) {
  std::vector<std::pair<Entity, Entity>> trips;
  if (selected.size() == 2) {
    trips.emplace_back(selected[0], selected[1]);
  }
  const Scene& scene = work.shown_scene();
  const Context& context = work.tab()->context;
  for (const Entity node : selected | std::views::take(64)) {
    if (!scene.world().has<NavAgent>(node)) {
      continue;
    }
    // A stage's components have no references between nodes.
    const Resolved agent = *resolve(context, scene.uid_of(node));
    const Value target = get_property(context.library, agent, "NavAgent.target")->value;
    if (const Entity other = work.mirror()->entity_of(text_of(target.find("node")))) {
      trips.emplace_back(node, other);
    }
  }
  return trips;
}

}  // namespace

void Viewport::draw(float below) {
  Tab& tab = *desk_.work.tab();
  const Vec2 corner = glm::round(from_gui(ImGui::GetCursorScreenPos()));
  const Vec2 size =
      glm::max(glm::floor(from_gui(ImGui::GetContentRegionAvail()) - Vec2(0, below)), Vec2(1));
  lens_.area = {corner, corner + size};
  ImGui::InvisibleButton("view", to_gui(size), ImGuiButtonFlags_MouseButtonMask_);
  desk_.gui.mark("viewport");
  hovered_ = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (!tab.eye || std::exchange(desk_.requests.frame, false)) {
    frame_selection(tab.eye ? *tab.eye : tab.eye.emplace());
  }
  const HostedRun* const run = desk_.work.run();
  const bool is_played = run != nullptr && desk_.shows_game_camera() && !run->held();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || (run != nullptr && !is_played)) {
    desk_.game_has_keys = is_played && hovered_;
  }
  if (!desk_.shows_game_camera()) {
    steer(*tab.eye);
  }
  lens_.view = view();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(to_gui(desk_.work.picture()), to_gui(lens_.area.min), to_gui(lens_.area.max));
  list.PushClipRect(to_gui(lens_.area.min), to_gui(lens_.area.max), true);
  if (!is_played) {
    draw_markers();
    take_asset();
    if (!use_gizmo()) {
      pick();
    }
  }
  desk_.dragging = drag_ || arriving_;
  if (desk_.work.playing() != nullptr) {
    list.AddRect(to_gui(lens_.area.min), to_gui(lens_.area.max),
                 desk_.game_has_keys ? ink::accent : ink::warning);
  }
  list.PopClipRect();
}

View Viewport::view() const {
  const Tab& tab = *desk_.work.tab();
  Scene& scene = desk_.work.shown_scene();
  View view = desk_.shows_game_camera() ? scene.view() : tab.eye->view();
  const CameraRig* const rig = scene.world().get<CameraRig>(view.node);
  if (rig == nullptr || desk_.work.run() != nullptr) {
    return view;
  }
  // No rig runs on a stage, so it is put where the game would start it.
  const Resolved node = *resolve(tab.context, scene.uid_of(view.node));
  const Value target = get_property(tab.context.library, node, "CameraRig.target")->value;
  const std::string_view anchor = target.is_null() ? node.parent : text_of(target.find("node"));
  const Pose pose =
      resting_pose(*rig, world_matrix(tab.context, anchor).value_or(Affine()).position());
  view.position =
      rig->kind == RigKind::FirstPerson && target.is_null() ? view.position : pose.position;
  view.rotation = pose.rotation;
  return view;
}

void Viewport::steer(Eye& eye) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 motion = from_gui(io.MouseDelta) / lens_.area.size().y;
  const auto drags = [](ImGuiMouseButton button) {
    return ImGui::IsItemActive() && ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button);
  };
  eye.zoom(hovered_ && !drag_ ? io.MouseWheel : 0);
  if (drags(ImGuiMouseButton_Right)) {
    const auto axis = [&](std::string_view less, std::string_view more) {
      return (desk_.gui.is_down(more) ? 1.0F : 0.0F) - (desk_.gui.is_down(less) ? 1.0F : 0.0F);
    };
    const float speed = std::max(eye.distance, 3.0F) * (io.KeyShift ? 3.0F : 1.0F);
    eye.look(motion);
    eye.fly(Vec3(axis("key/a", "key/d"), axis("key/q", "key/e"), axis("key/w", "key/s")) * speed *
            std::min(io.DeltaTime, 0.2F));
  } else if (drags(ImGuiMouseButton_Middle) ||
             (drags(ImGuiMouseButton_Left) && io.KeyAlt && !drag_)) {
    io.KeyShift ? eye.pan(motion) : eye.orbit(motion);
  }
}

void Viewport::frame_selection(Eye& eye) {
  Scene& scene = desk_.work.shown_scene();
  Box box;
  for (const Entity node : desk_.work.shown_entities(desk_.selected())) {
    box = enclosing(box, subtree_box(scene, node));
  }
  if (desk_.selected().empty()) {
    scene.world().each<const Node, Without<Inactive>>([&](Entity node, const Node& /*identity*/) {
      box = enclosing(box, drawn_box(scene, node));
    });
  }
  eye.frame(box);
  // All of a scene is mostly its ground, and is seen well enough from nearer.
  eye.distance = desk_.selected().empty() && !box.empty() ? std::min(0.6F * eye.distance, 150.0F)
                                                          : eye.distance;
}

void Viewport::add_guides(std::span<const Entity> selected) {
  Scene& scene = desk_.work.shown_scene();
  const Eye& eye = *desk_.work.tab()->eye;
  const auto navigates = [&world = scene.world()](Entity node) {
    return world.has<NavMesh>(node) || world.has<NavAgent>(node) || world.has<NavLink>(node) ||
           world.has<NavArea>(node) || world.has<NavObstacle>(node);
  };
  previews_navigation_ =
      desk_.work.run() == nullptr &&
      (desk_.layout.navigation || std::ranges::any_of(selected | std::views::take(64), navigates));
  if (desk_.work.run() != nullptr) {
    scene.simulation().module<Physics>().show_colliders(desk_.layout.colliders);
    scene.simulation().module<Navigation>().show(desk_.layout.navigation);
    return;
  }
  if (previews_navigation_) {
    Workspace& work = desk_.work;
    work.console().note(navigation_.follow(scene, work.tab()->hidden, work.edition()));
    navigation_.draw(scene, eye.pivot, trips_of(work, selected));
  }
  if (desk_.layout.grid && !desk_.shows_game_camera()) {
    draw_grid(scene, eye);
  }
  if (desk_.layout.colliders) {
    draw_colliders(scene, eye.pivot);
  }
  for (const Entity node : selected | std::views::take(64)) {
    // A model's own triangles would only hide it.
    if (const Collider* const solid = scene.world().get<Collider>(node);
        solid == nullptr || !solid->uses_model()) {
      draw_collider(scene, node);
    }
    draw_reach(scene, node);
  }
}

void Viewport::light_the_stage() {
  Scene& scene = desk_.work.stage().scene();
  if (!sun_) {
    sun_ = scene.create_node("", {}, {.rotation = yaw_pitch_roll(0.9F, -0.85F)});
    scene.world().add(sun_, Light{.kind = LightKind::Directional});
  }
  bool is_lit = desk_.shows_game_camera();
  scene.world().each<const Light>(
      [&](Entity node, const Light& /*light*/) { is_lit = is_lit || node != sun_; });
  scene.set_active(sun_, !is_lit);
}

Status Viewport::render() {
  Workspace& work = desk_.work;
  if (work.tab() == nullptr || !work.tab()->eye) {
    loading_ = previews_navigation_ = false;
    last_look_at_.reset();
    return {};
  }
  HostedRun* const run = work.run();
  ByteWriter shown;
  write_binary(*work.tab()->eye, shown);
  const std::uint64_t hash =
      hash_text(text("{} {} {} {} {} {} {} {} {}", work.edition(), work.tab()->selection.edition(),
                     lens_.area.size().x, lens_.area.size().y, desk_.shows_game_camera(),
                     desk_.layout.grid, desk_.layout.colliders, desk_.layout.navigation,
                     run != nullptr ? run->simulation().tick() : 0),
                hash_bytes(shown.bytes()));
  const bool looks_again = last_look_at_ && monotonic_time() > *last_look_at_;
  if (std::exchange(rendered_, hash) == hash && !loading_ &&
      !(previews_navigation_ && navigation_.has_news()) && !looks_again &&
      (run == nullptr || run->held())) {
    return {};
  }
  if (std::exchange(rendered_edition_, work.edition()) != work.edition()) {
    last_look_at_ = monotonic_time() + std::chrono::milliseconds(400);
  } else if (looks_again) {
    last_look_at_.reset();
  }

  Scene& scene = work.shown_scene();
  const Extent size = extent_of(lens_.area);
  scene.simulation().module<Input>().set_picture_size(size);
  if (run == nullptr) {
    work.shows_game_ui = desk_.game_camera;
    light_the_stage();
    work.stage().settle();
  } else if (run->held()) {
    run->frame(Duration(0));
  }
  const std::vector<Entity> selected = work.shown_entities(desk_.selected());
  std::vector<Entity> outlined;
  for (const Entity top : selected) {
    scene.hierarchy().each_in_subtree(top, [&](Entity node) {
      if (outlined.size() < most_outlined) {
        outlined.push_back(node);
      }
    });
  }
  add_guides(selected);
  const View own = std::exchange(scene.view(), view());
  const Status drawn =
      (run != nullptr ? run->renderer() : work.stage().renderer()).draw(size, outlined);
  scene.view() = own;
  if (run == nullptr || run->held()) {
    scene.assets().end_frame();  // Which starts to load what that frame asked for.
  }
  loading_ = scene.assets().busy();
  return drawn;
}

bool Viewport::restless() const {
  return loading_ || (previews_navigation_ && navigation_.has_news()) ||
         (last_look_at_ && monotonic_time() > *last_look_at_);
}

bool Viewport::gives_to_game(const DeviceEvent& event, bool captured) {
  if (desk_.work.run() == nullptr) {
    return false;
  }
  const ControlInfo& control = event.info();
  const bool is_release = control.kind == ControlKind::Button && event.value == Vec2(0);
  const bool of_mouse = control.name.starts_with("mouse/");
  // The keys that play, pause and step stay the editor's.
  const bool is_reserved = control.name.starts_with("key/f") && control.name != "key/f";
  const bool is_heard = desk_.game_has_keys && !is_reserved && (!of_mouse || hovered_ || captured);
  if (is_heard || is_release) {
    DeviceEvent inner = event;
    inner.value -=
        control.kind == ControlKind::Position && event.value != nowhere ? lens_.area.min : Vec2(0);
    desk_.work.playing()->feed(std::move(inner));
  }
  return is_heard && !is_release &&
         (!of_mouse || (captured && control.kind != ControlKind::Position));
}

Cursor Viewport::cursor(bool captured) const {
  const HostedRun* const run = desk_.work.run();
  if (run == nullptr || !desk_.game_has_keys || !(hovered_ || captured)) {
    return Cursor::Free;
  }
  // It is captured only by a click, so that it can pass over the viewport to the other panels.
  return run->cursor() == Cursor::Captured ? Cursor::Auto : run->cursor();
}

std::optional<Area> Viewport::typing_area() const {
  const HostedRun* const run = desk_.work.run();
  return (run != nullptr && desk_.game_has_keys ? run->simulation().module<Ui>().typing_area()
                                                : std::nullopt)
      .transform([&](const Area& area) {
        return Area{area.min + lens_.area.min, area.max + lens_.area.min};
      });
}

}  // namespace helio::editing
