// The part of `Viewport` that moves things: its gizmo, and assets that are dragged in.
#include "helio/editor/panels/viewport.hpp"
#include "helio/editor/picking.hpp"

namespace helio::editing {
namespace {

float gizmo_size() {
  return 6.5F * em();
}

std::string describe_motion(Tool tool, const Motion& motion) {
  const Vec3 numbers = tool == Tool::Move ? motion.shift : motion.stretch;
  return tool == Tool::Rotate
             ? text("{:.1f}°", glm::degrees(motion.angle))
             : text("{:.2f}  {:.2f}  {:.2f}", numbers.x + 0.0F, numbers.y + 0.0F, numbers.z + 0.0F);
}

}  // namespace

std::optional<Gizmo> Viewport::gizmo_of_selection() const {
  if (!desk_.editing() || !desk_.asset.empty() || arriving_) {
    return std::nullopt;
  }
  std::vector<Entity> nodes = desk_.work.shown_entities(desk_.selected());
  std::erase_if(nodes, [&](Entity node) { return desk_.is_locked(node); });
  if (nodes.empty()) {
    return std::nullopt;
  }
  const Hierarchy& hierarchy = desk_.work.shown_scene().hierarchy();
  const Layout& layout = desk_.layout;
  // At the last one chosen, so that a group which is snapped stays on the grid.
  const Pose pose = hierarchy.current_world_pose(nodes.back());
  return Gizmo{layout.tool, pose.position,
               layout.local || layout.tool == Tool::Scale ? pose.rotation : Gizmo().axes};
}

Snapping Viewport::snapping() const {
  const Layout& layout = desk_.layout;
  return layout.snaps != ImGui::GetIO().KeyCtrl
             ? Snapping{layout.snap_metres, glm::radians(layout.snap_degrees), layout.snap_scale}
             : Snapping();
}

Vec3 Viewport::resting_place(const Uids& ignored) const {
  Scene& scene = desk_.work.shown_scene();
  const std::vector<Entity> own = desk_.work.shown_entities(ignored);
  const Sight sight = lens_.sight_through(from_gui(ImGui::GetMousePos()));
  const std::optional<Hit> hit =
      first_hit(scene, sight, [&](Entity node) { return !is_at_or_below(scene, node, own); });
  const float near = desk_.work.tab()->eye->distance;
  const std::optional<Vec3> ground = sight.meets_plane(Vec3(0), {0, 1, 0});
  Vec3 place = hit ? hit->point
               : ground && glm::distance(*ground, sight.origin) < 10 * near + 40
                   ? Vec3(ground->x, 0, ground->z)
                   : sight.at(near);
  if (const float step = snapping().metres; step > 0) {
    // A floor's thickness is no reason to leave the grid.
    const Vec3 snapped = glm::round(place / step) * step;
    place = {snapped.x, std::abs(snapped.y - place.y) < 0.11F ? snapped.y : place.y, snapped.z};
  }
  return place;
}

bool Viewport::use_gizmo() {
  if (drag_) {
    drag_gizmo();
    return true;
  }
  const std::optional<Gizmo> gizmo = gizmo_of_selection();
  if (!gizmo) {
    return false;
  }
  const Vec2 mouse = from_gui(ImGui::GetMousePos());
  const std::optional<Grip> grip =
      hovered_ && !pressed_at_ && !ImGui::GetIO().KeyAlt
          ? grip_at(gizmo->shapes(lens_, gizmo_size()), mouse, em() / 2)
          : std::nullopt;
  draw_gizmo(*gizmo, grip);
  if (grip && ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    Uids free = desk_.selected();
    std::erase_if(free, [&](const std::string& uid) {
      return desk_.is_locked(desk_.work.mirror()->entity_of(uid));
    });
    dragged_ = find_dragged(desk_.work.tab()->context, free);
    drag_.emplace(*gizmo, *grip, lens_, mouse);
  }
  return drag_.has_value();
}

void Viewport::drag_gizmo() {
  if (ImGui::IsKeyPressed(ImGuiKey_Escape) || !desk_.editing()) {
    desk_.edit([](const Context& context, const Uids& /*selected*/) {
      context.document.cancel_gesture();
      return Status();
    });
    drag_.reset();
    return;
  }
  const Vec2 mouse = from_gui(ImGui::GetMousePos());
  Motion motion = ImGui::IsMousePosValid() ? drag_->follow(mouse, snapping()) : drag_->motion();
  Gizmo moved = drag_->gizmo();
  if (moved.tool == Tool::Move && drag_->grip().along == Grip::Along::View &&
      ImGui::IsMousePosValid()) {
    motion.shift = resting_place(desk_.selected()) - moved.origin;
  }
  // A click that has not become a drag moves nothing, not even onto the grid.
  if (ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > 4) {
    desk_.edit([nodes = dragged_, gizmo = moved, motion](const Context& context,
                                                         const Uids& /*selected*/) {
      return move_dragged(context, nodes, gizmo, motion);
    });
    moved.origin += motion.shift;
    moved.stretch = motion.stretch;
  }
  draw_gizmo(moved, drag_->grip());
  const std::string words = describe_motion(moved.tool, motion);
  const Vec2 at = mouse + em();
  ImGui::GetWindowDrawList()->AddRectFilled(
      to_gui(at - 3.0F), to_gui(at + from_gui(ImGui::CalcTextSize(words.c_str())) + 3.0F),
      IM_COL32(20, 22, 26, 200));
  draw_words(words, at, 20 * em());
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    drag_.reset();
  }
}

