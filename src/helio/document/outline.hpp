// A document's tree as the lines that a hierarchy shows, with the nodes of its prefabs.
#pragma once

#include "helio/document/resolve.hpp"

namespace helio::editing {

struct Line {
  static constexpr std::uint32_t own = 0xffffffff;

  const Row* row = nullptr;
  std::uint32_t inner = own;  ///< A node of the row's prefab, by its index.
  std::uint32_t depth = 0;

  bool operator==(const Line&) const = default;
};

class Outline {
 public:
  explicit Outline(const Context& context) : context_(context) { rebuild(); }

  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  [[nodiscard]] std::string uid_of(const Line& line) const;
  [[nodiscard]] std::string name_of(const Line& line) const;
  [[nodiscard]] bool has_children(const Line& line) const;
  [[nodiscard]] bool is_open(const Line& line) const { return open_.contains(uid_of(line)); }
  /// Nothing if it is not shown.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view uid) const;

  /// Redoes only the lines of the nodes that have moved.
  void follow(std::span<const Change> changes);
  /// Call when the prefabs may have changed.
  void rebuild();
  void set_open(std::size_t index, bool open);
  /// Opens all that is above the node.
  void reveal(std::string_view uid);
  /// Shows, as a flat list, the nodes that have these words in their name, or are tagged with them
  /// or have such a component. Empty for the tree.
  void search(std::string_view words);

 private:
  [[nodiscard]] std::shared_ptr<const Prefab> prefab_of(const Row& row) const;
  [[nodiscard]] std::vector<Line> children_of(const Line& line) const;
  /// Appends the lines and those below them: of all nodes, or of those that are shown.
  void expand(std::vector<Line> tops, bool all, std::vector<Line>& out) const;
  [[nodiscard]] bool matches(const Line& line) const;
  [[nodiscard]] std::size_t end_of(std::size_t index) const;
  void insert(const Row& row);

  Context context_;
  std::vector<Line> lines_;
  std::set<std::string, std::less<>> open_;
  std::string sought_;
};

/// Whether `part` is in `whole`, with A to Z taken as a to z.
bool contains_words(std::string_view whole, std::string_view part);

}  // namespace helio::editing
