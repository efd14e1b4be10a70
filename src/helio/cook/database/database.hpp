// A project's assets as people think of them: one for each source file, with its parts folded in.
#pragma once

#include "helio/asset/dependency_graph.hpp"
#include "helio/cook/cook.hpp"
#include "helio/core/ids.hpp"

namespace helio {

struct AssetEntry {
  Guid guid;
  std::string path;
  std::string type;
  bool failed = false;
  std::uint64_t source_bytes = 0;
  std::uint64_t cooked_bytes = 0;  ///< With its parts.
  std::vector<std::string> parts;  ///< What may follow `path#`.
  std::vector<std::string> reads;  ///< Files that are not assets, such as a model's buffers.
};

struct AssetDatabase {
  std::string project_name;
  std::vector<AssetEntry> assets;  ///< By path. The nodes of the graph are indices into this.
  DependencyGraph graph;
  /// What a run loads unasked: the start scene, the input map, the layers and the mixer.
  DependencyGraph::Nodes roots;
  /// One for each reference to an asset that has no cooked data.
  std::vector<Error> missing;

  /// By path, `path#part` or GUID. The error suggests a spelling.
  [[nodiscard]] Result<std::size_t> find(std::string_view name) const;
  /// Those that no root needs.
  [[nodiscard]] DependencyGraph::Nodes unused() const;
};

/// Cooks first. A file that fails is a fault in `log`, and is listed with no needs.
Result<AssetDatabase> open_database(const Path& project, const Registry& registry, JobPool& jobs,
                                    Log& log, const CookOptions& options = {});

/// For Graphviz. An arrow reads "needs".
std::string graph_as_dot(const AssetDatabase& database);
/// One page, which loads nothing else, to search and explore the assets in a browser.
std::string graph_as_html(const AssetDatabase& database);

}  // namespace helio
