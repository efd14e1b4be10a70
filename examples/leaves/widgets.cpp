// In the editor, a leaf's speed is a slider.
#include <imgui.h>

#include "helio/editor/editor.hpp"

void helio::customize_editor(editing::WidgetTable& widgets) {
  widgets.set("Leaf.fall_speed", [](editing::WidgetCall& call) {
    auto speed = static_cast<float>(call.value.number().value_or(0));
    const bool changed = ImGui::SliderFloat("##speed", &speed, 0, 4, "%.1f m/s");
    call.value = speed;
    return changed;
  });
}
