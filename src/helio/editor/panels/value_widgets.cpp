// The widget of each kind of value.
#include <charconv>

#include <imgui_internal.h>

#include "helio/core/json.hpp"
#include "helio/editor/panels/reference_widgets.hpp"

namespace helio::editing {
namespace {

constexpr double degrees_in_radian = 180 / std::numbers::pi;

Value default_of(const Type& type) {
  return to_value(type, Instance(type).data());
}

/// Dragged or typed. An angle is shown in degrees.
bool edit_number(double& number, const ValueForm& form, bool whole, bool mixed) {
  const bool is_angle = form.unit == "rad";
  const double factor = is_angle ? degrees_in_radian : 1;
  double shown = number * factor;
  const double least = std::max(form.min * factor, -1e30);
  const double most = std::min(form.max * factor, 1e30);
  if (mixed) {
    std::string typed;
    if (!committed_text("mixed", typed) ||
        std::from_chars(typed.data(), typed.data() + typed.size(), shown).ec != std::errc()) {
      return false;
    }
  } else {
    const double step = whole || is_angle ? 1 : 0.01;
    const double speed = std::min(std::max(step / 2, std::abs(shown) / 400), (most - least) / 200);
    if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &shown, static_cast<float>(speed),
                           &least, &most,
                           whole      ? "%.0f"
                           : is_angle ? "%.1f°"
                                      : "%.6g",
                           ImGuiSliderFlags_ClampOnInput | ImGuiSliderFlags_NoRoundToFormat)) {
      return false;
    }
    shown = ImGui::TempInputIsActive(ImGui::GetItemID()) || !ImGui::IsItemActive()
                ? shown
                : std::round(shown / step) * step;
  }
  number = std::clamp((whole ? std::round(shown) : shown) / factor, form.min, form.max) + 0.0;
  return true;
}

bool number_widget(WidgetCall& call) {
  const Kind kind = call.form.type->kind;
  double number = call.value.number().value_or(0);
  const bool changed =
      edit_number(number, call.form, kind == Kind::Int32 || kind == Kind::Int64, call.mixed != 0);
  call.value = changed ? Value(number) : call.value;
  return changed;
}

/// Gives the one that changed.
std::optional<std::size_t> edit_numbers(WidgetCall& call, std::span<double> numbers,
                                        const ValueForm& form) {
  std::optional<std::size_t> changed;
  ImGui::PushMultiItemsWidths(static_cast<int>(numbers.size()), ImGui::CalcItemWidth());
  for (std::size_t part = 0; part < numbers.size(); ++part) {
    ImGui::PushID(static_cast<int>(part));
    if (part != 0) {
      ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    }
    changed =
        edit_number(numbers[part], form, false, (call.mixed >> part & 1) != 0) ? part : changed;
    const Vec2 corner = from_gui(ImGui::GetItemRectMin());
    ImGui::GetWindowDrawList()->AddRectFilled(
        to_gui(corner), {corner.x + em() / 7, ImGui::GetItemRectMax().y}, ink::axes[part]);
    call.desk.gui.mark(text("{}.{}", call.landmark, "xyz"[part]));
    ImGui::PopID();
    ImGui::PopItemWidth();
  }
  return changed;
}

bool vector_widget(WidgetCall& call) {
  std::vector<double> numbers(call.form.type->kind == Kind::Vec2 ? 2 : 3);
  for (auto [number, written] : std::views::zip(numbers, call.value.elements())) {
    number = std::round(written.number().value_or(0) * 1e4) / 1e4 + 0.0;  // So that it fits.
  }
  const std::optional<std::size_t> part = edit_numbers(call, numbers, call.form);
  if (part) {
    call.part = std::string(1, "xyz"[*part]);
    call.value = numbers[*part];
  }
  return part.has_value();
}

/// As pitch, yaw and roll. It keeps the angles that it last gave, since others may be the same
/// turn.
class RotationWidget {
 public:
  bool operator()(WidgetCall& call) {
    const Quat rotation = read(call.value);
    std::array angles =
        std::abs(glm::dot(rotation, turn_of(last_))) > 1 - 1e-7F ? last_ : angles_of(rotation);
    const auto part = edit_numbers(call, angles, {.type = &type_of<float>(), .unit = "rad"});
    if (!part) {
      return false;
    }
    last_ = angles;
    call.value = write(angles);
    call.adjust = [part = *part, angles](const Value& own) {
      Angles changed = angles_of(read(own));
      changed[part] = angles[part];
      return write(changed);
    };
    return true;
  }

 private:
  using Angles = std::array<double, 3>;

