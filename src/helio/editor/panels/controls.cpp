#include "helio/editor/panels/controls.hpp"

#include <imgui_internal.h>

namespace helio::editing {
namespace {

/// Its points are from -1 to 1.
struct IconPen {
  ImDrawList& list;
  Vec2 center;
  float half;
  ImU32 color;

  void trace(std::initializer_list<Vec2> points) const {
    for (const Vec2 point : points) {
      list.PathLineTo(to_gui(center + point * half));
    }
  }
  [[nodiscard]] float width() const { return std::max(half / 6, 1.0F); }
  void line(std::initializer_list<Vec2> points) const {
    trace(points);
    list.PathStroke(color, width());
  }
  void ring(std::initializer_list<Vec2> points) const {
    trace(points);
    list.PathStroke(color, width(), ImDrawFlags_Closed);
  }
  /// Clockwise.
  void fill(std::initializer_list<Vec2> points) const {
    trace(points);
    list.PathFillConvex(color);
  }
  void box(Vec2 min, Vec2 max) const { fill({min, {max.x, min.y}, max, {min.x, max.y}}); }
  void dot(float radius) const { list.AddCircleFilled(to_gui(center), radius * half, color); }
  void arc(Vec2 at, float radius, float from, float to) const {
    list.PathArcTo(to_gui(center + at * half), radius * half, from, to);
    list.PathStroke(color, width());
  }
};

const char* end_of(std::string_view words) {
  return std::to_address(words.end());
}

}  // namespace

void draw_icon(Icon icon, Vec2 center, float size, ImU32 color) {
  const IconPen pen{*ImGui::GetWindowDrawList(), center, size / 2, color};
  switch (icon) {
    case Icon::Node:
      return pen.arc({}, 0.45F, 0, 2 * pi);
    case Icon::Prefab:
      pen.fill({{0, -0.9F}, {0.8F, -0.45F}, {0, 0}, {-0.8F, -0.45F}});
      [[fallthrough]];
    case Icon::Cube:
      pen.ring(
          {{0, -0.9F}, {0.8F, -0.45F}, {0.8F, 0.45F}, {0, 0.9F}, {-0.8F, 0.45F}, {-0.8F, -0.45F}});
      pen.line({{-0.8F, -0.45F}, {0, 0}, {0.8F, -0.45F}});
      return pen.line({{0, 0}, {0, 0.9F}});
    case Icon::Light:
      for (int ray = 0; ray < 8; ++ray) {
        const Vec2 way(std::cos(static_cast<float>(ray) * pi / 4),
                       std::sin(static_cast<float>(ray) * pi / 4));
        pen.line({way * 0.62F, way * 0.95F});
      }
      return pen.dot(0.42F);
    case Icon::Camera:
      pen.box({-0.9F, -0.5F}, {0.35F, 0.5F});
      return pen.fill({{0.25F, 0}, {0.95F, -0.5F}, {0.95F, 0.5F}});
    case Icon::Sound:
      pen.box({-0.9F, -0.3F}, {-0.4F, 0.3F});
      pen.fill({{-0.75F, 0}, {0.05F, -0.75F}, {0.05F, 0.75F}});
      pen.arc({}, 0.5F, -0.8F, 0.8F);
      return pen.arc({}, 0.9F, -0.8F, 0.8F);
    case Icon::Folder:
      pen.box({-0.9F, -0.7F}, {-0.1F, -0.4F});
      return pen.box({-0.9F, -0.45F}, {0.9F, 0.7F});
    case Icon::File:
      pen.ring({{-0.65F, -0.9F}, {0.2F, -0.9F}, {0.65F, -0.45F}, {0.65F, 0.9F}, {-0.65F, 0.9F}});
      pen.line({{-0.35F, 0}, {0.35F, 0}});
      return pen.line({{-0.35F, 0.4F}, {0.35F, 0.4F}});
    case Icon::Eye:
      pen.arc({0, 0.55F}, 1.1F, -2.62F, -0.52F);
      pen.arc({0, -0.55F}, 1.1F, 0.52F, 2.62F);
      return pen.dot(0.3F);
    case Icon::Lock:
      pen.arc({0, -0.3F}, 0.42F, -pi - 0.5F, 0.5F);
      return pen.box({-0.65F, -0.15F}, {0.65F, 0.8F});
    case Icon::Closed:
      return pen.fill({{-0.3F, -0.5F}, {0.45F, 0}, {-0.3F, 0.5F}});
    case Icon::Open:
      return pen.fill({{-0.5F, -0.3F}, {0.5F, -0.3F}, {0, 0.45F}});
    case Icon::Play:
      return pen.fill({{-0.6F, -0.8F}, {0.8F, 0}, {-0.6F, 0.8F}});
    case Icon::Pause:
      pen.box({-0.65F, -0.75F}, {-0.15F, 0.75F});
      return pen.box({0.15F, -0.75F}, {0.65F, 0.75F});
    case Icon::Step:
      pen.fill({{-0.75F, -0.75F}, {0.35F, 0}, {-0.75F, 0.75F}});
      return pen.box({0.4F, -0.75F}, {0.75F, 0.75F});
    case Icon::Stop:
      return pen.box(Vec2(-0.7F), Vec2(0.7F));
    case Icon::Cross:
      pen.line({Vec2(-0.55F), Vec2(0.55F)});
      return pen.line({{-0.55F, 0.55F}, {0.55F, -0.55F}});
  }
}

void label(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(std::to_address(words.begin()), end_of(words));
  ImGui::PopStyleColor();
}

void wrapped(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos();
  label(words, color);
  ImGui::PopTextWrapPos();
}

void draw_words(std::string_view words, Vec2 at, float width, ImU32 color) {
  if (!words.empty() && width > 0) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), to_gui(glm::round(at)),
                              to_gui(at + Vec2(width, em() + 2)), at.x + width,
                              std::to_address(words.begin()), end_of(words), nullptr);
    ImGui::PopStyleColor();
  }
}

