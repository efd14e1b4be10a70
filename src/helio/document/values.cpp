#include "helio/document/values.hpp"

namespace helio::editing {
namespace {

template <class Tree>
void visit_references(Tree& value, const auto& visit) {
  if (is_node_reference(value)) {
    visit(value);
  } else if (auto* const array = value.template as<Value::Array>()) {
    for (Tree& element : *array) {
      visit_references(element, visit);
    }
  } else if (auto* const object = value.template as<Value::Object>()) {
    for (auto& member : *object) {
      visit_references<Tree>(member.value, visit);
    }
  }
}

template <class Tree>
void visit_node(Tree& node, const auto& visit) {
  for (const std::string_view key : {"components", "overrides"}) {
    if (Tree* const part = node.find(key)) {
      visit_references(*part, visit);
    }
  }
}

}  // namespace

std::vector<std::string_view> split_path(std::string_view path) {
  std::vector<std::string_view> keys;
  for (const auto key : std::views::split(path, '.')) {
    keys.emplace_back(key);
  }
  return keys;
}

const Value* below(const Value& root, Keys keys) {
  const Value* at = &root;
  for (const std::string_view key : keys) {
    at = at != nullptr ? at->find(key) : nullptr;
  }
  return at;
}

Value& make_below(Value& root, Keys keys) {
  Value* at = &root;
  for (const std::string_view key : keys) {
    if (at->as<Value::Object>() == nullptr) {
      *at = Value::Object();
    }
    Value* const inner = at->find(key);
    at = inner != nullptr ? inner : &at->set(key, {});
  }
  return *at;
}

void erase_below(Value& root, Keys keys) {
  Value* const inner = keys.empty() ? nullptr : root.find(keys.front());
  if (inner != nullptr && keys.size() > 1) {
    erase_below(*inner, keys.subspan(1));
  }
  if (inner != nullptr && (keys.size() == 1 || *inner == Value(Value::Object()))) {
    root.take(keys.front());
  }
}

std::string_view text_of(const Value* value) {
  const auto* const string = value != nullptr ? value->as<std::string>() : nullptr;
  return string != nullptr ? std::string_view(*string) : std::string_view();
}

const Value& member_of(const Value& object, std::string_view key) {
  static const Value none;
  const Value* const found = object.find(key);
  return found != nullptr ? *found : none;
}

std::span<Value::Member> members_in(Value& value) {
  auto* const object = value.as<Value::Object>();
  return object != nullptr ? *object : std::span<Value::Member>();
}

bool is_node_reference(const Value& value) {
  return value.members().size() == 1 && !text_of(value.find("node")).empty();
}

bool is_reference(const Value& value) {
  const auto belongs = [](const Value::Member& member) {
    return member.key == "lazy" || ((member.key == "guid" || member.key == "path") &&
                                    member.value.as<std::string>() != nullptr);
  };
  return is_node_reference(value) ||
         (!value.members().empty() && std::ranges::all_of(value.members(), belongs));
}

std::string_view path_in(const Value& asset) {
  return text_of(asset.members().empty() ? &asset : asset.find("path"));
}

Value node_reference(std::string_view uid) {
  return Value::Object{{"node", uid}};
}

void each_reference(Value& node, const std::function<void(Value&)>& visit) {
  visit_node(node, visit);
}

void each_reference(const Value& node, const std::function<void(std::string_view)>& visit) {
  visit_node(node, [&](const Value& reference) { visit(text_of(reference.find("node"))); });
}

std::string script_name(const Value& script) {
  const std::string_view name = text_of(script.find("name"));
  return name.empty() ? std::filesystem::path(path_in(member_of(script, "asset"))).stem().string()
                      : std::string(name);
}

std::string_view first_uid(std::string_view path) {
  return path.substr(0, path.find('/'));
}

std::size_t bytes_of(const Value& value) {
  std::size_t bytes = sizeof(Value) + text_of(&value).size();
  for (const Value& element : value.elements()) {
    bytes += bytes_of(element);
  }
  for (const Value::Member& member : value.members()) {
    bytes += sizeof(Value::Member) - sizeof(Value) + member.key.size() + bytes_of(member.value);
  }
  return bytes;
}

}  // namespace helio::editing