  static Quat read(const Value& value) {
    return from_value<Quat>(value).value_or(quat_xyzw(0, 0, 0, 1));
  }
  static Value write(const Angles& angles) {
    const Quat turn = turn_of(angles);
    const auto neat = [](float part) { return std::abs(part) < 1e-7F ? 0 : part; };
    return to_value(quat_xyzw(neat(turn.x), neat(turn.y), neat(turn.z), neat(turn.w)));
  }
  static Quat turn_of(const Angles& angles) {
    const Vec3 radians(angles[0], angles[1], angles[2]);
    return yaw_pitch_roll(radians.y, radians.x, radians.z);
  }
  static Angles angles_of(Quat rotation) {
    const Mat3 axes = glm::mat3_cast(rotation);
    const double pitch = std::asin(std::clamp(-axes[2].y, -1.0F, 1.0F));
    Angles angles =
        std::abs(axes[2].y) < 0.99999F
            ? Angles{pitch, std::atan2(axes[2].x, axes[2].z), std::atan2(axes[0].y, axes[1].y)}
            : Angles{pitch, std::atan2(-axes[0].z, axes[0].x), 0};
    for (double& angle : angles) {
      angle = std::round(angle * degrees_in_radian * 1e3) / 1e3 / degrees_in_radian + 0.0;
    }
    return angles;
  }

  Angles last_{};
};

/// It is shown in sRGB, as paint programs have it.
bool color_widget(WidgetCall& call) {
  const Color linear = from_value<Color>(call.value).value_or(Color());
  const auto encode = [](float part) {
    return part <= 0.0031308F ? 12.92F * part : 1.055F * std::pow(part, 1 / 2.4F) - 0.055F;
  };
  std::array shown = {encode(linear.r), encode(linear.g), encode(linear.b), linear.a};
  const bool bright = std::ranges::max(shown) > 1.001F;
  if (!ImGui::ColorEdit4(
          "##color", shown.data(),
          ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_Float |
              (bright ? ImGuiColorEditFlags_DisplayRGB : ImGuiColorEditFlags_DisplayHex))) {
    return false;
  }
  const auto neat = [](float part) { return std::round(part * 1e4F) / 1e4F; };
  call.value = to_value(Color{neat(srgb_to_linear(shown[0])), neat(srgb_to_linear(shown[1])),
                              neat(srgb_to_linear(shown[2])), neat(shown[3])});
  return true;
}

bool flag_widget(WidgetCall& call) {
  bool on = call.value == Value(true);
  ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, call.mixed != 0);
  const bool changed = ImGui::Checkbox("##flag", &on);
  ImGui::PopItemFlag();
  call.value = changed ? Value(on) : call.value;
  return changed;
}

std::optional<std::size_t> choose(WidgetCall& call, std::string_view current,
                                  std::span<const std::string_view> choices) {
  std::optional<std::size_t> chosen;
  if (ImGui::BeginCombo("##choice", call.mixed != 0 ? "mixed" : std::string(current).c_str())) {
    for (std::size_t index = 0; index < choices.size(); ++index) {
      chosen = list_item(choices[index], choices[index] == current) ? index : chosen;
      call.desk.gui.mark(text("choice:{}", choices[index]));
    }
    ImGui::EndCombo();
  }
  return chosen;
}

bool text_widget(WidgetCall& call) {
  std::vector<std::string_view> choices = call.form.type->choices;
  choices.append_range(call.form.choices);
  if (!choices.empty()) {
    const std::optional<std::size_t> chosen = choose(call, text_of(&call.value), choices);
    call.value = chosen ? Value(choices[*chosen]) : call.value;
    return chosen.has_value();
  }
  std::string words(call.mixed != 0 ? "" : text_of(&call.value));
  const bool changed = ImGui::InputTextWithHint("##text", call.mixed != 0 ? "mixed" : "", &words,
                                                ImGuiInputTextFlags_AutoSelectAll);
  call.value = changed ? Value(words) : call.value;
  return changed;
}

/// As JSON.
bool data_widget(WidgetCall& call) {
  std::string words =
      call.mixed != 0 || call.value.is_null() ? "" : write_json(call.value, JsonLayout::Compact);
  if (!committed_text(call.mixed != 0 ? "mixed" : R"({"name": 1})", words)) {
    return false;
  }
  const Result<Value> parsed = words.empty() ? Value() : parse_json(words, {});
  call.value = parsed.value_or(call.value);
  return call.desk.work.console().note(parsed);
}

