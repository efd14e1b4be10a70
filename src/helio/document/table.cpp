#include "helio/document/table.hpp"

#include "helio/core/json.hpp"
#include "helio/document/values.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::editing {
namespace {

/// As `JsonLayout::Readable`, but a reference is one property, and so on one line.
void print(const Value& value, std::size_t depth, std::string& out);

void print_key(std::string_view key, std::size_t depth, std::string& out) {
  out.append("\n").append(2 * depth, ' ').append(write_json(key, JsonLayout::Compact)).append(": ");
}

/// Each is followed by a comma.
void print_members(const Value& object, std::size_t depth, std::string& out) {
  for (const Value::Member& member : object.members()) {
    print_key(member.key, depth, out);
    print(member.value, depth, out);
    out += ',';
  }
}

/// In place of the last comma.
void close(char bracket, std::size_t depth, std::string& out) {
  out.back() = '\n';
  out.append(2 * depth, ' ') += bracket;
}

void print(const Value& value, std::size_t depth, std::string& out) {
  const auto is_nested = [](const Value& element) {
    return !element.members().empty() || !element.elements().empty();
  };
  if (is_reference(value)) {
    for (std::string_view before = "{ "; const Value::Member& member : value.members()) {
      out += text(R"({}"{}": {})", std::exchange(before, ", "), member.key,
                  write_json(member.value, JsonLayout::Compact));
    }
    out += " }";
  } else if (!value.members().empty()) {
    out += '{';
    print_members(value, depth + 1, out);
    close('}', depth, out);
  } else if (std::ranges::any_of(value.elements(), is_nested)) {
    out += '[';
    for (const Value& element : value.elements()) {
      out.append("\n").append(2 * depth + 2, ' ');
      print(element, depth + 1, out);
      out += ',';
    }
    close(']', depth, out);
  } else {
    out += write_json(value);
    out.pop_back();
  }
}

struct ReadNode {
  std::string uid;
  Value node;
  Place place;
};

double order_of(const Value& node) {
  return member_of(node, "order").number().value_or(0);
}

Status check_node(const ReadNode& read) {
  const auto expect = [&](std::string_view key, bool fits, std::string_view wanted) -> Status {
    const Value& value = member_of(read.node, key);
    return value.is_null() || fits
               ? Status()
               : fail_at({}, value.place, R"(node "{}": {}: expected {}, not {})", read.uid, key,
                         wanted, value.describe());
  };
  const auto is_object = [&](std::string_view key) {
    return member_of(read.node, key).as<Value::Object>() != nullptr;
  };
  HELIO_TRY(expect("parent", !text_of(read.node.find("parent")).empty(), "a node's uid"));
  HELIO_TRY(expect("order", member_of(read.node, "order").number().has_value(), "a number"));
  HELIO_TRY(expect("components", is_object("components"), "an object"));
  return expect("overrides", is_object("overrides"), "an object");
}

/// Gives each node an order that keeps its place once the file is sorted by uid. Says whether any
/// had to be made up.
bool settle_orders(std::span<ReadNode> nodes) {
  struct Sibling {
    double order;
    ReadNode* read;
  };
  std::unordered_map<std::string, std::vector<Sibling>> families;
  for (ReadNode& read : nodes) {
    families[std::string(text_of(read.node.find("parent")))].emplace_back(order_of(read.node),
                                                                          &read);
  }
  bool renumbered = false;
  for (auto& [parent, siblings] : families) {
    std::ranges::stable_sort(siblings, {}, &Sibling::order);
    const bool holds = std::ranges::is_sorted(siblings, {}, [](const Sibling& sibling) {
      return std::tie(sibling.order, sibling.read->uid);
    });
    const bool all_given = std::ranges::none_of(siblings, [](const Sibling& sibling) {
      return member_of(sibling.read->node, "order").is_null();
    });
    if (!holds || !all_given) {
      renumbered = true;
      for (std::int64_t order = 0; const Sibling& sibling : siblings) {
        sibling.read->node.set("order", order++);
      }
    }
  }
  return renumbered;
}

Result<Table> read_table(std::string_view source, const CanonicalForm& form) {
  Value document = HELIO_TRY(parse_json(source, {}));
  HELIO_TRY(take_format(document, scene_format, scene_format_version));
  Value written = document.take("nodes").value_or(Value::Array());
  if (written.as<Value::Array>() == nullptr) {
    return fail_at({}, written.place, "nodes: expected an array, not {}", written.describe());
  }
  std::vector<ReadNode> nodes;
  nodes.reserve(written.elements().size());
  for (Value& node : *written.as<Value::Array>()) {
    const Value uid = node.take("uid").value_or(Value());
    if (text_of(&uid).empty()) {
      return fail_at({}, node.place, R"(this node has no "uid", which is a string)");
    }
    HELIO_TRY(
        check_node(nodes.emplace_back(std::string(text_of(&uid)), std::move(node), uid.place)));
  }

  Table table{.renumbered = settle_orders(nodes)};
  for (auto& [uid, node, place] : nodes) {
    form.tidy_node(node, member_of(document, "versions"));
    const std::size_t before = table.nodes.size();
    table.nodes.emplace_hint(table.nodes.end(), uid, make_record(std::move(node)));
    if (table.nodes.size() == before) {
      return fail_at({}, place, R"(node "{}": the node on line {} has this uid too)", uid,
                     std::ranges::find(nodes, uid, &ReadNode::uid)->place.line);
    }
  }
  for (const auto& [uid, record] : table.nodes) {
    const Value& parent = member_of(*record, "parent");
    if (!parent.is_null() && table.owner_of(text_of(&parent)).empty()) {
      return fail_at({}, parent.place, R"(node "{}": parent: no node has the uid "{}")", uid,
                     text_of(&parent));
    }
  }
  if (const std::string_view uid = find_ring(table); !uid.empty()) {
    return fail_at({}, member_of(*table.nodes.find(uid)->second, "parent").place,
                   R"(node "{}" is its own ancestor)", uid);
  }
  table.header = make_record(std::move(document));
  return table;
}

}  // namespace

