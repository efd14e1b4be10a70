#include "helio/editor/script_api.hpp"

#include "helio/document/prefabs.hpp"
#include "helio/editor/live_sheet.hpp"
#include "helio/platform/png.hpp"
#include "helio/script/tool_script.hpp"

namespace helio::editing {
namespace {

using Arguments = std::span<const Value>;

const Value& argument(Arguments given, std::size_t index) {
  static const Value none;
  return index < given.size() ? given[index] : none;
}

Result<std::string> string_in(Arguments given, std::size_t index, std::string_view name) {
  return from_value<std::string>(argument(given, index), name);
}

/// Empty for nil.
Result<std::string> parent_in(Arguments given, std::size_t index) {
  return argument(given, index).is_null() ? "" : string_in(given, index, "the parent");
}

/// The start of a new node, from the options of `add` or `instantiate`.
Result<Value> node_in(Arguments given, std::size_t index) {
  const Value& options = argument(given, index);
  if (options.is_null() || options == Value::Array()) {
    return Value();
  }
  if (options.members().size() != 1 || options.find("uid") == nullptr) {
    return fail(R"(the options are such as {{ uid = "door" }})");
  }
  return options;
}

/// One uid, or a list of them.
Result<Uids> uids_in(Arguments given) {
  const Value& first = argument(given, 0);
  return from_value<Uids>(first.as<Value::Array>() != nullptr ? first : Value::Array{first},
                          "uids");
}

/// Vectors become Lua's own, an asset its path and a node its uid.
Value for_lua(const Type& given, Value value) {
  const Type& type = written_type(given);
  if (value.is_null()) {
    return value;
  }
  if (type.kind >= Kind::Vec2 && type.kind <= Kind::Color) {
    return Value::Object{{std::string(type.name), std::move(value)}};
  }
  if (type.kind == Kind::Entity || type.kind == Kind::Asset) {
    return type.kind == Kind::Asset ? path_in(value) : text_of(value.find("node"));
  }
  if (type.kind == Kind::Optional) {
    return for_lua(*type.element, std::move(value));
  }
  for (auto& [key, member, place] : members_in(value)) {
    const Field* const field = type.find_field(key);
    member = field != nullptr ? for_lua(*field->type, std::move(member)) : std::move(member);
  }
  if (auto* const array = value.as<Value::Array>(); array != nullptr && type.element != nullptr) {
    for (Value& element : *array) {
      element = for_lua(*type.element, std::move(element));
    }
  }
  return value;
}

/// A component has vectors as bare arrays. Dynamic data keeps them as Lua gave them.
Value from_lua(Value value) {
  for (const std::string_view kind : std::array{"vec2", "vec3", "quat", "color"}) {
    if (value.members().size() == 1 && !member_of(value, kind).elements().empty() &&
        (kind != "color" || member_of(value, kind).elements().size() == 4)) {
      return *value.take(kind);
    }
  }
  for (auto& [key, member, place] : members_in(value)) {
    member = key != "props" && key != "params" ? from_lua(std::move(member)) : std::move(member);
  }
  if (auto* const array = value.as<Value::Array>()) {
    std::ranges::transform(*array, array->begin(), from_lua);
  }
  return value;
}

class Api {
 public:
  Api(Workspace& workspace, const std::function<Result<Image>()>& capture)
      : work_(workspace), capture_(capture) {}

