// `reference`: the manual of components, functions and events, as their descriptions have it.
#include <algorithm>
#include <set>

#include "helio/cli/detail/commands.hpp"
#include "helio/command/context.hpp"
#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"

namespace helio::detail {
namespace {

class Reference {
 public:
  explicit Reference(const Registry& registry) : registry_(registry) {}

  std::string write() && {
    out_ = "# Reference\n\nComponents, functions and events, as `helio reference` prints them.\n";
    out_ += "\n## Components\n";
    for (const Type* const type : registry_.components()) {
      write_struct(*type);
      write_functions(type->name);
    }
    out_ += "\n## Functions\n";
    std::set<std::string_view> scopes;
    for (const Function& function : registry_.functions()) {
      if (!registry_.find_component(function.scope)) {
        scopes.insert(function.scope);
      }
    }
    for (const std::string_view scope : scopes) {
      out_ += text("\n### {}\n", scope);
      write_functions(scope);
    }
    write_events();
    out_ += "\n## Tables\n";
    for (std::size_t next = 0; next < tables_.size();) {  // Writing one may add more.
      write_struct(*tables_[next++]);
    }
    return std::move(out_);
  }

 private:
  std::string name_of(const Type& type) {
    switch (type.kind) {
      case Kind::Enum:
        return text("`{}`", join(type.choices, "`, `"));
      case Kind::Array:
        return text("list of {}{}", type.fixed_count != 0 ? text("{} × ", type.fixed_count) : "",
                    name_of(*type.element));
      case Kind::Variant: {
        std::string names;
        for (const Type* const alternative : type.alternatives) {
          names += (names.empty() ? "one of " : ", ") + name_of(*alternative);
        }
        return names;
      }
      case Kind::Optional:
        return name_of(*type.element) + " or nil";
      case Kind::Struct:
        // A handle has no fields to show; its members are among the functions.
        if (!type.field_names().empty() && !std::ranges::contains(tables_, &type)) {
          tables_.push_back(&type);
        }
        [[fallthrough]];
      default:
        return std::string(type.name);
    }
  }

  void write_struct(const Type& type) {
    out_ += text("\n### {}\n\n{}{}", type.name, type.doc, type.doc.empty() ? "" : "\n\n");
    if (type.version != 1) {
      out_ += text("Version {}.\n\n", type.version);
    }
    out_ += "| Field | Type | Default | |\n| --- | --- | --- | --- |\n";
    const Instance defaults(type);
    for (const Field& field : type.fields) {
      if (!field.options.hidden) {
        const Value value = to_value(*field.type, field.in(defaults.data()));
        out_ += text("| `{}` | {} | `{}` | {} |\n", field.name, name_of(*field.type),
                     write_json(value, JsonLayout::Compact), field.explanation());
      }
    }
  }

  void write_functions(std::string_view scope) {
    std::string rows;
    for (const Function& function : registry_.functions()) {
      if (function.scope != scope || function.role == Function::Role::Setter) {
        continue;
      }
      const bool call = function.role == Function::Role::Call;
      std::vector<std::string_view> names;
      std::string types;
      for (const Parameter& each :
           std::span(function.parameters).subspan(function.member ? 1 : 0)) {
        names.push_back(each.name);
        types += (types.empty() ? "" : ", ") + name_of(*each.type);
      }
      rows += text("| `{}{}{}{}` | {} | {} | {}{} |\n", scope, call && function.member ? ':' : '.',
                   function.name, call ? text("({})", join(names, ", ")) : "", types,
                   function.result != nullptr ? name_of(*function.result) : "", function.doc,
                   call || has_setter(function) ? "" : " Read-only.");
    }
    if (!rows.empty()) {
      out_ += "\n| In Lua | Takes | Gives | |\n| --- | --- | --- | --- |\n" + rows;
    }
  }

  [[nodiscard]] bool has_setter(const Function& getter) const {
    return std::ranges::any_of(registry_.functions(), [&](const Function& other) {
      return other.role == Function::Role::Setter && other.scope == getter.scope &&
             other.name == getter.name;
    });
  }

  void write_events() {
    out_ += "\n## Events\n\n| A script's method | |\n| --- | --- |\n";
    for (const EventType& event : registry_.events()) {
      const std::vector<std::string_view> names = event.type->field_names();
      out_ += text("| `on_{}({})` | {} |\n", event.name, join(std::span(names).subspan(1), ", "),
                   event.type->doc);
    }
  }

  const Registry& registry_;
  std::string out_;
  std::vector<const Type*> tables_;
};

}  // namespace

Command reference_command() {
  return {"reference",
          "Print every component, function and event, as Markdown",
          {},
          [](const Context& context) -> Result<Outcome> {
            JobPool jobs(1);
            const auto engine =
                HELIO_TRY(IdleEngine::start(context.console.log(), jobs, context.game));
            const std::string page = Reference(engine->registry()).write();
            return Outcome{Value::Object{{"text", page}}, page};
          }};
}

}  // namespace helio::detail
