// The widgets of references. Each takes a drop, and has a list to search.
#pragma once

#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

bool asset_widget(WidgetCall& call);
bool node_widget(WidgetCall& call);

}  // namespace helio::editing
