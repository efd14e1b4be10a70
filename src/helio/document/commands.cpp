#include "helio/document/commands.hpp"

#include "helio/core/hash.hpp"
#include "helio/document/merge.hpp"
#include "helio/platform/process.hpp"

namespace helio::editing {
namespace {

/// Wide enough that two branches never pick the same.
std::string new_uid(const Document& document) {
  constexpr std::size_t digits = 12;
  std::string uid = to_hex(entropy()).substr(0, digits);
  return document.find(uid) == nullptr ? uid : new_uid(document);
}

/// The one that a new node asks for, or else a random one.
Result<std::string> take_uid(const Document& document, Value& node) {
  const std::optional<Value> wanted = node.take("uid");
  if (!wanted) {
    return new_uid(document);
  }
  std::string uid = HELIO_TRY(from_value<std::string>(*wanted, "uid"));
  if (uid.empty() || uid.contains('/')) {
    return fail(R"(a uid must not be empty, or have a "/")");
  }
  if (document.find(uid) != nullptr) {
    return fail("another node has the uid \"{}\"", uid);
  }
  return uid;
}

/// Other nodes keep their orders, so that a file changes only where it was edited, unless there is
/// no room between two. `moving` is no neighbour of its own new place.
Result<double> order_at(Document& document, const Spot& spot, const Row* moving = nullptr) {
  constexpr double least_gap = 1e-6;
  const Row* const parent = spot.parent.empty() ? &document.root() : document.owner_of(spot.parent);
  if (parent == nullptr) {
    return fail("no node has the uid \"{}\"", spot.parent);
  }
  const auto& siblings = parent->children;
  const Row* const next = document.find(spot.before);
  const auto after =
      next != nullptr && next->parent == parent ? siblings.find(next) : siblings.end();
  if (after == siblings.begin()) {
    return siblings.empty() ? 0 : std::ceil((*after)->order) - (*after == moving ? 0 : 1);
  }
  const Row& before = **std::prev(after);
  if (&before == moving) {
    return moving->order;
  }
  const double low = before.order;
  const double high = after != siblings.end() ? (*after)->order : low + 2;
  const double order = std::floor(low) + 1 < high ? std::floor(low) + 1 : (low + high) / 2;
  if (high - low > least_gap && low < order && order < high) {
    return order;
  }
  for (std::int64_t number = 0; const Row* const sibling : std::vector(std::from_range, siblings)) {
    Value node = *sibling->record;
    node.set("order", number++);
    HELIO_TRY(document.put(sibling->uid, std::move(node)));
  }
  return order_at(document, spot, moving);
}

Status put_at(Document& document, std::string_view uid, Value node, const Spot& spot) {
  node.set("order", HELIO_TRY(order_at(document, spot, document.find(uid))));
  node.set("parent", spot.parent.empty() ? Value() : Value(spot.parent));
  return document.put(uid, std::move(node));
}

/// Gives the nodes of a document new uids, and adds them to the same or another.
class Copier {
 public:
  Copier(const Context& to, const Document& from, std::span<const Row* const> tops)
      : to_(to), from_(from) {
    for (const Row* const top : tops) {
      for (const Row* const row : from.subtree(*top)) {
        uids_[row] = new_uid(to.document);
      }
    }
  }

  Result<std::string> copy(const Row& top, const Spot& spot) {
    for (const Row* const row : from_.subtree(top)) {
      Value node = *row->record;
      node.set("name", row->name());
      each_reference(node, [&](Value& reference) {
        const std::string_view path = text_of(reference.find("node"));
        if (const std::optional<std::string> copied = renamed(path)) {
          reference = node_reference(*copied);
        } else if (&from_ != &to_.document && !exists(to_, path)) {
          reference = Value();
        }
      });
      if (row == &top) {
        HELIO_TRY(put_at(to_.document, uids_[row], std::move(node), spot));
      } else {
        node.set("parent", *renamed(row->parent_path()));
        HELIO_TRY(to_.document.put(uids_[row], std::move(node)));
      }
    }
    return uids_[&top];
  }

 private:
  [[nodiscard]] std::optional<std::string> renamed(std::string_view path) const {
    const auto found = uids_.find(from_.owner_of(path));
    return found != uids_.end()
               ? std::optional(found->second + std::string(path.substr(found->first->uid.size())))
               : std::nullopt;
  }