/// A value within another, which changes as a whole.
bool edit_inner(WidgetCall& call, const ValueForm& form, Value& value, std::string_view name) {
  Value copy = value;
  WidgetCall inner{call.desk, form, copy, 0, text("{}.{}", call.landmark, name)};
  ImGui::PushID(inner.landmark.c_str());
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushItemWidth(-FLT_MIN);
  const bool changed = call.desk.widgets.find({}, *form.type)(inner);
  call.desk.gui.mark(inner.landmark);
  ImGui::PopItemWidth();
  ImGui::PopID();
  if (const auto part = part_named(form.type->kind, inner.part);
      changed && part && *part < value.elements().size()) {
    (*value.as<Value::Array>())[*part] = std::move(copy);
  } else if (changed) {
    value = std::move(copy);
  }
  return changed;
}

ValueForm form_within(const ValueForm& outer, const Type& type) {
  ValueForm form = outer;
  form.type = &written_type(type);
  return form;
}

bool struct_widget(WidgetCall& call) {
  const Value defaults = default_of(*call.form.type);
  bool changed = false;
  for (const Field& field : call.form.type->fields) {
    if (field.options.hidden) {
      continue;
    }
    Value held = call.value.find(field.name) != nullptr ? *call.value.find(field.name)
                                                        : member_of(defaults, field.name);
    label(field.name, ink::faint);
    tooltip(field.explanation());
    if (edit_inner(call, ValueForm::of(*field.type, field.options), held, field.name)) {
      make_below(call.value, std::array{field.name}) = std::move(held);
      changed = true;
    }
  }
  return changed;
}

bool array_widget(WidgetCall& call) {
  const Type& type = *call.form.type;
  const ValueForm form = form_within(call.form, *type.element);
  Value::Array list(std::from_range, call.mixed != 0 && type.fixed_count == 0
                                         ? std::span<const Value>()
                                         : call.value.elements());
  bool changed = false;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const std::string name = std::to_string(index);
    if (type.fixed_count == 0 && icon_button(name.c_str(), Icon::Cross)) {
      list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
      changed = true;
      break;
    }
    if (type.fixed_count == 0) {
      ImGui::SameLine();
    }
    ImGui::BeginGroup();
    changed |= edit_inner(call, form, list[index], name);
    ImGui::EndGroup();
  }
  if (type.fixed_count == 0 && ImGui::Button(call.mixed != 0 ? "Replace these" : "Add")) {
    list.push_back(default_of(*type.element));
    changed = true;
  }
  call.value = changed ? Value(std::move(list)) : call.value;
  return changed;
}

bool optional_widget(WidgetCall& call) {
  const Type& held = *call.form.type->element;
  if (held.kind == Kind::Asset || held.kind == Kind::Entity) {  // Those can be none themselves.
    return edit_inner(call, form_within(call.form, held), call.value, "value");
  }
  if (bool given = !call.value.is_null(); ImGui::Checkbox("##given", &given)) {
    call.value = given ? default_of(held) : Value();
    return true;
  }
  ImGui::SameLine();
  if (call.value.is_null()) {
    label("not set", ink::faint);
    return false;
  }
  ImGui::BeginGroup();
  const bool changed = edit_inner(call, form_within(call.form, held), call.value, "value");
  ImGui::EndGroup();
  return changed;
}

bool variant_widget(WidgetCall& call) {
  const Type& type = *call.form.type;
  const std::string name = call.value.members().empty() ? "" : call.value.members().front().key;
  if (const std::optional<std::size_t> chosen = choose(call, name, type.choices)) {
    call.value = Value::Object{
        {std::string(type.choices[*chosen]), default_of(*type.alternatives[*chosen])}};
    return true;
  }
  const auto held = std::ranges::find(type.choices, name);
  return held != type.choices.end() &&
         edit_inner(call, {type.alternatives[held - type.choices.begin()]}, *call.value.find(name),
                    name);
}

}  // namespace

WidgetTable::WidgetTable()
    : by_kind_{{Kind::Bool, flag_widget},         {Kind::Int32, number_widget},
               {Kind::Int64, number_widget},      {Kind::Float, number_widget},
               {Kind::Double, number_widget},     {Kind::String, text_widget},
               {Kind::Vec2, vector_widget},       {Kind::Vec3, vector_widget},
               {Kind::Quat, RotationWidget()},    {Kind::Color, color_widget},
               {Kind::Entity, node_widget},       {Kind::Asset, asset_widget},
               {Kind::Dynamic, data_widget},      {Kind::Enum, text_widget},
               {Kind::Struct, struct_widget},     {Kind::Array, array_widget},
               {Kind::Optional, optional_widget}, {Kind::Variant, variant_widget}} {}

const Widget& WidgetTable::find(std::string_view path, const Type& type) const {
  for (const std::string_view key : {path, type.name}) {
    if (const auto found = named_.find(key); found != named_.end()) {
      return found->second;
    }
  }
  return by_kind_.at(type.kind);
}

}  // namespace helio::editing
