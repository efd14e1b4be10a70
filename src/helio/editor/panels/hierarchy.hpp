// The tree of the document's nodes; or, while it is played, of the game's.
#pragma once

#include "helio/editor/panels/actions.hpp"

namespace helio::editing {

class HierarchyPanel {
 public:
  HierarchyPanel(Desk& desk, const Actions& actions) : desk_(desk), actions_(actions) {}

  void draw();

 private:
  /// One line, as it is drawn.
  struct Entry {
    std::string uid;
    std::string name;
    Entity node;
    std::uint32_t depth = 0;
    std::optional<bool> open;  ///< None if it has no children.
    const Row* row = nullptr;  ///< Null for a prefab's node, or the game's.
  };

  void list_live();
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] Entry entry_at(std::size_t index) const;
  [[nodiscard]] std::optional<std::size_t> find(const std::string& uid) const;
  void set_open(const std::string& uid, bool open);

  void draw_line(std::size_t index);
  void draw_switches(const Entry& entry, const Area& area, bool hovered);
  void draw_rename(const Entry& entry, Vec2 at);
  void click(std::size_t index, const std::string& uid);
  void take_drops(const Spot& spot, const std::string& onto);
  void take_keys();

  Desk& desk_;
  const Actions& actions_;
  std::string sought_;
  std::string anchor_;    ///< Where a selection with Shift starts.
  std::string renaming_;  ///< A uid.
  std::string typed_;     ///< That, once its field has been given the keys.
  std::vector<std::pair<Entity, std::uint32_t>> live_;  ///< With their depths.
  UidSet live_open_;
};

}  // namespace helio::editing