  std::vector<ToolFunction> functions() {
    const auto plain = [this](Result<Value> (Api::*function)(Arguments)) {
      return [this, function](Arguments given) -> Result<Value> {
        if (work_.tab() == nullptr && function != &Api::open && function != &Api::create &&
            function != &Api::screenshot) {
          return fail("no scene is open");
        }
        return (this->*function)(given);
      };
    };
    // One step, even if it changes nothing, so that a script can count them.
    const auto edit = [&](std::string_view name, Result<Value> (Api::*function)(Arguments)) {
      return ToolFunction{
          name, [this, name, run = plain(function)](Arguments given) -> Result<Value> {
            Result<Value> result = Value();
            const auto step = [&] {
              return (result = run(given)).transform([](const Value& /*kept*/) {});
            };
            HELIO_TRY(work_.tab() != nullptr
                          ? context().document.change(name, step, {.even_if_empty = true})
                          : step());
            return result;
          }};
    };
    return {edit("add", &Api::add),
            edit("duplicate", &Api::duplicate),
            edit("remove", &Api::remove),
            edit("reparent", &Api::reparent),
            edit("set", &Api::set),
            edit("revert", &Api::revert),
            edit("instantiate", &Api::instantiate),
            edit("make_prefab", &Api::to_prefab),
            {"open", plain(&Api::open)},
            {"new", plain(&Api::create)},
            {"find", plain(&Api::find)},
            {"nodes", plain(&Api::nodes)},
            {"get", plain(&Api::get)},
            {"select", plain(&Api::select)},
            {"undo", plain(&Api::undo)},
            {"redo", plain(&Api::redo)},
            {"save", plain(&Api::save)},
            {"unsaved", plain(&Api::unsaved)},
            {"play", plain(&Api::play)},
            {"live", plain(&Api::live)},
            {"stop", plain(&Api::stop)},
            {"screenshot", plain(&Api::screenshot)}};
  }

  std::size_t game_faults = 0;

 private:
  static Result<Value> nothing(const Status& status) {
    return status.transform([] { return Value(); });
  }
  [[nodiscard]] const Context& context() const { return work_.tab()->context; }

