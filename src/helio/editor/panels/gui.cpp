#include "helio/editor/panels/gui.hpp"

#include <imgui_internal.h>

#include "helio/platform/installation.hpp"
#include "helio/ui/font.hpp"

namespace helio::editing {
namespace {

constexpr float font_size = 15;

constexpr auto named_keys = std::to_array<std::pair<std::string_view, ImGuiKey>>({
    {"space", ImGuiKey_Space},
    {"enter", ImGuiKey_Enter},
    {"escape", ImGuiKey_Escape},
    {"tab", ImGuiKey_Tab},
    {"backspace", ImGuiKey_Backspace},
    {"delete", ImGuiKey_Delete},
    {"up", ImGuiKey_UpArrow},
    {"down", ImGuiKey_DownArrow},
    {"left", ImGuiKey_LeftArrow},
    {"right", ImGuiKey_RightArrow},
    {"home", ImGuiKey_Home},
    {"end", ImGuiKey_End},
    {"page_up", ImGuiKey_PageUp},
    {"page_down", ImGuiKey_PageDown},
    {"insert", ImGuiKey_Insert},
    {"keypad_enter", ImGuiKey_KeypadEnter},
    {"minus", ImGuiKey_Minus},
    {"equals", ImGuiKey_Equal},
});

/// A letter is the one on the key, so that Ctrl+Z is Z on any layout.
ImGuiKey key_of(const DeviceEvent& event) {
  const std::string_view name = event.info().name.substr(event.info().name.find('/') + 1);
  const std::string label = label_of(event.control);
  const auto in_row = [](ImGuiKey first, int place) {
    return static_cast<ImGuiKey>(first + place);
  };
  if (label.size() == 1 && label[0] >= 'A' && label[0] <= 'Z') {
    return in_row(ImGuiKey_A, label[0] - 'A');
  }
  if (name.size() == 1) {
    return name[0] <= '9' ? in_row(ImGuiKey_0, name[0] - '0') : in_row(ImGuiKey_A, name[0] - 'a');
  }
  for (int number = 1; number <= 12; ++number) {
    if (name == text("f{}", number)) {
      return in_row(ImGuiKey_F1, number - 1);
    }
  }
  const auto* const found =
      std::ranges::find(named_keys, name, [](const auto& key) { return key.first; });
  return found != named_keys.end() ? found->second : ImGuiKey_None;
}

ImGuiStyle style_at(float scale) {
  ImGuiStyle style;
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
  };
  paint({ImGuiCol_Text}, ink::plain);
  paint({ImGuiCol_TextDisabled}, ink::faint);
  paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TitleBg},
        IM_COL32(24, 26, 30, 255));
  paint({ImGuiCol_ChildBg, ImGuiCol_TabSelected, ImGuiCol_ScrollbarBg}, IM_COL32(37, 40, 46, 255));
  paint({ImGuiCol_PopupBg}, IM_COL32(44, 47, 54, 255));
  paint({ImGuiCol_FrameBg}, IM_COL32(22, 24, 28, 255));
  paint({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive},
        IM_COL32(56, 60, 69, 255));
  paint({ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border,
         ImGuiCol_Separator},
        IM_COL32(70, 76, 88, 255));
  paint({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TitleBgActive},
        IM_COL32(44, 93, 156, 255));
  paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_TabSelectedOverline,
         ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget},
        ink::accent);
  paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 110));
  style.FrameRounding = style.PopupRounding = style.GrabRounding = style.TabRounding = 3;
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.ScrollbarSize = 12;
  style.DisabledAlpha = 0.7F;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = std::round(font_size * scale);
  return style;
}

void add_font(ByteSpan file, const ImFontConfig& given) {
  ImFontConfig config = given;
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<std::byte*>(file.data()),
                                             static_cast<int>(file.size()), font_size, &config);
}

}  // namespace

Gui::Gui(Display& display)
    : display_(display),
      wide_font_(
          read_file(installed_file("fonts/NotoSansCJKsc-VF.ttf").value_or({})).value_or(Bytes())) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  io.ConfigInputTextCursorBlink = false;  // It would keep an idle editor drawing.
  io.ConfigDragClickToInputText = true;
  io.MouseDoubleClickTime = 0.4F;
  add_font(ui::default_font_file(), {});
  if (!wide_font_.empty()) {
    // ImGui draws a variable font at its default weight, which for this one is the thinnest.
    ImFontConfig chinese;
    chinese.MergeMode = true;
    chinese.RasterizerMultiply = 2.2F;
    chinese.ExtraSizeScale = 1.25F;
    add_font(wide_font_, chinese);
  }
  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  platform.Platform_ClipboardUserData = &pasted_;
  platform.Platform_GetClipboardTextFn = [](ImGuiContext* /*context*/) {
    auto& kept = *static_cast<std::string*>(ImGui::GetPlatformIO().Platform_ClipboardUserData);
    return (kept = Window::clipboard()).c_str();
  };
  platform.Platform_SetClipboardTextFn = [](ImGuiContext* /*context*/, const char* content) {
    Window::set_clipboard(content);
  };
}

Gui::~Gui() {
  ImGui::DestroyContext();
}

