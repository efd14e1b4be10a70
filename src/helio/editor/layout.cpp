#include "helio/editor/layout.hpp"

#include "helio/core/json.hpp"

namespace helio::editing {

constexpr std::string_view layout_file = ".helio/editor/layout.json";

void describe(Description<Tool>& type) {
  type.choices({"move", "rotate", "scale"});
}

void describe(Description<KeptTab>& type) {
  type.field("path", &KeptTab::path)
      .field("eye", &KeptTab::eye)
      .field("hidden", &KeptTab::hidden)
      .field("locked", &KeptTab::locked);
}

void describe(Description<Layout>& type) {
  constexpr FieldOptions length{.min = 1, .max = 8192};
  type.field("window", &Layout::window, {}, length)
      .field("left", &Layout::left, {}, length)
      .field("right", &Layout::right, {}, length)
      .field("bottom", &Layout::bottom, {}, length)
      .field("zoom", &Layout::zoom, {}, {.min = 0.5, .max = 4})
      .field("tool", &Layout::tool)
      .field("local", &Layout::local)
      .field("snaps", &Layout::snaps)
      .field("snap_metres", &Layout::snap_metres)
      .field("snap_degrees", &Layout::snap_degrees)
      .field("snap_scale", &Layout::snap_scale)
      .field("grid", &Layout::grid)
      .field("icons", &Layout::icons)
      .field("colliders", &Layout::colliders)
      .field("navigation", &Layout::navigation)
      .field("tabs", &Layout::tabs);
}

Layout read_layout(const Path& project) {
  return read_file(project / layout_file)
      .and_then([](const Bytes& bytes) { return parse_json(as_text(bytes), {}); })
      .and_then([](const Value& value) { return from_value<Layout>(value); })
      .value_or(Layout());
}

Status write_layout(Layout layout, const Workspace& workspace) {
  layout.tabs.clear();
  for (const std::unique_ptr<Tab>& tab : workspace.tabs()) {
    layout.tabs.emplace_back(tab->file->path(), tab->eye, Uids(std::from_range, tab->hidden),
                             Uids(std::from_range, tab->locked));
  }
  std::ranges::stable_partition(
      layout.tabs, [&](const KeptTab& kept) { return kept.path != workspace.tab()->file->path(); });
  return write_file(workspace.options().project / layout_file, write_json(to_value(layout)),
                    Durability::Cache);
}

void reopen_tabs(const Layout& layout, Workspace& workspace) {
  for (const KeptTab& kept : layout.tabs) {
    if (kept.path.ends_with(".scene") && workspace.file_at(kept.path)) {
      Tab& tab = *workspace.tabs().back();
      tab.eye = kept.eye;
      tab.hidden.insert_range(kept.hidden);
      tab.locked.insert_range(kept.locked);
    }
  }
}

}  // namespace helio::editing