  Result<Value> open(Arguments given) {
    return nothing(work_.open_scene(HELIO_TRY(string_in(given, 0, "the path"))));
  }
  /// A scene that exists is emptied, as one step, so that the script can be run again.
  Result<Value> create(Arguments given) {
    const std::string path = HELIO_TRY(string_in(given, 0, "the path"));
    if (!stamp_of(work_.options().project / path)) {
      return nothing(work_.new_scene(path, {}));
    }
    HELIO_TRY(work_.open_scene(path));
    Document& document = context().document;
    const Table empty = HELIO_TRY(read_scene(write_scene({}), path, document.form()));
    return nothing(document.change("new", [&] {
      document.put_all(empty);
      return Status();
    }));
  }
  Result<Value> find(Arguments given) {
    const std::string name = HELIO_TRY(string_in(given, 0, "the name"));
    const std::vector<const Row*> rows = context().document.subtree(context().document.root());
    const auto found = std::ranges::find(rows, name, &Row::name);
    return found != rows.end() ? Value((*found)->uid) : Value();
  }
  Result<Value> nodes(Arguments /*none*/) {
    const Document& document = context().document;
    return Value::Array(std::from_range,
                        std::views::transform(document.subtree(document.root()), &Row::uid));
  }
  Result<Value> add(Arguments given) {
    return add_node(context(), HELIO_TRY(string_in(given, 0, "the name")),
                    {HELIO_TRY(parent_in(given, 1))}, HELIO_TRY(node_in(given, 2)));
  }
  Result<Value> instantiate(Arguments given) {
    work_.wait_for_cook();
    const AssetRecord& file = *HELIO_TRY(work_.library().find_asset(argument(given, 0)));
    HELIO_TRY(work_.library().prefab(asset_reference(file)));
    HELIO_TRY(check_prefab(file, work_.assets(), work_.tab()->file->path()));
    Value node = HELIO_TRY(node_in(given, 2));
    node.set("prefab", asset_reference(file));
    return add_node(context(), Path(file.path).stem().string(), {HELIO_TRY(parent_in(given, 1))},
                    std::move(node));
  }
  Result<Value> to_prefab(Arguments given) {
    std::string holder =
        HELIO_TRY(make_prefab(context(), HELIO_TRY(uids_in(given)), work_.options().project,
                              HELIO_TRY(string_in(given, 1, "the path"))));
    work_.cook().cook_soon();
    work_.wait_for_cook();
    return holder;
  }
  Result<Value> duplicate(Arguments given) {
    const Uids copies = HELIO_TRY(duplicate_nodes(context(), HELIO_TRY(uids_in(given))));
    return argument(given, 0).as<std::string>() != nullptr ? Value(copies.front())
                                                           : to_value(copies);
  }
  Result<Value> remove(Arguments given) {
    return nothing(remove_nodes(context(), HELIO_TRY(uids_in(given))));
  }
  Result<Value> reparent(Arguments given) {
    return nothing(
        move_nodes(context(), HELIO_TRY(uids_in(given)), {HELIO_TRY(parent_in(given, 1))}));
  }
  Result<Value> get(Arguments given) {
    const Resolved node = HELIO_TRY(resolve(context(), HELIO_TRY(string_in(given, 0, "the uid"))));
    const std::string path = HELIO_TRY(string_in(given, 1, "the property"));
    if (path == "parent") {
      return node.parent.empty() ? Value() : Value(node.parent);
    }
    Typed found = HELIO_TRY(get_property(work_.library(), node, path));
    return for_lua(*found.type, std::move(found.value));
  }
  Result<Value> set(Arguments given) {
    const std::string path = HELIO_TRY(string_in(given, 1, "the property"));
    const bool is_data = path.starts_with("Scripts.") || path.ends_with(".params");
    const Value value = is_data ? argument(given, 2) : from_lua(argument(given, 2));
    for (const std::string& uid : HELIO_TRY(uids_in(given))) {
      HELIO_TRY(set_property(context(), uid, path, value));
    }
    return Value();
  }
  Result<Value> revert(Arguments given) {
    return nothing(revert_property(context(), HELIO_TRY(string_in(given, 0, "the uid")),
                                   HELIO_TRY(string_in(given, 1, "the property"))));
  }
  Result<Value> select(Arguments given) {
    work_.tab()->selection.set(HELIO_TRY(uids_in(given)));
    return Value();
  }
  Result<Value> undo(Arguments /*none*/) { return context().document.undo(); }
  Result<Value> redo(Arguments /*none*/) { return context().document.redo(); }
  Result<Value> unsaved(Arguments /*none*/) { return context().document.unsaved(); }
  Result<Value> save(Arguments /*none*/) {
    HELIO_TRY(work_.save(*work_.tab()->file));
    if (work_.tabs().size() > 1) {  // Another may have it as a prefab.
      work_.wait_for_cook();
    }
    return Value();
  }
  Result<Value> play(Arguments given) {
    const auto ticks =
        HELIO_TRY(from_value<std::optional<std::int64_t>>(argument(given, 0), "ticks"));
    if (ticks.value_or(0) < 0) {
      return fail("ticks: expected 0 or more, not {}", *ticks);
    }
    work_.wait_for_cook();  // Its faults are not the game's.
    const std::size_t before = work_.console().log().faults();
    HELIO_TRY(work_.play(true));
    HostedRun& run = *work_.run();
    run.hold(true);
    for (std::int64_t left = ticks.value_or(0); left > 0 && !run.finished(); --left) {
      run.step();
    }
    game_faults += work_.console().log().faults() - before;
    return run.simulation().tick();
  }
  Result<Value> live(Arguments given) {
    const std::string uid = HELIO_TRY(string_in(given, 0, "the uid"));
    const std::string path = HELIO_TRY(string_in(given, 1, "the property"));
    if (work_.run() == nullptr) {
      return fail("the game is not being played");
    }
    const std::vector<Entity> found = work_.shown_entities({uid});
    if (found.empty()) {
      return Value();
    }
    const Sheet sheet = live_sheet(work_.shown_scene(), found.front());
    const Property* const property = sheet.find(path);
    if (property == nullptr) {
      return fail(R"(node "{}" has no "{}")", uid, path);
    }
    return for_lua(*property->form.type, property->value);
  }
  Result<Value> stop(Arguments /*none*/) {
    work_.stop();
    return Value();
  }
  Result<Value> screenshot(Arguments given) {
    const std::string path = HELIO_TRY(string_in(given, 0, "the path"));
    work_.wait_for_cook();
    return nothing(save_png(path, HELIO_TRY(capture_())));
  }

  Workspace& work_;
  const std::function<Result<Image>()>& capture_;
};

}  // namespace

Status run_editor_script(Workspace& workspace, const std::function<Result<Image>()>& capture) {
  Api api(workspace, capture);
  HELIO_TRY(run_tool_script(workspace.options().script, "editor", api.functions(),
                            workspace.stage().scene(), workspace.console().log()));
  return api.game_faults == 0 ? Status()
                              : fail("the game had {} errors as it was played", api.game_faults);
}

}  // namespace helio::editing
