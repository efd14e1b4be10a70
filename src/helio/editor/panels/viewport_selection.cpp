// The part of `Viewport` that selects, by a click or a box, and marks the nodes that draw nothing.
#include "helio/audio/components.hpp"
#include "helio/editor/panels/viewport.hpp"
#include "helio/editor/picking.hpp"

namespace helio::editing {

bool Viewport::can_pick(Entity node) const {
  return (node != sun_ || desk_.work.run() != nullptr) && !desk_.is_locked(node);
}

void Viewport::draw_markers() {
  constexpr std::size_t most_markers = 1000;
  markers_.clear();
  if (!desk_.layout.icons || desk_.shows_game_camera()) {
    return;
  }
  Scene& scene = desk_.work.shown_scene();
  const auto mark = [&]<class Component>(Icon icon, ImU32 color,
                                         std::type_identity<Component> /*which*/) {
    scene.world().each<const Component, Without<Inactive>>(
        [&](Entity node, const Component& /*it*/) {
          const std::optional<Vec2> place =
              lens_.pixel_of(scene.hierarchy().world_matrix(node).position());
          if (place && lens_.area.contains(*place) && markers_.size() < most_markers &&
              can_pick(node)) {
            const bool selected = desk_.work.tab()->selection.has(scene.uid_of(node));
            ImGui::GetWindowDrawList()->AddCircleFilled(
                to_gui(*place), 0.9F * em(),
                selected ? IM_COL32(200, 110, 10, 230) : IM_COL32(20, 22, 26, 170));
            draw_icon(icon, *place, 1.2F * em(), color);
            markers_.emplace_back(node, *place);
          }
        });
  };
  mark(Icon::Light, ink::warning, std::type_identity<Light>());
  mark(Icon::Camera, ink::plain, std::type_identity<Camera>());
  mark(Icon::Sound, ink::accent, std::type_identity<AudioSource>());
}

void Viewport::pick() {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 mouse = from_gui(io.MousePos);
  if (ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !io.KeyAlt) {
    pressed_at_ = mouse;
  }
  if (!pressed_at_) {
    return;
  }
  const Area box =
      Area{glm::min(*pressed_at_, mouse), glm::max(*pressed_at_, mouse)}.within(lens_.area);
  const bool is_box = glm::distance(*pressed_at_, mouse) > em() / 3;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    ImGui::GetWindowDrawList()->AddRectFilled(to_gui(box.min), to_gui(box.max),
                                              IM_COL32(96, 170, 255, is_box ? 70 : 0));
    return;
  }
  pressed_at_.reset();
  if (is_box) {
    pick_box(box);
    return;
  }
  Scene& scene = desk_.work.shown_scene();
  const auto marker = std::ranges::find_if(
      markers_, [&](const Marker& one) { return glm::distance(one.place, mouse) < em(); });
  const Entity node =
      marker != markers_.end()
          ? marker->node
          : first_hit(scene, lens_.sight_through(mouse), [&](Entity one) { return can_pick(one); })
                .value_or(Hit())
                .node;
  const bool adds = io.KeyCtrl || io.KeyShift;
  if (!node) {
    desk_.select(adds ? desk_.selected() : Uids());
    return;
  }
  // A prefab is picked whole, and a second click goes into it.
  std::string uid = scene.uid_of(node);
  const std::string holder(first_uid(uid));
  const bool is_within =
      desk_.selected().size() == 1 && first_uid(desk_.selected().front()) == holder;
  uid = desk_.editing() && (adds || !is_within)
            ? desk_.work.tab()->context.document.owner_of(uid)->uid
            : uid;
  Uids uids = adds ? desk_.selected() : Uids();
  if (std::erase(uids, uid) == 0) {
    uids.push_back(uid);
  }
  desk_.select(std::move(uids));
}

/// Takes the nodes whose middles are in the box.
void Viewport::pick_box(const Area& box) {
  Scene& scene = desk_.work.shown_scene();
  const auto is_inside = [&](Entity node, const Node& /*identity*/) {
    const Box drawn = drawn_box(scene, node);
    const auto marker =
        drawn.empty() ? std::ranges::find(markers_, node, &Marker::node) : markers_.end();
    const std::optional<Vec2> place = !drawn.empty()             ? lens_.pixel_of(drawn.center())
                                      : marker != markers_.end() ? std::optional(marker->place)
                                                                 : std::nullopt;
    return place && box.contains(*place) && scene.active(node) && can_pick(node);
  };
  Uids uids = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift ? desk_.selected() : Uids();
  for (const Entity node : scene.find_all(is_inside)) {
    const std::string uid = scene.uid_of(node);
    uids.push_back(desk_.editing() ? desk_.work.tab()->context.document.owner_of(uid)->uid : uid);
  }
  desk_.select(std::move(uids));
}

}  // namespace helio::editing
