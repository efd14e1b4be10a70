#include "helio/ui/theme.hpp"

#include "helio/asset/catalog.hpp"
#include "helio/asset/table_data.hpp"
#include "helio/core/json.hpp"

namespace helio::ui {
namespace {

constexpr auto state_names = std::to_array<std::string_view>({"focus", "pressed", "disabled"});

constexpr std::string_view plain_theme = R"({
  "base": {"color": "#f2f4f8", "accent": "#5aa9ff", "track": "#ffffff38"},
  "text": {},
  "panel": {"background": "#161a23e6", "radius": 12, "padding": [20, 20]},
  "widget": {"background": "#ffffff16", "radius": 8, "padding": [16, 8]},
  "widget:focus": {"background": "#ffffff30", "border": "#5aa9ff", "border_width": 2},
  "widget:pressed": {"background": "#5aa9ff60"},
  "widget:disabled": {"opacity": 0.4},
  "button": {"align": "center"},
  "slider": {},
  "toggle": {},
  "text_field": {"background": "#00000060"},
  "scroll_list": {},
  "scroll_list:focus": {"border": "#5aa9ff", "border_width": 2},
  "virtual": {"background": "#00000040", "border": "#ffffff70", "border_width": 3,
              "radius": 10000, "accent": "#ffffffb0", "align": "center"},
  "virtual:pressed": {"background": "#ffffff40"}
})";

/// Cooked styles refer to assets by their GUIDs alone.
const ReferenceReader by_guid{
    .asset = [](Guid guid, std::string_view /*path*/, std::string_view /*type*/) -> Result<Guid> {
      return guid;
    }};

Result<Value> cook_style(const Value::Member& written, const ReferenceReader& references) {
  if (const std::size_t colon = written.key.find(':'); colon != std::string::npos) {
    if (const std::string state = written.key.substr(colon + 1);
        !std::ranges::contains(state_names, state)) {
      return fail_at({}, written.key_place, "style \"{}\": unknown state \"{}\"{}", written.key,
                     state, suggest(state, state_names));
    }
  }
  const auto style = HELIO_TRY(from_value<Style>(written.value, written.key, references));
  Value cooked = to_value(style, {.path = [](Guid guid) { return to_hex(guid.value); }});
  std::erase_if(*cooked.as<Value::Object>(), [&](const Value::Member& member) {
    return written.value.find(member.key) == nullptr;
  });
  return cooked;
}

}  // namespace

void describe(Description<Style>& type) {
  constexpr FieldOptions length{.min = 0, .max = 1e5};
  type.field("fonts", &Style::fonts, {}, {.asset_type = asset_type::font})
      .field("size", &Style::size, {}, {.min = 1, .max = 1000})
      .field("color", &Style::color)
      .field("text_shadow", &Style::text_shadow)
      .field("line_height", &Style::line_height, {}, {.min = 0.1, .max = 10})
      .field("align", &Style::align)
      .field("padding", &Style::padding, {}, length)
      .field("background", &Style::background)
      .field("image", &Style::image, {}, {.asset_type = asset_type::texture})
      .field("slice", &Style::slice, {}, length)
      .field("border", &Style::border)
      .field("border_width", &Style::border_width, {}, length)
      .field("radius", &Style::radius, {}, length)
      .field("shadow", &Style::shadow, {}, length)
      .field("accent", &Style::accent)
      .field("track", &Style::track)
      .field("opacity", &Style::opacity, {}, {.min = 0, .max = 1});
}

Result<Bytes> cook_theme(Value document, const ReferenceReader& references) {
  HELIO_TRY(take_format(document, "helio.theme", 1));
  Value styles = Value::Object();
  for (const auto& [key, value, place] : document.members()) {
    if (key != "styles") {
      return fail_at({}, place, R"(unknown field "{}"; styles go under "styles")", key);
    }
    if (value.as<Value::Object>() == nullptr) {
      return fail_at({}, value.place, "styles: expected an object, not {}", value.describe());
    }
    for (const Value::Member& style : value.members()) {
      styles.as<Value::Object>()->push_back({style.key, HELIO_TRY(cook_style(style, references))});
    }
  }
  return encode_table(styles);
}

Theme::Theme() : plain_(parse_json(plain_theme, {}).value()) {}

Result<Theme> Theme::decode(ByteSpan cooked) {
  Theme theme;
  theme.own_ = HELIO_TRY(decode_table(cooked));
  for (const Value::Member& style : theme.own_.members()) {
    HELIO_TRY(from_value<Style>(style.value, style.key, by_guid));
  }
  return theme;
}

Status Theme::check_style(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const Value* const styles : {&own_, &plain_}) {
    for (const Value::Member& style : styles->members()) {
      names.push_back(std::string_view(style.key).substr(0, style.key.find(':')));
      if (names.back() == name) {
        return {};
      }
    }
  }
  return fail("the theme has no style \"{}\"{}", name, suggest(name, names));
}

void Theme::apply(std::string_view name, Style& style) const {
  for (const Value* const styles : {&plain_, &own_}) {
    if (const Value* const changes = styles->find(name)) {
      HELIO_ASSERT(from_value(type_of<Style>(), &style, *changes, name, by_guid),
                   "a style that was checked cannot be read");
    }
  }
}

const Style& Theme::resolve(const Style* parent, std::string_view kind, const std::string& name,
                            WidgetState state) {
  const auto [place, is_new] = resolved_.try_emplace({parent, kind, name, state});
  Style& style = place->second;
  if (!is_new) {
    return style;
  }
  apply("base", style);
  if (parent != nullptr) {
    static_cast<TextStyle&>(style) = *parent;
  }
  const bool is_widget =
      kind == "button" || kind == "slider" || kind == "toggle" || kind == "text_field";
  const std::array<std::string_view, 3> layers = {is_widget ? "widget" : "", kind, name};
  const std::array suffixes = {std::pair(true, ""), std::pair(state.focus, ":focus"),
                               std::pair(state.pressed, ":pressed"),
                               std::pair(state.disabled, ":disabled")};
  for (const auto& [holds, suffix] : suffixes) {
    for (const std::string_view layer : layers) {
      if (holds && !layer.empty()) {
        apply(std::string(layer) + suffix, style);
      }
    }
  }
  return style;
}

}  // namespace helio::ui