void tooltip(std::string_view words) {
  if (!words.empty() &&
      ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal | ImGuiHoveredFlags_AllowWhenDisabled) &&
      ImGui::BeginTooltip()) {
    ImGui::PushTextWrapPos(26 * em());
    label(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
}

bool list_item(std::string_view words, bool selected, ImU32 color, ImGuiSelectableFlags flags) {
  const Vec2 at = from_gui(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(std::to_address(words.begin()), end_of(words));
  const bool clicked = ImGui::Selectable("##item", selected, flags);
  ImGui::PopID();
  draw_words(words, at, width, color);
  return clicked;
}

bool toggle_button(const char* words, bool on) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool clicked = ImGui::Button(words);
  ImGui::PopStyleColor();
  return clicked;
}

bool icon_button(const char* id, Icon icon, bool on) {
  const Vec2 size(ImGui::GetFrameHeight());
  const Vec2 center = from_gui(ImGui::GetCursorScreenPos()) + size / 2.0F;
  ImGui::PushID(id);
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool clicked = ImGui::Button("##icon", to_gui(size));
  ImGui::PopStyleColor();
  ImGui::PopID();
  draw_icon(icon, center, 0.85F * em(), ImGui::GetColorU32(ink::plain));
  return clicked;
}

bool committed_text(const char* hint, std::string& words) {
  const std::string before = words;
  ImGui::InputTextWithHint("##text", hint, &words, ImGuiInputTextFlags_AutoSelectAll);
  return ImGui::IsItemDeactivatedAfterEdit() && words != before;
}

bool search_field(std::string& words, bool takes_focus) {
  if (takes_focus) {
    ImGui::SetKeyboardFocusHere();
  }
  return ImGui::InputTextWithHint("##search", "Search", &words,
                                  ImGuiInputTextFlags_EscapeClearsAll);
}

bool tapped() {
  return ImGui::IsItemDeactivated() && ImGui::IsItemHovered() &&
         ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
         !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left);
}

void offer_drag(const char* kind, const std::string& what, std::string_view words) {
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(kind, what.data(), what.size());
    label(words);
    ImGui::EndDragDropSource();
  }
}

std::optional<std::string> take_drop(const char* kind, ImGuiDragDropFlags flags) {
  if (!ImGui::BeginDragDropTarget()) {
    return std::nullopt;
  }
  const bool dropped = ImGui::AcceptDragDropPayload(kind, flags) != nullptr;
  std::optional<std::string> what = dropped ? dragged(kind) : std::nullopt;
  ImGui::EndDragDropTarget();
  return what;
}

std::optional<std::string> dragged(const char* kind) {
  const ImGuiPayload* const payload = ImGui::GetDragDropPayload();
  return payload != nullptr && payload->IsDataType(kind)
             ? std::optional(
                   std::string(static_cast<const char*>(payload->Data), payload->DataSize))
             : std::nullopt;
}

}  // namespace helio::editing