std::string_view Table::owner_of(std::string_view path) const {
  auto found = nodes.find(path);
  if (found == nodes.end()) {
    found = nodes.find(first_uid(path));
    found = found != nodes.end() && found->second->find("prefab") != nullptr ? found : nodes.end();
  }
  return found != nodes.end() ? std::string_view(found->first) : std::string_view();
}

std::string_view find_ring(const Table& table) {
  // By where a uid's text is, the node from which it was first reached.
  std::unordered_map<const char*, const char*> reached;
  for (const auto& [start, record] : table.nodes) {
    std::string_view uid = table.owner_of(text_of(record->find("parent")));
    for (; !uid.empty() && reached.try_emplace(uid.data(), start.data()).second;
         uid = table.owner_of(text_of(table.nodes.find(uid)->second->find("parent")))) {
    }
    if (!uid.empty() && reached[uid.data()] == start.data()) {
      return uid;
    }
  }
  return {};
}

Result<Table> read_scene(std::string_view source, std::string_view file,
                         const CanonicalForm& form) {
  return in_file(file, read_table(source, form));
}

std::string write_scene(const Table& table) {
  std::string out =
      text("{{\n  \"format\": \"{}\",\n  \"version\": {},", scene_format, scene_format_version);
  print_members(*table.header, 1, out);
  out += "\n  \"nodes\": [";
  if (table.nodes.empty()) {
    return out + "]\n}\n";
  }
  for (const auto& [uid, record] : table.nodes) {
    out += "\n    {";
    print_key("uid", 3, out);
    out.append(write_json(uid, JsonLayout::Compact)) += ',';
    print_members(*record, 3, out);
    close('}', 2, out);
    out += ',';
  }
  close(']', 1, out);
  return out + "\n}\n";
}

std::string write_settings(const Value& settings) {
  std::string out;
  print(settings, 0, out);
  return out + '\n';
}

}  // namespace helio::editing
