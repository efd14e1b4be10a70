// A file that is being edited: a flat table of nodes, the tree that they make, and its history.
//
//   document.change("Rename", [&] { return document.put("lamp", renamed); });
//   document.undo();
//
// Every command comes down to `put`, and costs what it touches, whatever the document's size.
// commands.hpp and properties.hpp have those that people use.
#pragma once

#include <set>

#include "helio/document/history.hpp"

namespace helio::editing {

/// One for each uid that the document has ever had, which lasts as long as the document does.
struct Row {
  struct InOrder {
    bool operator()(const Row* one, const Row* other) const {
      return std::tie(one->order, one->uid) < std::tie(other->order, other->uid);
    }
  };

  std::string uid;        ///< Empty for the root, whose record is the file's header.
  std::size_t index = 0;  ///< For arrays kept beside the document.
  Record record;          ///< Null while there is no such node.
  Record saved;           ///< As the file has it.
  /// Its parent, or the node whose prefab has that. Of a node that is gone, the last that it had.
  Row* parent = nullptr;
  double order = 0;
  std::set<const Row*, InOrder> children;
  bool unsaved = false;
  std::size_t unsaved_below = 0;  ///< Nodes that are gone count too.

  /// Its uid, unless it has one.
  [[nodiscard]] std::string_view name() const;
  /// As written, so it may lead into a prefab. Empty for none.
  [[nodiscard]] std::string_view parent_path() const;
  [[nodiscard]] bool has_prefab() const { return record && record->find("prefab") != nullptr; }
};

struct Change {
  const Row* row = nullptr;
  bool moved = false;  ///< It came or went, or has another place in the tree or another prefab.
};

struct StepOptions {
  /// Steps that follow one another with the same, as in a drag or in typing, become one.
  std::string_view gesture;
  bool even_if_empty = false;
};

class Document {
 public:
  Document(const Table& table, const CanonicalForm& form);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] const Row& root() const { return rows_.front(); }
  [[nodiscard]] const Value& header() const { return *root().record; }
  /// Null if there is no such node. O(1), as the next.
  [[nodiscard]] const Row* find(std::string_view uid) const;
  /// That, or the node whose prefab the path leads into.
  [[nodiscard]] const Row* owner_of(std::string_view path) const;
  /// The nodes that may refer to this one, or into its prefab.
  [[nodiscard]] std::vector<const Row*> referrers_of(std::string_view uid) const;
  /// `top` and all below it, depth first. For the root, all nodes.
  [[nodiscard]] std::vector<const Row*> subtree(const Row& top) const;
  [[nodiscard]] std::size_t size() const { return size_; }
  /// One more than the highest `Row::index`.
  [[nodiscard]] std::size_t index_limit() const { return rows_.size(); }
  /// O(nodes · log nodes), as the next.
  [[nodiscard]] Table table() const { return table_of(&Row::record); }
  [[nodiscard]] Table saved_table() const { return table_of(&Row::saved); }
  [[nodiscard]] const CanonicalForm& form() const { return form_; }

  /// A transaction: all that `edit` puts is one step, and is taken back if it fails. They nest.
  Status change(std::string_view label, const std::function<Status()>& edit,
                const StepOptions& options = {});
  // These are for within one.
  /// Adds or replaces a node, or with a null value removes it. Refuses what would leave no tree.
  Status put(std::string_view uid, Value node);
  void put_header(Value header);
  /// Makes the document equal to a table. O(nodes).
  void put_all(const Table& table);

  // These two say whether there was a step.
  bool undo();
  bool redo();
  /// Takes back the gesture that is under way, as if it had not been.
  void cancel_gesture();
  [[nodiscard]] History& history() { return history_; }

  /// Whether anything differs from the file. O(1).
  [[nodiscard]] bool unsaved() const { return !unsaved_.empty(); }
  [[nodiscard]] const std::set<const Row*>& unsaved_rows() const { return unsaved_; }
  /// The file now has the document as it is.
  void mark_saved();
  /// The file now has this.
  void mark_saved(const Table& table);

  /// Since the last call, one for each row.
  std::vector<Change> take_changes();
  /// Goes up with every change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  Row& row_for(std::string_view uid);
  [[nodiscard]] Table table_of(Record Row::* version) const;
  void record(std::span<const Edit> edits);
  /// Gives each row one side of its edit. They may be in any order, as long as the end is a tree.
  void apply(std::span<const Edit> edits, Record Edit::* side);
  void index_references(const Row& row, bool add);
  void detach(Row& row);
  void attach(Row& row, Row& last_parent);
  void refresh_mark(Row& row);

  const CanonicalForm& form_;
  std::deque<Row> rows_;
  std::unordered_map<std::string_view, Row*> by_uid_;
  std::map<std::string, std::set<const Row*>, std::less<>> referrers_;  ///< By `first_uid`.
  std::set<const Row*> unsaved_;
  std::size_t size_ = 0;
  History history_;
  std::vector<Edit> pending_;  ///< Of the transaction.
  int depth_ = 0;
  std::vector<Change> changes_;
  std::uint64_t revision_ = 0;
};

}  // namespace helio::editing
