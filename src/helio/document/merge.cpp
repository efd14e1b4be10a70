#include "helio/document/merge.hpp"

#include <set>

#include "helio/core/json.hpp"
#include "helio/document/values.hpp"

namespace helio::editing {
namespace {

/// One place in the three versions. Each is null where that version has nothing there.
struct Sides {
  const Value* base;
  const Value* ours;
  const Value* theirs;

  [[nodiscard]] Sides at(std::string_view key) const {
    const auto in = [&](const Value* side) { return side != nullptr ? side->find(key) : nullptr; };
    return {in(base), in(ours), in(theirs)};
  }
};

bool equal(const Value* one, const Value* other) {
  return one == nullptr || other == nullptr ? one == other : *one == *other;
}

/// A GUID decides, so two references may mean one asset and spell its path differently.
bool same_asset(const Value* one, const Value* other) {
  if (one == nullptr || other == nullptr || (!is_reference(*one) && !is_reference(*other))) {
    return false;
  }
  const Value* const guid = one->find("guid");
  return equal(one->find("lazy"), other->find("lazy")) &&
         (guid != nullptr && other->find("guid") != nullptr
              ? equal(guid, other->find("guid"))
              : !path_in(*one).empty() && path_in(*one) == path_in(*other));
}

/// A list of scripts as an object, by the names that they are addressed by. Nothing if two have
/// one.
std::optional<Value> by_script_name(const Value* list) {
  Value scripts = Value::Object();
  for (const Value& script : list != nullptr ? list->elements() : std::span<const Value>()) {
    const std::string name = script_name(script);
    if (name.empty() || scripts.find(name) != nullptr) {
      return std::nullopt;
    }
    scripts.set(name, script);
  }
  return scripts;
}

/// Of one node's overrides: whether `one` takes away or replaces what `other` has since set a part
/// of.
bool pulls_from_under(const Value* base, const Value* one, const Value* other) {
  return other != nullptr && std::ranges::any_of(other->members(), [&](const Value::Member& part) {
           const Sides whole = Sides{base, one, other}.at(part.key.substr(0, part.key.find('.')));
           return part.key.contains('.') && !equal(Sides{base}.at(part.key).base, &part.value) &&
                  equal(whole.base, whole.theirs) && !equal(whole.base, whole.ours) &&
                  (whole.ours == nullptr || whole.ours->as<Value::Object>() == nullptr);
         });
}

/// Where `value` is null and `former` refers to a node that `is_back`, it does so again.
void restore_references(Value& value, const Value& former,
                        const std::function<bool(std::string_view)>& is_back) {
  if (value.is_null() && is_node_reference(former) && is_back(text_of(former.find("node")))) {
    value = former;
  } else if (auto* const array = value.as<Value::Array>()) {
    for (auto [element, old] : std::views::zip(*array, former.elements())) {
      restore_references(element, old, is_back);
    }
  } else {
    for (Value::Member& member : members_in(value)) {
      restore_references(member.value, member_of(former, member.key), is_back);
    }
  }
}

class Merger {
 public:
  Merger(const Table& base, const Table& ours, const Table& theirs, const CanonicalForm& form)
      : base_(base), ours_(ours), theirs_(theirs), form_(form) {}

  Merged run() && {
    header_ = merge_objects({base_.header.get(), ours_.header.get(), theirs_.header.get()});
    for (const auto& [uid, record] : ours_.nodes) {
      merge_node(uid);
    }
    for (const auto& [uid, record] : theirs_.nodes) {
      if (!ours_.nodes.contains(uid)) {
        merge_node(uid);
      }
    }
    keep_what_is_needed();
    break_rings();
    restore_references_to_kept();
    Value::Array all(std::from_range, member_of(header_, conflicts_key).elements());
    all.append_range(merged_.conflicts);
    header_.take(conflicts_key);
    if (!all.empty()) {
      header_.set(conflicts_key, std::move(all));
    }
    merged_.table.header = make_record(std::move(header_));
    return std::move(merged_);
  }

 private:
  static Record in(const Table& table, std::string_view uid) {
    const auto found = table.nodes.find(uid);
    return found != table.nodes.end() ? found->second : nullptr;
  }

  void merge_node(const std::string& uid) {
    const Record base = in(base_, uid);
    const Record ours = in(ours_, uid);
    const Record theirs = in(theirs_, uid);
    uid_ = uid;
    Record result;
    if (same(base, theirs) || same(ours, theirs)) {
      result = ours;
    } else if (same(base, ours)) {
      result = theirs;
    } else if (ours && theirs) {
      Value node = merge_objects({base.get(), ours.get(), theirs.get()});
      form_.tidy_node(node, member_of(header_, "versions"));
      result = make_record(std::move(node));
    } else if (!differs_only_in_order(*base, ours ? *ours : *theirs)) {
      keep(uid);
    }
    if (result) {
      merged_.table.nodes[uid] = result;
    }
  }

  /// As a node does whose siblings were renumbered.
  static bool differs_only_in_order(Value base, const Value& later) {
    base.set("order", member_of(later, "order"));
    return base == later;
  }

