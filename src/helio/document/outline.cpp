#include "helio/document/outline.hpp"

#include "helio/document/values.hpp"

namespace helio::editing {

bool contains_words(std::string_view whole, std::string_view part) {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
  };
  return std::ranges::contains_subrange(whole, part, {}, lower, lower);
}

std::shared_ptr<const Prefab> Outline::prefab_of(const Row& row) const {
  return row.has_prefab()
             ? context_.library.prefab(member_of(*row.record, "prefab")).value_or(nullptr)
             : nullptr;
}

std::string Outline::uid_of(const Line& line) const {
  const auto prefab = line.inner != Line::own ? prefab_of(*line.row) : nullptr;
  return prefab ? line.row->uid + "/" + prefab->nodes.at(line.inner).uid : line.row->uid;
}

std::string Outline::name_of(const Line& line) const {
  const auto prefab = line.inner != Line::own ? prefab_of(*line.row) : nullptr;
  if (!prefab) {
    return std::string(line.row->name());
  }
  const SceneNode& node = prefab->nodes.at(line.inner);
  const Value* const given =
      below(*line.row->record, std::array<std::string_view, 3>{"overrides", node.uid, "name"});
  return given != nullptr ? std::string(text_of(given)) : node.name;
}

bool Outline::has_children(const Line& line) const {
  return sought_.empty() &&
         (line.row->has_prefab() ? !children_of(line).empty() : !line.row->children.empty());
}

std::vector<Line> Outline::children_of(const Line& line) const {
  std::vector<Line> children;
  const auto prefab = prefab_of(*line.row);
  const bool is_own = line.inner == Line::own;
  for (const std::size_t index : !prefab  ? std::span<const std::size_t>()
                                 : is_own ? prefab->children.back()
                                          : prefab->children[line.inner]) {
    children.emplace_back(line.row, static_cast<std::uint32_t>(index), line.depth + 1);
  }
  const std::string uid = prefab ? uid_of(line) : "";
  for (const Row* const child : line.row->children) {
    // One that hangs from a node which the prefab has lost is shown below the holder.
    if (!prefab || child->parent_path() == uid ||
        (is_own && !exists(context_, child->parent_path()))) {
      children.emplace_back(child, Line::own, line.depth + 1);
    }
  }
  return children;
}

void Outline::expand(std::vector<Line> tops, bool all, std::vector<Line>& out) const {
  for (std::ranges::reverse(tops); !tops.empty();) {
    const Line line = out.emplace_back(tops.back());
    tops.pop_back();
    if ((line.row->has_prefab() || !line.row->children.empty()) && (all || is_open(line))) {
      tops.append_range(std::views::reverse(children_of(line)));
    }
  }
}

bool Outline::matches(const Line& line) const {
  const auto is_sought = [&](std::string_view word) {
    return word.size() == sought_.size() && contains_words(word, sought_);
  };
  const Value& node = *line.row->record;
  return contains_words(name_of(line), sought_) ||
         (line.inner == Line::own &&
          (line.row->uid == sought_ ||
           std::ranges::any_of(member_of(node, "components").members(), is_sought,
                               &Value::Member::key) ||
           std::ranges::any_of(member_of(node, "tags").elements(),
                               [&](const Value& tag) { return is_sought(text_of(&tag)); })));
}

void Outline::rebuild() {
  std::vector<Line> roots;
  for (const Row* const row : context_.document.root().children) {
    roots.emplace_back(row);
  }
  lines_.clear();
  expand(std::move(roots), !sought_.empty(), lines_);
  if (!sought_.empty()) {
    std::erase_if(lines_, [&](const Line& line) { return !matches(line); });
    std::ranges::fill(std::views::transform(lines_, &Line::depth), 0U);
  }
}

void Outline::search(std::string_view words) {
  if (words != sought_) {
    sought_ = words;
    rebuild();
  }
}

std::optional<std::size_t> Outline::find(std::string_view uid) const {
  const Row* const row = context_.document.owner_of(uid);
  const auto found = std::ranges::find_if(
      lines_, [&](const Line& line) { return line.row == row && uid_of(line) == uid; });
  return found != lines_.end() ? std::optional<std::size_t>(found - lines_.begin()) : std::nullopt;
}

std::size_t Outline::end_of(std::size_t index) const {
  std::size_t end = index + 1;
  while (end < lines_.size() && lines_[end].depth > lines_[index].depth) {
    ++end;
  }
  return end;
}

void Outline::set_open(std::size_t index, bool open) {
  const Line line = lines_[index];
  if (!sought_.empty() || is_open(line) == open) {
    return;
  }
  const auto first = lines_.begin() + static_cast<std::ptrdiff_t>(index) + 1;
  if (open) {
    open_.insert(uid_of(line));
    std::vector<Line> below;
    expand(children_of(line), false, below);
    lines_.insert_range(first, below);
  } else {
    open_.erase(uid_of(line));
    lines_.erase(first, lines_.begin() + static_cast<std::ptrdiff_t>(end_of(index)));
  }
}

void Outline::reveal(std::string_view uid) {
  std::vector<std::string> above;
  for (Result<Resolved> node = resolve(context_, uid); node && !node->parent.empty();
       node = resolve(context_, above.back())) {
    above.push_back(node->parent);
  }
  for (const std::string& ancestor : std::views::reverse(above)) {
    if (const auto index = open_.contains(ancestor) ? std::nullopt : find(ancestor)) {
      set_open(*index, true);
    }
  }
}

void Outline::follow(std::span<const Change> changes) {
  constexpr std::ptrdiff_t few = 16;
  const std::ptrdiff_t moves = std::ranges::count(changes, true, &Change::moved);
  if (moves > few || (!sought_.empty() && !changes.empty())) {
    rebuild();
    return;
  }
  for (const auto& [row, moved] : changes) {
    const auto line = moved ? std::ranges::find(lines_, row, &Line::row) : lines_.end();
    if (line != lines_.end()) {
      lines_.erase(line,
                   lines_.begin() + static_cast<std::ptrdiff_t>(end_of(line - lines_.begin())));
    }
  }
  for (const auto& [row, moved] : changes) {
    if (moved && row->record) {
      insert(*row);
    }
  }
}

void Outline::insert(const Row& row) {
  const Row& parent = *row.parent;
  if (parent.has_prefab()) {  // Its children are shown among the prefab's, which is rare.
    rebuild();
    return;
  }
  const bool is_root = &parent == &context_.document.root();
  const auto above = is_root || !open_.contains(parent.uid) ? std::nullopt : find(parent.uid);
  if ((!is_root && !above) || find(row.uid)) {
    return;
  }
  std::optional<std::size_t> place;
  for (auto next = parent.children.upper_bound(&row); !place && next != parent.children.end();
       ++next) {
    place = find((*next)->uid);
  }
  std::vector<Line> added;
  expand({{&row, Line::own, above ? lines_[*above].depth + 1 : 0}}, false, added);
  const std::size_t at = place ? *place : above ? end_of(*above) : lines_.size();
  lines_.insert_range(lines_.begin() + static_cast<std::ptrdiff_t>(at), added);
}

}  // namespace helio::editing