void Gui::pass_on(const DeviceEvent& event) {
  constexpr std::array<std::string_view, 3> buttons = {"mouse/left", "mouse/right", "mouse/middle"};
  ImGuiIO& io = ImGui::GetIO();
  const std::string_view name = event.info().name;
  const bool pressed = event.value.x != 0;
  if (name == "mouse/position") {
    const Vec2 at = event.value == nowhere ? Vec2(-FLT_MAX) : event.value;
    io.AddMousePosEvent(at.x, at.y);
  } else if (name == "mouse/wheel") {
    io.AddMouseWheelEvent(-event.value.x, event.value.y);
  } else if (const auto* const button = std::ranges::find(buttons, name); button != buttons.end()) {
    io.AddMouseButtonEvent(static_cast<int>(button - buttons.begin()), pressed);
  } else if (name == "text/typed") {
    io.AddInputCharactersUTF8(event.text.c_str());
  } else if (name.starts_with("key/")) {
    if (pressed) {
      down_.insert(name);
    } else {
      down_.erase(name);
    }
    io.AddKeyEvent(ImGuiMod_Ctrl, is_down("key/left_ctrl") || is_down("key/right_ctrl"));
    io.AddKeyEvent(ImGuiMod_Shift, is_down("key/left_shift") || is_down("key/right_shift"));
    io.AddKeyEvent(ImGuiMod_Alt, is_down("key/left_alt"));  // The right one types letters.
    io.AddKeyEvent(key_of(event), pressed);
  }
}

void Gui::begin(Extent size, float scale, Duration elapsed) {
  if (std::exchange(scale_, scale) != scale) {
    ImGui::GetStyle() = style_at(scale);
  }
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = to_gui({size.width, size.height});
  // A frame sees the modifiers as its last event left them, so a shortcut ends its events. And a
  // tab takes a click only if the mouse was on it in the frame before.
  const ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  for (bool ended = !queue.empty(), moved = false; !ended && !waiting_.empty();
       waiting_.pop_front()) {
    const DeviceEvent& event = waiting_.front();
    const bool is_press = event.info().kind == ControlKind::Button && event.value.x != 0;
    if (is_press && moved) {
      break;
    }
    pass_on(event);
    moved = moved || event.is("mouse/position");
    ended = is_press && down_.size() > 1;
  }
  // Input that waits is taken a click at a time, and slow frames must not part a double click.
  const float longest = was_idle_ ? 10 : 0.02F;
  io.DeltaTime = std::clamp(std::chrono::duration<float>(elapsed).count(), 1e-4F, longest);
  landmarks_.clear();
  ImGui::NewFrame();
  was_idle_ = queue.empty() && waiting_.empty();
}

Status Gui::update_textures() {
  for (ImTextureData* const texture : ImGui::GetPlatformIO().Textures) {
    if (texture->Status == ImTextureStatus_WantCreate ||
        texture->Status == ImTextureStatus_WantUpdates) {
      Picture& picture = textures_.try_emplace(texture, display_).first->second;
      const glm::uvec2 size(texture->Width, texture->Height);
      HELIO_TRY(picture.set(
          {{size.x, size.y}, {texture->Pixels, texture->Pixels + texture->GetSizeInBytes()}}));
      texture->SetTexID(to_gui(picture).GetTexID());
      texture->SetStatus(ImTextureStatus_OK);
    } else if (texture->Status == ImTextureStatus_WantDestroy && texture->UnusedFrames > 0) {
      textures_.erase(texture);
      texture->SetTexID(ImTextureID_Invalid);
      texture->SetStatus(ImTextureStatus_Destroyed);
    }
  }
  return {};
}

Result<Canvas> Gui::end() {
  ImGui::Render();
  HELIO_TRY(update_textures());
  Canvas canvas;
  for (const ImDrawList* const list : ImGui::GetDrawData()->CmdLists) {
    const auto first_corner = static_cast<std::uint32_t>(canvas.corners.size());
    for (const ImDrawVert& corner : list->VtxBuffer) {
      canvas.corners.emplace_back(from_gui(corner.pos), from_gui(corner.uv), corner.col);
    }
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4 clip = command.ClipRect;
      canvas.batches.emplace_back(std::bit_cast<const Picture*>(command.GetTexID()),
                                  Area{{clip.x, clip.y}, {clip.z, clip.w}},
                                  static_cast<std::uint32_t>(canvas.indices.size()),
                                  command.ElemCount);
      for (const ImDrawIdx index :
           std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
        canvas.indices.push_back(first_corner + command.VtxOffset + index);
      }
    }
  }
  return canvas;
}

bool Gui::busy() const {
  const ImGuiIO& io = ImGui::GetIO();
  return !was_idle_ || !waiting_.empty() || ImGui::IsAnyMouseDown() ||
         (io.WantTextInput && std::ranges::any_of(io.KeysData, &ImGuiKeyData::Down));
}

PointerShape Gui::pointer_shape() {
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput:
      return PointerShape::Text;
    case ImGuiMouseCursor_Hand:
      return PointerShape::Hand;
    case ImGuiMouseCursor_ResizeEW:
      return PointerShape::LeftRight;
    case ImGuiMouseCursor_ResizeNS:
      return PointerShape::UpDown;
    default:
      return PointerShape::Arrow;
  }
}

std::optional<Area> Gui::typing_area() {
  const ImGuiPlatformImeData& caret = ImGui::GetCurrentContext()->PlatformImeData;
  const Vec2 at = from_gui(caret.InputPos);
  return caret.WantTextInput ? std::optional(Area{at, at + Vec2(1, caret.InputLineHeight)})
                             : std::nullopt;
}

void Gui::mark(std::string name) {
  if (ImGui::IsItemVisible()) {
    mark(std::move(name),
         (from_gui(ImGui::GetItemRectMin()) + from_gui(ImGui::GetItemRectMax())) / 2.0F);
  }
}

}  // namespace helio::editing