  /// The side that has not removed the node.
  [[nodiscard]] const Table& keeper_of(std::string_view uid) const {
    return ours_.nodes.contains(uid) ? ours_ : theirs_;
  }

  /// Empty if neither side has such a node.
  [[nodiscard]] std::string_view owner_of(std::string_view path) const {
    const std::string_view in_ours = ours_.owner_of(path);
    return in_ours.empty() ? theirs_.owner_of(path) : in_ours;
  }

  void bring_back(std::string_view uid) {
    merged_.table.nodes.emplace(uid, in(keeper_of(uid), uid));
    kept_.emplace(uid);
  }

  /// For a node that one side has removed.
  void keep(std::string_view uid) {
    const bool ours = ours_.nodes.contains(uid);
    bring_back(uid);
    merged_.conflicts.emplace_back(Value::Object{{"node", uid},
                                                 {"property", ""},
                                                 {"ours", ours ? "kept" : "removed"},
                                                 {"theirs", ours ? "removed" : "kept"}});
  }

  /// Whichever way the conflicts are settled, no parent and no reference may then be missing.
  void keep_what_is_needed() {
    auto& nodes = merged_.table.nodes;
    std::vector<std::string_view> waiting(std::from_range, std::views::keys(nodes));
    const auto need = [&](std::string_view path) {
      if (const std::string_view uid = owner_of(path); !uid.empty() && !nodes.contains(uid)) {
        keep(uid);
        waiting.push_back(uid);
      }
    };
    for (const Value& conflict : Value::Array(merged_.conflicts)) {
      const Value& theirs = member_of(conflict, "theirs");
      need(text_of(conflict.find("property")) == "parent" ? text_of(&theirs) : "");
      each_reference(Value(Value::Object{{"components", theirs}}), need);
    }
    std::map<std::string_view, std::vector<std::string_view>> removed_below;
    for (const auto& [uid, record] : base_.nodes) {
      if (const Record left = nodes.contains(uid) ? nullptr : in(keeper_of(uid), uid)) {
        removed_below[owner_of(text_of(left->find("parent")))].push_back(uid);
      }
    }
    while (!waiting.empty()) {
      const std::string_view uid = waiting.back();
      waiting.pop_back();
      const Record node = in(merged_.table, uid);
      need(text_of(node->find("parent")));
      each_reference(*node, need);
      // What went with a node comes back with it, and goes again if that is the choice.
      for (const std::string_view child : removed_below[uid]) {
        if (kept_.contains(uid) && !nodes.contains(child)) {
          bring_back(child);
          waiting.push_back(child);
        }
      }
    }
  }

  /// The side that removed a node made the references to it null.
  void restore_references_to_kept() {
    for (auto& [uid, record] : merged_.table.nodes) {
      for (const Table* const side : {&ours_, &theirs_}) {
        if (const Record former = kept_.empty() ? nullptr : in(*side, uid);
            former && former != record) {
          Value node = *record;
          restore_references(node, *former, [&](std::string_view path) {
            return kept_.contains(side->owner_of(path));
          });
          record = make_record(std::move(node));
        }
      }
    }
  }

  /// Each side may have put one of two nodes below the other.
  void break_rings() {
    Table& table = merged_.table;
    const auto parent_in = [](const Record& node) { return node ? node->find("parent") : nullptr; };
    for (std::string_view uid = find_ring(table); !uid.empty(); uid = find_ring(table)) {
      // Our side has no ring, so some node of this one has a parent that is not ours.
      while (!in(ours_, uid) || equal(parent_in(in(ours_, uid)), parent_in(in(table, uid)))) {
        uid = table.owner_of(text_of(parent_in(in(table, uid))));
      }
      const Sides sides{parent_in(in(base_, uid)), parent_in(in(ours_, uid)),
                        parent_in(in(table, uid))};
      uid_ = uid;
      keys_ = {"parent"};
      note_conflict(sides);
      Value node = *in(table, uid);
      node.set("parent", sides.ours != nullptr ? *sides.ours : Value());
      form_.tidy_node(node, member_of(header_, "versions"));
      table.nodes[uid_] = make_record(std::move(node));
      keep_what_is_needed();
    }
  }

  Value merge_objects(const Sides& sides) {
    Value result = Value::Object();
    for (const Value* const side : {sides.ours, sides.theirs}) {
      for (const Value::Member& member :
           side != nullptr ? side->members() : std::span<const Value::Member>()) {
        if (side == sides.ours || sides.at(member.key).ours == nullptr) {
          keys_.push_back(member.key);
          if (std::optional<Value> value = merge_values(sides.at(member.key))) {
            result.set(member.key, *std::move(value));
          }
          keys_.pop_back();
        }
      }
    }
    return result;
  }