void Viewport::draw_gizmo(const Gizmo& gizmo, std::optional<Grip> lit) {
  constexpr std::array names = {"axis", "plane", "middle"};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& [grip, points, is_face] : gizmo.shapes(lens_, gizmo_size())) {
    const ImU32 color = grip == lit                       ? IM_COL32(255, 230, 70, 255)
                        : grip.along == Grip::Along::View ? ink::plain
                                                          : ink::axes[grip.axis];
    const std::vector<ImVec2> corners(
        std::from_range, std::views::transform(points, [](Vec2 point) { return to_gui(point); }));
    const int count = static_cast<int>(corners.size());
    if (is_face) {
      list.AddConvexPolyFilled(corners.data(), count, ImGui::GetColorU32(color, 0.5F));
    }
    list.AddPolyline(corners.data(), count, color, is_face ? em() / 12 : em() / 5,
                     is_face ? ImDrawFlags_Closed : 0);
    const Vec2 tip = points.back();
    const Vec2 way = glm::normalize(tip - points.front()) * em();
    const Vec2 side = Vec2(-way.y, way.x) * 0.36F;
    if (grip.along == Grip::Along::Axis && gizmo.tool == Tool::Move) {
      list.AddTriangleFilled(to_gui(tip + way * 0.45F), to_gui(tip - way * 0.6F + side),
                             to_gui(tip - way * 0.6F - side), color);
    } else if (grip.along == Grip::Along::Axis) {
      list.AddRectFilled(to_gui(tip - em() / 3), to_gui(tip + em() / 3), color);
    }
    desk_.gui.mark(text("gizmo:{} {}", names[std::to_underlying(grip.along)], "xyz"[grip.axis]),
                   is_face ? (points[0] + points[2]) / 2.0F : points[points.size() * 2 / 3]);
  }
}

/// A node is made as soon as its asset is over the viewport, and all its moves join that step.
void Viewport::take_asset() {
  const std::optional<std::string> path =
      hovered_ && desk_.editing() ? dragged(asset_payload) : std::nullopt;
  const AssetRecord* const asset = path ? desk_.work.catalog().find(*path) : nullptr;
  const bool dropped = take_drop(asset_payload, ImGuiDragDropFlags_AcceptNoDrawDefaultRect |
                                                    ImGuiDragDropFlags_AcceptNoPreviewTooltip)
                           .has_value();
  if (asset == nullptr || ImGui::IsKeyDown(ImGuiKey_Escape)) {
    if (std::exchange(arriving_, std::nullopt)) {
      desk_.edit([](const Context& context, const Uids& /*selected*/) {
        context.document.cancel_gesture();
        return Status();
      });
    }
    return;
  }
  if (!makes_node(*asset)) {
    Scene& scene = desk_.work.shown_scene();
    const auto hit = dropped ? first_hit(scene, lens_.sight_through(from_gui(ImGui::GetMousePos())),
                                         [&](Entity node) { return can_pick(node); })
                             : std::nullopt;
    if (hit) {
      desk_.edit([uid = scene.uid_of(hit->node), record = *asset](const Context& context,
                                                                  const Uids& /*selected*/) {
        return give_asset(context, uid, record);
      });
    }
    return;
  }
  if (!dropped && !ImGui::IsMouseDown(ImGuiMouseButton_Left) && !arriving_) {
    return;  // ImGui keeps the payload for a frame after the drop.
  }
  const Vec3 place = resting_place(arriving_ ? Uids{*arriving_} : Uids());
  desk_.edit(
      [this, record = *asset, place, dropped](const Context& context, const Uids& /*selected*/) {
        const auto put = [&]() -> Status {
          if (!arriving_) {
            arriving_ = HELIO_TRY(add_asset(context, record, {}, desk_.work.assets(),
                                            desk_.work.tab()->file->path()));
          }
          if (dropped) {  // Until then it may be on its way to a field of the selection.
            desk_.select({*arriving_});
          }
          return set_pose(context, *arriving_, {place});
        };
        const Status status =
            context.document.change("Add " + short_name(record.path), put, {.gesture = "arrival"});
        arriving_ = dropped ? std::nullopt : arriving_;
        return dropped ? status : Status();
      });
}

}  // namespace helio::editing
