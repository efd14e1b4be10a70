#include "helio/ui/detail/layout.hpp"

#include "helio/ui/detail/arrange.hpp"
#include "helio/ui/detail/unicode.hpp"

namespace helio::ui {
namespace {

constexpr float largest_em = 1024;

/// By `Role`.
constexpr auto style_of_role = std::to_array<std::string_view>(
    {"", "panel", "scroll_list", "button", "slider", "toggle", "text_field", "virtual", "virtual"});

Role role_of(const World& world, Entity node) {
  const std::array has = {true,
                          world.has<Panel>(node),
                          world.has<ScrollList>(node),
                          world.has<Button>(node),
                          world.has<Slider>(node),
                          world.has<Toggle>(node),
                          world.has<TextField>(node),
                          world.has<VirtualStick>(node),
                          world.has<VirtualButton>(node)};
  return static_cast<Role>(std::ranges::find_last(has, true).begin() - has.begin());
}

bool is_only_for_touch(const World& world, Entity node) {
  const auto* const stick = world.get<VirtualStick>(node);
  const auto* const button = world.get<VirtualButton>(node);
  return (stick != nullptr && !stick->always) || (button != nullptr && !button->always);
}

float scale_of(const Canvas& canvas, Vec2 window) {
  const Vec2 ratios = window / canvas.size;
  return std::array{std::min(ratios.x, ratios.y), ratios.y, ratios.x,
                    1.0F}[std::to_underlying(canvas.scaling)];
}

void shift(std::span<Element> elements, int axis, float by) {
  for (Element& element : elements) {
    element.area.min[axis] += by;
    element.area.max[axis] += by;
  }
}

}  // namespace

void Layout::update(Extent size, Attention& attention) {
  resources_.begin_layout();
  elements_.clear();
  std::vector<Entity> canvases;
  scene_.world().each<const Canvas, Without<Inactive>>(
      [&](Entity node, const Canvas& /*canvas*/) { canvases.push_back(node); });
  std::ranges::sort(canvases, {}, [&](Entity node) { return widgets_.depth_of(node); });
  for (const Entity canvas : canvases) {
    add_canvas(canvas, size, attention);
  }
  arrange(elements_);
  scroll_lists(attention);
  for (Element& element : elements_) {
    if (element.parent != Element::none) {
      const Element& parent = elements_[element.parent];
      element.clip =
          parent.role == Role::ScrollList ? parent.clip.within(parent.inner()) : parent.clip;
    }
  }
}

const Element* Layout::find(Entity node) const {
  const auto found = std::ranges::find(elements_, node, &Element::node);
  return found != elements_.end() ? &*found : nullptr;
}

void Layout::add_canvas(Entity node, Extent size, Attention& attention) {
  const World& world = scene_.world();
  const Canvas& canvas = *world.get<Canvas>(node);
  const Vec2 window(size.width, size.height);
  const Setting setting{resources_.theme(canvas.theme),
                        {resources_.strings(canvas.strings), widgets_.state().language, input_},
                        scale_of(canvas, window) * widgets_.state().scale,
                        {Vec2(0), window},
                        attention};
  const std::size_t first = elements_.size();
  std::vector<std::pair<Entity, std::size_t>> waiting = {{node, Element::none}};
  while (!waiting.empty()) {
    const auto [next, parent] = waiting.back();
    waiting.pop_back();
    if ((next != node && world.has<Canvas>(next)) || !add_element(next, parent, setting)) {
      continue;
    }
    for (Entity child = world.get<Family>(next)->last_child; child;
         child = world.get<Family>(child)->previous_sibling) {
      waiting.emplace_back(child, elements_.size() - 1);
    }
  }
  for (std::size_t index = elements_.size(); index > first + 1; --index) {
    const Element& element = elements_[index - 1];
    elements_[element.parent].end = std::max(elements_[element.parent].end, element.end);
  }
}

bool Layout::add_element(Entity node, std::size_t parent, const Setting& setting) {
  const World& world = scene_.world();
  if (!scene_.active(node) ||
      (input_.last_device() != DeviceKind::Touch && is_only_for_touch(world, node))) {
    return false;
  }
  const Element* const above = parent != Element::none ? &elements_[parent] : nullptr;
  const Rect* const own_rect = world.get<Rect>(node);
  const Rect& rect = own_rect != nullptr ? *own_rect : plain_rect_;
  Element element{.node = node,
                  .role = role_of(world, node),
                  .parent = parent,
                  .end = elements_.size() + 1,
                  .rect = &rect,
                  .scale = setting.scale,
                  .opacity = rect.opacity * (above != nullptr ? above->opacity : 1),
                  .enabled = rect.enabled && (above == nullptr || above->enabled),
                  .area = setting.window,
                  .clip = setting.window};
  if (const auto* const anchor = world.get<WorldAnchor>(node);
      anchor != nullptr && !pin(element, *anchor, setting.window.max)) {
    return false;
  }
  if (world.has<Stack>(node) || element.role == Role::ScrollList) {
    const Stack* const stack = world.get<Stack>(node);
    element.stack = stack != nullptr ? *stack : Stack{.fill = true};
  }
  if (const Status known = rect.style.empty() ? Status() : setting.theme.check_style(rect.style);
      !known) {
    resources_.warn_once(scene_.fault_in(node, "Rect.style: " + known.error().message).describe());
  }
  const Attention& attention = setting.attention;
  const WidgetState state{attention.focus == node || attention.hover == node,
                          std::ranges::contains(attention.pointers, node, &Pointer::holds),
                          !element.enabled};
  const std::string_view kind = element.role == Role::Group && world.has<Text>(node)
                                    ? "text"
                                    : style_of_role[std::to_underlying(element.role)];
  element.style =
      &setting.theme.resolve(above != nullptr ? above->style : nullptr, kind, rect.style, state);
  element.opacity *= element.style->opacity;
  element.padding = glm::round(rect.padding.value_or(element.style->padding) * element.scale);
  if (const auto* const image = world.get<Image>(node)) {
    element.image_size = resources_.texture_size(image->texture) * element.scale;
  }
  add_text(element, setting);
  elements_.push_back(std::move(element));
  return true;
}

void Layout::add_text(Element& element, const Setting& setting) {
  const auto* const text = scene_.world().get<Text>(element.node);
  const auto* const field =
      element.role == Role::TextField ? scene_.world().get<TextField>(element.node) : nullptr;
  const float size =
      text != nullptr ? text->size.value_or(element.style->size) : element.style->size;
  element.em = std::clamp(size * element.scale, 1.0F, largest_em);
  if (text == nullptr && field == nullptr) {
    return;
  }
  std::u16string words;
  if (field != nullptr) {
    words = element.node == setting.attention.focus ? setting.attention.editor.shown()
                                                    : to_utf16(field->value);
    element.is_hint = words.empty();
  }
  const Wording& wording = setting.wording;
  if (text != nullptr && words.empty()) {
    words = to_utf16(wording.of(*text));
    element.wraps = text->wrap;
    if (!text->key.empty() && !wording.strings.find(text->key, {})) {
      const std::string cause =
          helio::text("Text.key: the canvas's strings have no \"{}\"", text->key);
      resources_.warn_once(scene_.fault_in(element.node, cause).describe());
    }
  }
  element.text = &resources_.shaped(words, element.style->fonts, wording.language);
}

bool Layout::pin(Element& element, const WorldAnchor& anchor, Vec2 window) const {
  if (anchor.target && !scene_.active(anchor.target)) {
    return false;
  }
  const View& view = scene_.view();
  const Camera& camera = view.camera;
  const Affine target = scene_.interpolation().drawn_matrix(
      anchor.target ? anchor.target : element.node, scene_.simulation().frame().fraction);
  const Vec3 seen =
      glm::conjugate(view.rotation) * (target.position() + anchor.offset - view.position);
  if (anchor.range > 0) {  // Over the last fifth.
    element.opacity *= std::clamp(5 * (1 - glm::length(seen) / anchor.range), 0.0F, 1.0F);
  }
  if (!(-seen.z >= camera.near) || element.opacity == 0) {
    return false;
  }
  const float half_height = camera.projection == Projection::Orthographic
                                ? camera.height / 2
                                : -seen.z * std::tan(camera.fov / 2);
  const Vec2 viewport = camera.viewport_size * window;
  element.pinned = camera.viewport_position * window + viewport / 2.0F +
                   Vec2(seen.x, -seen.y) / half_height * viewport.y / 2.0F;
  return glm::length(*element.pinned) < 1e6F;
}

void Layout::scroll_lists(Attention& attention) {
  if (std::exchange(attention.revealed, attention.focus) != attention.focus) {
    attention.to_reveal.push_back(attention.focus);
  }
  std::erase_if(attention.scrolled, [&](const auto& list) { return !scene_.valid(list.first); });
  // Inner lists first, so that an outer one scrolls to where its target has come to be.
  for (std::size_t index = elements_.size(); index-- > 0;) {
    const Element& list = elements_[index];
    if (list.role != Role::ScrollList) {
      continue;
    }
    const int axis = list.axis();
    const std::span below = std::span(elements_).subspan(index + 1, list.end - index - 1);
    float pixels = attention.scrolled[list.node] * list.scale;
    for (const Element& element : below) {
      if (std::ranges::contains(attention.to_reveal, element.node)) {
        // With a glimpse of what lies beyond it.
        const float spare = list.inner().size()[axis] - element.area.size()[axis];
        const Area wanted = element.area.grown(Vec2(std::clamp(spare / 2, 0.0F, element.em)));
        pixels = std::max(pixels, wanted.max[axis] - list.inner().max[axis]);
        pixels = std::min(pixels, wanted.min[axis] - list.inner().min[axis]);
      }
    }
    pixels = std::clamp(pixels, 0.0F, list.overflow());
    attention.scrolled[list.node] = pixels / list.scale;
    shift(below, axis, -std::round(pixels));
  }
  attention.to_reveal.clear();
}

}  // namespace helio::ui