  std::optional<Value> merge_values(const Sides& sides) {
    const auto take = [](const Value* side) {
      return side != nullptr ? std::optional(*side) : std::nullopt;
    };
    const auto [base, ours, theirs] = sides;
    if (equal(base, theirs) || equal(ours, theirs)) {
      return take(ours);
    }
    if (equal(base, ours) || same_asset(base, ours)) {
      return take(theirs);
    }
    if (same_asset(base, theirs) || same_asset(ours, theirs)) {
      return take(ours);
    }
    if (keys_.size() == 1 && (keys_.back() == "tags" || keys_.back() == conflicts_key)) {
      return merge_sets(sides);
    }
    if (std::optional<Value> scripts =
            keys_.back() == "Scripts" ? merge_scripts(sides) : std::nullopt) {
      return scripts;
    }
    const bool clash =
        keys_.size() == 2 && keys_.front() == "overrides" &&
        (pulls_from_under(base, ours, theirs) || pulls_from_under(base, theirs, ours));
    if (!clash && has_properties(ours) && has_properties(theirs)) {
      return merge_objects(sides);
    }
    const bool made_up = base_.renumbered || ours_.renumbered || theirs_.renumbered;
    if (keys_.size() != 1 || keys_.back() != "order" || !made_up) {
      note_conflict(sides);
    }
    return take(ours);
  }

  /// Whether its members are merged apart. Taking the last override away removes the objects round
  /// it, which is no removal of what the other side has put there.
  [[nodiscard]] bool has_properties(const Value* value) const {
    if (value == nullptr) {
      return (keys_.front() == "overrides" && keys_.size() <= 2) || keys_.back() == "props";
    }
    // A variant's one member is named as a type is.
    const bool is_variant =
        keys_.size() > 2 && keys_.front() == "components" && keys_[1] != "Scripts" &&
        value->members().size() == 1 &&
        std::isupper(static_cast<unsigned char>(value->members()[0].key[0])) != 0;
    return value->as<Value::Object>() != nullptr && !is_reference(*value) && !is_variant;
  }

  static Value merge_sets(const Sides& sides) {
    const auto has = [](const Value* list, const Value& element) {
      return list != nullptr && std::ranges::contains(list->elements(), element);
    };
    Value::Array result;
    for (const Value* const side : {sides.ours, sides.theirs}) {
      for (const Value& element : side != nullptr ? side->elements() : std::span<const Value>()) {
        const bool stays =
            !has(sides.base, element) || (has(sides.ours, element) && has(sides.theirs, element));
        if (stays && !std::ranges::contains(result, element)) {
          result.push_back(element);
        }
      }
    }
    return result;
  }

  std::optional<Value> merge_scripts(const Sides& sides) {
    const std::optional<Value> base = by_script_name(sides.base);
    const std::optional<Value> ours = by_script_name(sides.ours);
    const std::optional<Value> theirs = by_script_name(sides.theirs);
    if (!base || !ours || !theirs) {
      return std::nullopt;
    }
    const Value scripts = merge_objects({&*base, &*ours, &*theirs});
    return Value::Array(std::from_range,
                        std::views::transform(scripts.members(), &Value::Member::value));
  }

  void note_conflict(const Sides& sides) {
    std::vector<std::string_view> shown(keys_.begin(), keys_.end());
    if (shown.size() > 1 && shown.front() == "components") {
      shown.erase(shown.begin());
    }
    if (shown.size() > 3 && shown[0] == "Scripts" && shown[2] == "props") {
      shown.erase(shown.begin() + 2);
    }
    Value conflict = Value::Object{{"node", uid_},
                                   {"property", join(shown, ".")},
                                   {"keys", Value::Array(keys_.begin(), keys_.end())}};
    for (const auto& [name, side] : {std::pair("base", sides.base), std::pair("ours", sides.ours),
                                     std::pair("theirs", sides.theirs)}) {
      if (side != nullptr) {
        conflict.set(name, *side);
      }
    }
    merged_.conflicts.push_back(std::move(conflict));
  }

  const Table& base_;
  const Table& ours_;
  const Table& theirs_;
  const CanonicalForm& form_;
  Merged merged_;
  Value header_;
  std::set<std::string, std::less<>> kept_;  ///< The nodes that one side has removed.
  std::string uid_;                          ///< Of the node that is being merged, as the next.
  std::vector<std::string> keys_;            ///< From it to the value.
};

}  // namespace

Merged merge(const Table& base, const Table& ours, const Table& theirs, const CanonicalForm& form) {
  return Merger(base, ours, theirs, form).run();
}

std::string describe_conflict(const Value& conflict) {
  const std::string_view uid = text_of(conflict.find("node"));
  const std::string_view property = text_of(conflict.find("property"));
  const std::string node = uid.empty() ? "" : text("node \"{}\": ", uid);
  if (property.empty()) {
    const bool ours_kept = text_of(conflict.find("ours")) == "kept";
    return text("{}{} removed it, and {} changed or needs it", node, ours_kept ? "theirs" : "ours",
                ours_kept ? "ours" : "theirs");
  }
  const auto side = [&](std::string_view name) {
    const Value* const value = conflict.find(name);
    return value != nullptr ? write_json(*value, JsonLayout::Compact) : "left out";
  };
  return text("{}{}: ours is {}, and theirs is {}", node, property, side("ours"), side("theirs"));
}

}  // namespace helio::editing
