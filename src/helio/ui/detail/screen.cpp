#include "helio/ui/detail/screen.hpp"

namespace helio::ui {

void Screen::catch_up() {
  const std::pair now(scene.simulation().tick(), scene.simulation().restores());
  if (std::exchange(moment_, now) == now) {
    return;
  }
  waiting_ = false;
  laid_out_for_.reset();
  const Entity focus = widgets.focusable(widgets.focus()) ? widgets.focus() : Entity();
  if (std::exchange(attention.focus, focus) != focus) {
    start_editing();
  } else if (field() != nullptr) {
    attention.editor.follow(field()->value);
  }
  attention.hover = widgets.focusable(attention.hover) ? attention.hover : Entity();
}

void Screen::start_editing() {
  attention.editor = {};
  if (field() != nullptr) {
    attention.editor.follow(field()->value);
  }
}

const Layout& Screen::laid_out() {
  if (const std::pair now(input.picture_size(), input.last_device()); laid_out_for_ != now) {
    lay_out(now.first);
    laid_out_for_ = now;
  }
  return layout_;
}

Layout& Screen::lay_out(Extent size) {
  catch_up();
  layout_.update(size, attention);
  laid_out_for_.reset();
  return layout_;
}

void Screen::submit(UiAct act, Entity node, float value) {
  scene.simulation().journal().submit(UiEvent{act, node ? scene.uid_of(node) : "", value,
                                              act == UiAct::Type ? attention.editor.value() : "",
                                              node ? scene.world().get<Node>(node)->serial : 0});
  waiting_ |= act == UiAct::Click || act == UiAct::Submit || act == UiAct::Back;
}

void Screen::focus(Entity node) {
  if (std::exchange(attention.focus, node) != node) {
    submit(UiAct::Focus, node);
    start_editing();
    laid_out_for_.reset();
  }
}

void Screen::edit(const std::function<void(LineEditor&)>& change) {
  const std::string before = attention.editor.value();
  change(attention.editor);
  if (attention.editor.value() != before) {
    submit(UiAct::Type, attention.focus);
  }
  laid_out_for_.reset();
}

void Screen::scroll(const Element& list, float pixels) {
  float& scrolled = attention.scrolled[list.node];
  scrolled = std::clamp(scrolled + pixels / list.scale, 0.0F, list.overflow() / list.scale);
  laid_out_for_.reset();
}

}  // namespace helio::ui
