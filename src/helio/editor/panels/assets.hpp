// The project's folders and files.
#pragma once

#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

class AssetsPanel {
 public:
  explicit AssetsPanel(Desk& desk) : desk_(desk) {}

  void draw();

 private:
  void draw_folder(const std::string& folder);
  void draw_filters();
  /// `file` is null for a folder.
  void draw_tile(const std::string& path, const AssetFile* file);
  void draw_menu(const std::string& path);
  void take_move(const std::string& folder);
  void ask_to_move(const std::string& path);

  Desk& desk_;
  std::string sought_;
  std::string type_;  ///< Empty for all.
};

/// A scene in a tab, and any other file in the desktop's program for it.
void open_asset(Desk& desk, const std::string& path);

}  // namespace helio::editing
