#include "helio/script/stubs.hpp"

#include <algorithm>

#include "helio/scene/node.hpp"
#include "helio/script/detail/built_in_stubs.hpp"
#include "helio/script/scripts.hpp"

namespace helio {
namespace {

/// A struct that a script writes may leave fields out, so it has a class apart from the one read.
enum class Use : std::uint8_t { Read, Written };

std::string comment(std::string_view doc) {
  return doc.empty() ? "" : text("---{}\n", doc);
}

std::string field_line(std::string_view name, std::string_view type, std::string_view doc) {
  return text("---@field {} {}{}{}\n", name, type, doc.empty() ? "" : " # ", doc);
}

std::string or_nil(const std::string& type) {
  return type.ends_with('?') ? type : type + "?";
}

class StubWriter {
 public:
  explicit StubWriter(const Registry& registry) : registry_(registry) {}

  std::string write() {
    out_ = "---@meta\n-- helio's scripting API. Generated; `helio setup` writes it again.\n";
    for (const Type* const component : registry_.components()) {
      wanted_.emplace_back(component, Use::Read);
    }
    write_entity();
    write_script();
    write_tables();
    // NOLINTNEXTLINE(modernize-loop-convert): writing one type may ask for more.
    for (std::size_t next = 0; next < wanted_.size(); ++next) {
      write_type(*wanted_[next].first, wanted_[next].second);
    }
    return out_.append(lua::built_in_stubs);
  }

 private:
  /// Also notes the structs and enums that must be declared.
  std::string name_of(const Type& type, Use use) {
    if (type.element != nullptr) {
      const std::string element = name_of(*type.element, use);
      return type.kind == Kind::Array ? element + "[]" : or_nil(element);
    }
    if (type.kind == Kind::Variant) {
      std::string keys;
      for (const Type* const alternative : type.alternatives) {
        keys += text("{} {}?: {}", keys.empty() ? "" : ",", alternative->name,
                     name_of(*alternative, use));
      }
      return text("{{{} }}", keys);
    }
    if (type.kind == Kind::Struct || type.kind == Kind::Enum) {
      use = type.kind == Kind::Enum ? Use::Read : use;
      if (!std::ranges::contains(wanted_, std::pair(&type, use))) {
        wanted_.emplace_back(&type, use);
      }
      return text("{}{}", type.name, use == Use::Written ? ".Fields" : "");
    }
    return std::string(type.name);
  }

  void write_entity() {
    out_ += "\n---A node of the world.\n---@class (exact) Entity\n";
    out_ += field_line("valid", "boolean", "False once it is destroyed.");
    std::string names;
    std::string overloads;
    for (const Type* const type : registry_.components()) {
      const bool always = type == &type_of<Transform>();
      out_ += field_line(type->name, text("{}{}", type->name, always ? "" : "?"), type->doc);
      if (type != &type_of<Scripts>()) {
        names += text("---| \"{}\"\n", type->name);
        overloads += text("---@overload fun(self: Entity, component: \"{0}\", fields?: {1}): {0}\n",
                          type->name, name_of(*type, Use::Written));
      }
    }
    write_members("Entity", "local Entity");
    out_ += text(
        "\n---@alias ComponentName\n{}\n"
        "---Adds a component, or changes the one that it has.\n"
        "---@param component ComponentName\n---@param fields table?\n{}"
        "function Entity:add(component, fields) end\n",
        names, overloads);
  }

