// The module that runs a game's Lua scripts; docs/scripting.md is their manual. It reaches other
// modules only through the registry and the simulation's events. List it after the modules whose
// `Scene::on_created` hooks must have run before a script's `on_create`.
//
// A script that cannot be loaded, or a property that does not fit, fails the load or the spawn. An
// error in a callback is a fault in the log, and stops that one instance.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include "helio/platform/files.hpp"
#include "helio/sim/module.hpp"

namespace helio {

class Log;
class SaveSlots;
class Scene;

struct ScriptProperty;

namespace lua {
class Runtime;
struct PendingRestore;
}  // namespace lua

/// A journal entry: Lua that a console or a test has run.
struct LuaLine {
  std::string code;
};

void describe(Description<LuaLine>& type);

/// How the results of a line are given.
enum class Wording : std::uint8_t {
  Readable,
  Literal,  ///< As Lua, for a test to load.
};

struct ScriptLine {
  std::string_view file;  ///< Empty if it was no script.
  int line = 0;
};

using LineTracer = std::function<void(ScriptLine)>;
using StateVisitor = std::function<void(const std::string& path, const std::string& value)>;

/// Going past either is a fault that ends the run.
struct ScriptLimits {
  /// For all scripts together, in one tick or one load.
  std::chrono::milliseconds time{5000};
  std::size_t memory_bytes = std::size_t{256} << 20;
};

class ScriptHost final : public Module {
 public:
  static constexpr std::string_view module_name = "script";

  ScriptHost();
  /// Without a `user_folder`, saves last for the run.
  explicit ScriptHost(const ScriptLimits& limits, Path user_folder = {});
  ~ScriptHost() override;

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override;
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;
  void stop() override;

  // The rest is for between ticks, once the module has started.
  /// The size of Lua's heap, garbage included.
  [[nodiscard]] std::size_t memory_bytes() const;
  /// Whether the state could be carried over to the code that the catalog has now, as a reload then
  /// does. It changes nothing.
  Status try_reload();

  /// What a script declares, in order of name. Its file is loaded if need be.
  Result<std::vector<ScriptProperty>> properties_of(Guid script);
  /// Whether a scene may give the property this value, whose references are resolved.
  Status check_property(const ScriptProperty& property, const Value& given);

  /// Runs an expression or statements in the game, through the journal, and gives the results.
  Result<std::string> evaluate(std::string_view code, Wording wording);
  /// The same with no entry, so the code must change nothing, or the caller must undo it.
  Result<std::string> peek(std::string_view code, Wording wording);

  /// Each value in `world.state` and on each `self`, under a path such as `door.lock.tries`.
  void list_state(const StateVisitor& visit);
  /// What `keys` lead to from the `self` of the node's script; or with no node, from `world.state`.
  /// Nothing if it has no such script. A tracer may call it.
  std::optional<std::string> describe_state(Entity node, std::string_view script,
                                            std::span<const std::string> keys);
  /// `tracer` is called after each of Lua's instructions, with its line, and before each callback.
  /// It must change nothing. Scripts run many times slower.
  void follow_lines(LineTracer tracer);

 private:
  void watch_scene();
  std::unique_ptr<lua::Runtime> new_runtime(Log& log);
  Result<std::unique_ptr<lua::Runtime>> reloaded_runtime(Log& log);
  void reload();
  Status restore(ByteReader& in);
  void restore_pending();

  ScriptLimits limits_;
  Path user_folder_;
  Scene* scene_ = nullptr;
  std::unique_ptr<SaveSlots> slots_;
  std::unique_ptr<lua::PendingRestore> pending_;
  std::unique_ptr<lua::Runtime> runtime_;
  LineTracer tracer_;
  Wording wording_ = Wording::Readable;  ///< Of the line that is being evaluated, as the next.
  Result<std::string> result_;
};

}  // namespace helio
