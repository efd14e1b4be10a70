// Small pictures of assets. A thread draws them on a stage of its own, so that nothing waits for a
// model to load, and keeps them in `.helio` by their content.
#pragma once

#include <condition_variable>

#include "helio/editor/asset_index.hpp"
#include "helio/editor/workspace.hpp"

namespace helio::editing {

class Thumbnails {
 public:
  Thumbnails(Workspace& workspace, Display& display) : work_(workspace), display_(display) {}

  /// Null until it has been drawn, and for what has no look. The latest to be asked for is next.
  const Picture* of(const AssetFile& file);
  /// Takes in those that are done, and says whether there were any.
  bool update();
  /// Whether any is still to come.
  [[nodiscard]] bool busy() const { return owed_ != 0; }

 private:
  struct Order {
    AssetFile file;
    std::shared_ptr<const Catalog> catalog;
  };

  void run(const std::stop_token& stop);

  Workspace& work_;
  Display& display_;
  std::map<std::uint64_t, Picture> pictures_;  ///< By `AssetFile::look`.
  std::shared_ptr<const Catalog> catalog_;
  std::uint64_t cooks_ = 0;  ///< Of that.
  std::size_t owed_ = 0;

  std::mutex mutex_;
  std::condition_variable_any ordered_;
  std::vector<Order> orders_;
  std::vector<std::pair<std::uint64_t, Image>> done_;
  std::jthread thread_;
};

}  // namespace helio::editing