  const Context& to_;
  const Document& from_;
  std::unordered_map<const Row*, std::string> uids_;
};

/// Within a transaction. The node is below `to`, and has the pose that it had below `from`.
Status keep_in_place(const Context& context, std::string_view uid, const Affine& from,
                     const Affine& to) {
  return set_pose(context, uid, carried(HELIO_TRY(resolve(context, uid)).pose(), from, to));
}

/// A transaction that gives a result.
template <class T>
Result<T> change_for(Document& document, std::string_view label,
                     const std::function<Result<T>()>& edit) {
  T result;
  HELIO_TRY(document.change(
      label, [&] { return edit().transform([&](T made) { result = std::move(made); }); }));
  return result;
}

/// Follows the keys of a conflict, in which a script is named and not numbered.
void take_side(Value& holder, std::span<const Value> keys, const Value* side) {
  const std::string_view key = text_of(&keys.front());
  const bool last = keys.size() == 1;
  if (auto* const scripts = holder.as<Value::Array>()) {
    auto script = std::ranges::find(*scripts, key, script_name);
    script = script != scripts->end() ? script : scripts->emplace(script);
    if (!last) {
      take_side(*script, keys.subspan(1), side);
    } else if (side != nullptr) {
      *script = *side;
    } else {
      scripts->erase(script);
    }
  } else if (!last) {
    Value& inner = make_below(holder, std::array{key});
    inner = inner.is_null() && key == "Scripts" ? Value::Array() : inner;
    take_side(inner, keys.subspan(1), side);
  } else if (side != nullptr) {
    make_below(holder, std::array{key}) = *side;
  } else {
    holder.take(key);
  }
}

}  // namespace

Pose carried(const Pose& pose, const Affine& from, const Affine& to) {
  const Affine between = inverse(to) * from;
  const auto is_kept = [&](int axis) {
    return glm::distance(between.column(axis), Affine().column(axis)) < 1e-6F;
  };
  if (from == to || !has_inverse(to)) {
    return pose;
  }
  return is_kept(0) && is_kept(1) && is_kept(2)
             ? Pose{pose.position + between.position(), pose.rotation, pose.scale}
             : to_pose(between * to_affine(pose));
}

Spot spot_after(const Row& row) {
  const auto next = row.parent->children.upper_bound(&row);
  return {std::string(row.parent_path()), next != row.parent->children.end() ? (*next)->uid : ""};
}

Result<std::vector<const Row*>> topmost(const Document& document, const Uids& uids) {
  std::set<const Row*> chosen;
  for (const std::string& uid : uids) {
    const Row* const row = document.owner_of(uid);
    if (row == nullptr) {
      return fail("no node has the uid \"{}\"", uid);
    }
    if (row->uid == uid) {
      chosen.insert(row);
    }
  }
  const auto is_covered = [&](const Row* row) {
    while (row != nullptr && !chosen.contains(row)) {
      row = row->parent;
    }
    return row != nullptr;
  };
  for (const std::string& uid : uids) {
    if (!is_covered(document.owner_of(uid))) {
      return fail("\"{}\" is part of a prefab; switch it off here, or edit the prefab", uid);
    }
  }
  std::vector<std::vector<const Row*>> paths;  // Each from the top of the tree.
  for (const Row* const row : chosen) {
    if (!is_covered(row->parent)) {
      for (paths.push_back({row}); paths.back().back()->parent != nullptr;) {
        paths.back().push_back(paths.back().back()->parent);
      }
      std::ranges::reverse(paths.back());
    }
  }
  std::ranges::sort(paths, [](const auto& one, const auto& other) {
    return std::ranges::lexicographical_compare(one, other, Row::InOrder());
  });
  return std::vector(std::from_range,
                     std::views::transform(paths, [](const auto& path) { return path.back(); }));
}

Result<std::string> add_node(const Context& context, std::string_view name, const Spot& spot,
                             Value node) {
  return change_for<std::string>(context.document, text("Add {}", name),
                                 [&]() -> Result<std::string> {
                                   HELIO_TRY(world_matrix(context, spot.parent));
                                   std::string uid = HELIO_TRY(take_uid(context.document, node));
                                   node.set("name", name);
                                   HELIO_TRY(put_at(context.document, uid, std::move(node), spot));
                                   return uid;
                                 });
}

Status remove_nodes(const Context& context, const Uids& uids) {
  Document& document = context.document;
  return document.change("Delete", [&]() -> Status {
    std::set<std::string_view> gone;
    for (const Row* const top : HELIO_TRY(topmost(document, uids))) {
      for (const Row* const row : std::views::reverse(document.subtree(*top))) {
        HELIO_TRY(document.put(row->uid, {}));
        gone.insert(row->uid);
      }
    }
    for (const std::string_view uid : gone) {
      for (const Row* const referrer : document.referrers_of(uid)) {
        Value node = *referrer->record;
        each_reference(node, [&](Value& reference) {
          const std::string_view path = text_of(reference.find("node"));
          if ((path == uid || first_uid(path) == uid) && document.find(path) == nullptr) {
            reference = Value();
          }
        });
        HELIO_TRY(document.put(referrer->uid, std::move(node)));
      }
    }
    return {};
  });
}

Status move_nodes(const Context& context, const Uids& uids, const Spot& spot) {
  Document& document = context.document;
  return document.change("Reparent", [&]() -> Status {
    const std::vector<const Row*> rows = HELIO_TRY(topmost(document, uids));
    const Affine to = HELIO_TRY(world_matrix(context, spot.parent));
    Spot place = spot;
    while (std::ranges::contains(rows, document.find(place.before))) {
      place.before = spot_after(*document.find(place.before)).before;
    }
    for (const Row* const row : rows) {
      const Affine from = world_matrix(context, row->parent_path()).value_or(to);
      HELIO_TRY(put_at(document, row->uid, *row->record, place));
      HELIO_TRY(keep_in_place(context, row->uid, from, to));
    }
    return {};
  });
}

Result<std::string> group_nodes(const Context& context, const Uids& uids) {
  return change_for<std::string>(context.document, "Group", [&]() -> Result<std::string> {
    const std::vector<const Row*> rows = HELIO_TRY(topmost(context.document, uids));
    if (rows.empty()) {
      return fail("no node is selected");
    }
    const Row& first = *rows.front();
    std::string group =
        HELIO_TRY(add_node(context, "Group", {std::string(first.parent_path()), first.uid}));
    HELIO_TRY(set_pose(context, group, {HELIO_TRY(resolve(context, first.uid)).pose().position}));
    HELIO_TRY(move_nodes(context, uids, {group}));
    return group;
  });
}

Result<Uids> duplicate_nodes(const Context& context, const Uids& uids) {
  return change_for<Uids>(context.document, "Duplicate", [&]() -> Result<Uids> {
    const std::vector<const Row*> rows = HELIO_TRY(topmost(context.document, uids));
    Copier copier(context, context.document, rows);
    Uids copies;
    for (const Row* const row : rows) {
      copies.push_back(HELIO_TRY(copier.copy(*row, spot_after(*row))));
    }
    return copies;
  });
}

Result<std::string> copy_nodes(const Context& context, const Uids& uids) {
  const Document& document = context.document;
  Table table;
  if (const Value* const versions = document.header().find("versions")) {
    table.header = make_record(Value::Object{{"versions", *versions}});
  }
  std::int64_t order = 0;
  for (const Row* const top : HELIO_TRY(topmost(document, uids))) {
    for (const Row* const row : document.subtree(*top)) {
      table.nodes[row->uid] = row->record;
    }
    Value node = *top->record;
    node.take("parent");
    node.set("order", order++);
    const Affine above = world_matrix(context, top->parent_path()).value_or(Affine());
    if (above != Affine()) {
      const Transform placed{carried(HELIO_TRY(resolve(context, top->uid)).pose(), above, {})};
      node.find("components")->set(type_of<Transform>().name, to_value(placed));
    }
    table.nodes[top->uid] = make_record(std::move(node));
  }
  return write_scene(table);
}

Result<Uids> paste_nodes(const Context& context, std::string_view scene, const Spot& spot) {
  Document& document = context.document;
  const Result<Table> table = read_scene(scene, {}, document.form());
  if (!table) {
    return fail("the clipboard holds no nodes");
  }
  if (member_of(*table->header, "versions") != member_of(document.header(), "versions")) {
    return fail(R"(these nodes are from a scene with other "versions")");
  }
  const Document source(*table, document.form());
  return change_for<Uids>(document, "Paste", [&]() -> Result<Uids> {
    const std::vector rows(std::from_range, source.root().children);
    const Affine to = HELIO_TRY(world_matrix(context, spot.parent));
    Copier copier(context, source, rows);
    Uids copies;
    for (const Row* const row : rows) {
      copies.push_back(HELIO_TRY(copier.copy(*row, spot)));
      HELIO_TRY(keep_in_place(context, copies.back(), {}, to));
    }
    return copies;
  });
}

Status settle_conflict(const Context& context, std::size_t index, bool theirs) {
  Document& document = context.document;
  Value header = document.header();
  Value::Array conflicts(std::from_range, member_of(header, conflicts_key).elements());
  if (index >= conflicts.size()) {
    return fail("there is no such conflict");
  }
  const Value conflict = conflicts[index];
  conflicts.erase(conflicts.begin() + static_cast<std::ptrdiff_t>(index));
  header.take(conflicts_key);
  if (!conflicts.empty()) {
    header.set(conflicts_key, conflicts);
  }
  const std::string uid(text_of(conflict.find("node")));
  const std::span<const Value> keys = member_of(conflict, "keys").elements();
  const Value* const side = conflict.find(theirs ? "theirs" : "ours");
  if (uid.empty() && !keys.empty()) {
    take_side(header, keys, side);
  }
  return document.change(theirs ? "Take theirs" : "Keep ours", [&]() -> Status {
    document.put_header(header);
    const Row* const row = document.find(uid);
    if (row == nullptr || keys.empty()) {
      return row != nullptr && text_of(side) == "removed" ? remove_nodes(context, {uid}) : Status();
    }
    Value node = *row->record;
    take_side(node, keys, side);
    each_reference(node, [&](Value& reference) {  // An earlier choice may have removed its node.
      reference =
          document.owner_of(text_of(reference.find("node"))) != nullptr ? reference : Value();
    });
    return document.put(uid, std::move(node));
  });
}

}  // namespace helio::editing
