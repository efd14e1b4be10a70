// The properties of the selection, of an asset, of the project, or with nothing selected of the
// scene.
#pragma once

#include "helio/document/prefabs.hpp"
#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

class Inspector {
 public:
  explicit Inspector(Desk& desk) : desk_(desk) {}

  void draw();

 private:
  /// The sheet is built anew only when this changes.
  using Key = std::tuple<std::uint64_t, const Tab*, std::uint64_t, std::string, std::uint64_t>;

  void refresh();
  void draw_asset();
  void draw_prefab_line();
  void draw_section(const Section& section);
  void draw_property(const Property& property);
  void draw_menu(const std::string& path, bool overridden, const Section* section);
  void draw_adding();

  /// With no value, it reverts.
  void set(const std::string& path, const std::optional<Value>& value,
           const Adjustment& adjust = {});
  void apply(const std::string& path);

  Desk& desk_;
  std::optional<Key> key_;
  Sheet sheet_;
  std::vector<Override> stale_;  ///< Of the prefab that the selection is in.
  std::string file_;             ///< Whose settings it shows. Empty for nodes.
};

}  // namespace helio::editing
