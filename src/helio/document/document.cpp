#include "helio/document/document.hpp"

#include "helio/document/values.hpp"

namespace helio::editing {
namespace {

bool has_another_place(const Record& before, const Record& after) {
  return !before || !after ||
         std::ranges::any_of(std::array{"parent", "order", "prefab"}, [&](std::string_view key) {
           return member_of(*before, key) != member_of(*after, key);
         });
}

/// `count` may be a negative number that has wrapped round.
void mark_above(const Row& row, std::size_t count) {
  for (Row* above = row.parent; above != nullptr && count != 0; above = above->parent) {
    above->unsaved_below += count;
  }
}

std::size_t marks_in(const Row& row) {
  return row.unsaved_below + (row.unsaved ? 1 : 0);
}

}  // namespace

std::string_view Row::name() const {
  const Value* const given = record ? record->find("name") : nullptr;
  return given != nullptr ? text_of(given) : uid;
}

std::string_view Row::parent_path() const {
  return text_of(record->find("parent"));
}

Document::Document(const Table& table, const CanonicalForm& form)
    : form_(form), size_(table.nodes.size()) {
  by_uid_.reserve(table.nodes.size());
  Row& top = rows_.emplace_back();
  top.record = top.saved = table.header;
  for (const auto& [uid, node] : table.nodes) {
    Row& row = row_for(uid);
    row.record = row.saved = node;
    index_references(row, true);
  }
  for (Row& row : rows_ | std::views::drop(1)) {
    attach(row, top);
  }
}

Row& Document::row_for(std::string_view uid) {
  if (const auto found = by_uid_.find(uid); found != by_uid_.end()) {
    return *found->second;
  }
  Row& row = rows_.emplace_back(std::string(uid), rows_.size());
  by_uid_.emplace(row.uid, &row);
  return row;
}

const Row* Document::find(std::string_view uid) const {
  const auto found = by_uid_.find(uid);
  return found != by_uid_.end() && found->second->record ? found->second : nullptr;
}

const Row* Document::owner_of(std::string_view path) const {
  if (const Row* const own = find(path)) {
    return own;
  }
  const Row* const holder = find(first_uid(path));
  return holder != nullptr && holder->has_prefab() ? holder : nullptr;
}

std::vector<const Row*> Document::referrers_of(std::string_view uid) const {
  const auto found = referrers_.find(first_uid(uid));
  return found != referrers_.end() ? std::vector(std::from_range, found->second)
                                   : std::vector<const Row*>();
}

std::vector<const Row*> Document::subtree(const Row& top) const {
  std::vector<const Row*> rows;
  for (std::vector waiting = {&top}; !waiting.empty();) {
    const Row* const row = waiting.back();
    waiting.pop_back();
    if (row != &root()) {
      rows.push_back(row);
    }
    waiting.append_range(std::views::reverse(row->children));
  }
  return rows;
}

Table Document::table_of(Record Row::* version) const {
  Table table{root().*version};
  for (const Row& row : rows_ | std::views::drop(1)) {
    if (row.*version) {
      table.nodes.emplace_hint(table.nodes.end(), row.uid, row.*version);
    }
  }
  return table;
}

Status Document::change(std::string_view label, const std::function<Status()>& edit,
                        const StepOptions& options) {
  const std::size_t start = pending_.size();
  ++depth_;
  Status status = edit();
  --depth_;
  if (!status) {
    // Each row goes back to what it had before the first of these edits.
    std::set<const Row*> seen;
    std::vector<Edit> firsts;
    std::ranges::copy_if(std::span(pending_).subspan(start), std::back_inserter(firsts),
                         [&](const Edit& made) { return seen.insert(made.row).second; });
    apply(firsts, &Edit::before);
    pending_.resize(start);
  } else if (depth_ == 0 && (!pending_.empty() || options.even_if_empty)) {
    history_.add(label, std::exchange(pending_, {}), options.gesture);
  }
  return status;
}

Status Document::put(std::string_view uid, Value node) {
  const Row* const existing = find(uid);
  Record next;
  if (node.is_null() && existing != nullptr && !existing->children.empty()) {
    return fail("node \"{}\" still has children", uid);
  }
  if (!node.is_null()) {
    form_.tidy_node(node, member_of(header(), "versions"));
    const std::string_view path = text_of(node.find("parent"));
    const Row* const parent = owner_of(path);
    if (!path.empty() && parent == nullptr) {
      return fail("no node has the uid \"{}\"", path);
    }
    for (const Row* above = parent;
         existing != nullptr && parent != existing->parent && above != nullptr;
         above = above->parent) {
      if (above == existing) {
        return fail("\"{}\" cannot go below itself", existing->name());
      }
    }
    next = make_record(std::move(node));
  }
  Row& row = row_for(uid);
  if (!same(row.record, next)) {
    record(std::array{Edit{&row, row.record, next}});
  }
  return {};
}

void Document::put_header(Value header) {
  if (header != this->header()) {
    record(std::array{Edit{&rows_.front(), root().record, make_record(std::move(header))}});
  }
}

void Document::put_all(const Table& table) {
  put_header(*table.header);
  std::vector<Edit> edits;
  for (Row& row : rows_ | std::views::drop(1)) {
    if (row.record && !table.nodes.contains(row.uid)) {
      edits.emplace_back(&row, row.record, nullptr);
    }
  }
  for (const auto& [uid, node] : table.nodes) {
    if (Row& row = row_for(uid); !same(row.record, node)) {
      edits.emplace_back(&row, row.record, node);
    }
  }
  record(edits);
}

void Document::record(std::span<const Edit> edits) {
  HELIO_ASSERT(depth_ > 0, "a document was changed outside a transaction");
  apply(edits, &Edit::after);
  pending_.append_range(edits);
}

void Document::apply(std::span<const Edit> edits, Record Edit::* side) {
  std::vector<std::pair<Row*, Row*>> moved;  // Each with the parent that it had.
  for (const Edit& edit : edits) {
    Row& row = *edit.row;
    const Record& next = edit.*side;
    const bool is_node = &row != &root();
    const bool moves = is_node && has_another_place(row.record, next);
    if (moves) {
      moved.emplace_back(&row, row.parent != nullptr ? row.parent : &rows_.front());
      detach(row);
      size_ = size_ + (next ? 1 : 0) - (row.record ? 1 : 0);
    }
    index_references(row, false);
    row.record = next;
    index_references(row, true);
    refresh_mark(row);
    changes_.emplace_back(&row, moves);
    ++revision_;
  }
  for (const auto& [row, last_parent] : moved) {
    attach(*row, *last_parent);
  }
}

void Document::index_references(const Row& row, bool add) {
  if (!row.record) {
    return;
  }
  each_reference(*row.record, [&](std::string_view path) {
    const auto entry = referrers_.try_emplace(std::string(first_uid(path))).first;
    if (add) {
      entry->second.insert(&row);
    } else if (entry->second.erase(&row); entry->second.empty()) {
      referrers_.erase(entry);
    }
  });
}

void Document::detach(Row& row) {
  mark_above(row, -marks_in(row));
  if (row.record) {
    row.parent->children.erase(&row);
  }
  row.parent = nullptr;
}

void Document::attach(Row& row, Row& last_parent) {
  row.parent = &last_parent;
  if (row.record) {
    const Row* const parent = owner_of(row.parent_path());
    row.parent = &rows_[parent != nullptr ? parent->index : 0];
    row.order = member_of(*row.record, "order").number().value_or(0);
    row.parent->children.insert(&row);
  }
  mark_above(row, marks_in(row));
}

void Document::refresh_mark(Row& row) {
  const bool differs = !same(row.record, row.saved);
  if (std::exchange(row.unsaved, differs) == differs) {
    return;
  }
  mark_above(row, differs ? 1 : -std::size_t{1});
  if (differs) {
    unsaved_.insert(&row);
  } else {
    unsaved_.erase(&row);
  }
}

bool Document::undo() {
  const Step* const step = history_.back();
  if (step != nullptr) {
    apply(step->edits, &Edit::before);
  }
  return step != nullptr;
}

bool Document::redo() {
  const Step* const step = history_.forward();
  if (step != nullptr) {
    apply(step->edits, &Edit::after);
  }
  return step != nullptr;
}

void Document::cancel_gesture() {
  if (history_.in_gesture()) {
    apply(history_.cancel_gesture().edits, &Edit::before);
  }
}

void Document::mark_saved() {
  history_.end_gesture();
  while (unsaved()) {
    Row& row = rows_[(*unsaved_.begin())->index];
    row.saved = row.record;
    refresh_mark(row);
  }
}

void Document::mark_saved(const Table& table) {
  for (const auto& [uid, node] : table.nodes) {
    if (Row& row = row_for(uid); row.parent == nullptr) {
      row.parent = &rows_.front();
    }
  }
  for (Row& row : rows_) {
    const auto found = table.nodes.find(row.uid);
    row.saved = found != table.nodes.end() ? found->second
                : &row == &root()          ? table.header
                                           : nullptr;
    refresh_mark(row);
  }
}

std::vector<Change> Document::take_changes() {
  std::vector<Change> changes = std::exchange(changes_, {});
  std::ranges::sort(changes, {}, [](const Change& change) {
    return std::pair(change.row->index, !change.moved);
  });
  changes.erase(std::ranges::unique(changes, {}, &Change::row).begin(), changes.end());
  return changes;
}

}  // namespace helio::editing