  void write_script() {
    out_ += "\n---What a script's table extends.\n---@class Script\n";
    out_ += field_line("entity", "Entity", "The node that it is on.");
    out_ += field_line("always?", "boolean", "It updates, and its timers run, through a pause.");
    out_ += field_line("version?", "integer", "Of its state. Each earlier one needs a migration.");
    out_ +=
        field_line("migrations?", "table<integer, fun(self: any)>", "By the version they take.");
    out_ += field_line("renamed?", "table<string, string>", "Properties, by their former names.");
    out_ += field_line("on_create?", "fun(self: Script)", "When the node is made.");
    out_ += field_line("on_start?", "fun(self: Script)", "After every on_create of that load.");
    out_ += field_line("on_enable?", "fun(self: Script)", "When it starts to get updates.");
    out_ += field_line("on_disable?", "fun(self: Script)", "When it ceases to, for any reason.");
    out_ += field_line("on_reload?", "fun(self: Script)", "When the game's code has changed.");
    out_ += field_line("on_restore?", "fun(self: Script)", "When a save has brought it back.");
    out_ += field_line("on_update?", "fun(self: Script, dt: number)", "Each tick, before physics.");
    out_ += field_line("on_late_update?", "fun(self: Script, dt: number)", "After the events.");
    out_ += field_line("on_activate?", "fun(self: Script)", "When the node becomes active.");
    out_ += field_line("on_deactivate?", "fun(self: Script)", "When it ceases to be.");
    out_ +=
        field_line("on_stream_out?", "fun(self: Script)", "Just before its cell takes it away.");
    out_ += field_line("on_stream_in?", "fun(self: Script)", "When it has come back.");
    out_ += field_line("on_take?", "fun(self: Script)", "After on_create, if from a Pool.");
    out_ += field_line("on_return?", "fun(self: Script)", "Before on_destroy, if from a Pool.");
    out_ += field_line("on_destroy?", "fun(self: Script)", "Just before the node is freed.");
    for (const auto& [name, type] : registry_.events()) {
      std::string parameters = "self: Script";
      for (const Field& field : std::span(type->fields).subspan(1)) {
        parameters += text(", {}: {}", field.name, name_of(*field.type, Use::Read));
      }
      out_ += field_line(text("on_{}?", name), text("fun({})", parameters), type->doc);
    }
    out_ += "local Script = {}\n";
  }

  void write_tables() {
    std::vector<std::string_view> scopes = {"world"};
    for (const Function& function : registry_.functions()) {
      if (!function.member && !std::ranges::contains(scopes, function.scope)) {
        scopes.push_back(function.scope);
      }
    }
    for (const std::string_view scope : scopes) {
      out_ += text("\n---@class helio.{}\n", scope);
      write_members(scope, scope);
    }
  }

  void write_type(const Type& type, Use use) {
    out_ += "\n" + comment(type.doc);
    if (type.kind == Kind::Enum) {
      out_ += text("---@alias {} \"{}\"\n", type.name, join(type.choices, "\"|\""));
      return;
    }
    out_ += text("---@class (exact) {}\n", name_of(type, use));
    for (const Field& field : type.fields) {
      if (field.options.hidden || (field.options.read_only && use == Use::Written)) {
        continue;
      }
      // A component's reference can be cleared; one in a result is there.
      const bool clearable = registry_.component_with_id(type.id) != nullptr &&
                             (field.type->kind == Kind::Entity || field.type->kind == Kind::Asset);
      const std::string name = name_of(*field.type, use);
      out_ += field_line(field.name, use == Use::Written || clearable ? or_nil(name) : name,
                         field.explanation());
    }
    if (use == Use::Read) {
      write_members(type.name, text("local {}", type.name));
    }
  }

  /// Ends a class: its computed fields, the table that `variable` declares, and its functions.
  void write_members(std::string_view scope, std::string_view variable) {
    std::string functions;
    for (const Function& function : registry_.functions()) {
      if (function.scope == scope && function.role == Function::Role::Call) {
        functions += declaration(function);
      } else if (function.scope == scope && function.role == Function::Role::Getter) {
        out_ +=
            field_line(function.name, name_of(property_type(function), Use::Read), function.doc);
      }
    }
    if (!functions.empty() || variable == scope) {
      out_ += text("{} = {{}}\n{}", variable, functions);
    }
  }

  /// The setter's, if there is one, since it may also take nil.
  [[nodiscard]] const Type& property_type(const Function& getter) const {
    for (const Function& setter : registry_.functions()) {
      if (setter.role == Function::Role::Setter && setter.scope == getter.scope &&
          setter.name == getter.name) {
        return *setter.parameters.back().type;
      }
    }
    return *getter.result;
  }

  std::string declaration(const Function& function) {
    std::string lines = "\n" + comment(function.doc);
    std::vector<std::string_view> names;
    for (const auto& [name, type, options] :
         std::span(function.parameters).subspan(function.member ? 1 : 0)) {
      const std::string written = name_of(*type, Use::Written);
      lines +=
          text("---@param {} {}\n", name, type->kind == Kind::Struct ? or_nil(written) : written);
      names.push_back(name);
    }
    if (function.result != nullptr) {
      lines += text("---@return {}\n", name_of(*function.result, Use::Read));
    }
    return lines + text("function {}{}{}({}) end\n", function.scope, function.member ? ':' : '.',
                        function.name, join(names, ", "));
  }

  const Registry& registry_;
  std::string out_;
  std::vector<std::pair<const Type*, Use>> wanted_;
};

}  // namespace

std::string lua_stubs(const Registry& registry) {
  return StubWriter(registry).write();
}

}  // namespace helio
