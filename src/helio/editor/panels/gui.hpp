// Dear ImGui, fed with helio's device events and drawn as a `Canvas`, so that it needs no window.
#pragma once

#include <deque>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "helio/render/display.hpp"

namespace helio::editing {

inline ImVec2 to_gui(Vec2 point) {
  return {point.x, point.y};
}
inline Vec2 from_gui(ImVec2 point) {
  return {point.x, point.y};
}
inline ImTextureRef to_gui(const Picture& picture) {
  return std::bit_cast<ImTextureID>(&picture);
}

namespace ink {
inline constexpr ImU32 plain = IM_COL32(222, 225, 230, 255);
inline constexpr ImU32 faint = IM_COL32(140, 146, 156, 255);
inline constexpr ImU32 accent = IM_COL32(96, 170, 255, 255);
inline constexpr ImU32 warning = IM_COL32(255, 196, 84, 255);
inline constexpr ImU32 fault = IM_COL32(255, 110, 100, 255);
inline constexpr std::array<ImU32, 3> axes = {
    IM_COL32(240, 82, 82, 255), IM_COL32(124, 208, 70, 255), IM_COL32(72, 140, 255, 255)};
}  // namespace ink

class Gui {
 public:
  explicit Gui(Display& display);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void feed(const DeviceEvent& event) { waiting_.push_back(event); }
  /// Glyphs are drawn at `scale` times their size, not stretched.
  void begin(Extent size, float scale, Duration elapsed);
  Result<Canvas> end();

  /// Whether it has input yet to act on, or a key or button is held.
  [[nodiscard]] bool busy() const;
  static PointerShape pointer_shape();
  /// Of the caret, while text is typed.
  [[nodiscard]] static std::optional<Area> typing_area();
  /// By its place on the keyboard, whatever the layout.
  [[nodiscard]] bool is_down(std::string_view key) const { return down_.contains(key); }
  [[nodiscard]] float scale() const { return scale_; }

  /// Names the middle of the last item, or a point, for whoever drives the window from outside.
  void mark(std::string name);
  void mark(std::string name, Vec2 place) { landmarks_[std::move(name)] = place; }
  [[nodiscard]] const std::map<std::string, Vec2>& landmarks() const { return landmarks_; }

 private:
  void pass_on(const DeviceEvent& event);
  Status update_textures();

  Display& display_;
  Bytes wide_font_;
  std::map<const ImTextureData*, Picture> textures_;
  std::deque<DeviceEvent> waiting_;
  std::set<std::string_view> down_;
  std::map<std::string, Vec2> landmarks_;
  std::string pasted_;  ///< ImGui reads it after asking for it.
  float scale_ = 0;
  bool was_idle_ = true;  ///< Whether the last frame left no input waiting.
};

}  // namespace helio::editing
