// `--watch`: notes each change to some values, and the system or the line of Lua that made it.
#pragma once

#include "helio/player/player.hpp"
#include "helio/script/script_host.hpp"

namespace helio::detail {

class Watches {
 public:
  /// No tick may run after this is gone. An error is a path that can name nothing.
  static Result<std::unique_ptr<Watches>> start(Simulation& simulation,
                                                std::span<const std::string> paths);
  explicit Watches(Simulation& simulation);
  Watches(const Watches&) = delete;
  Watches& operator=(const Watches&) = delete;

  /// Notes what has changed since the last look, as the work of `writer`.
  void look(std::string_view writer);
  /// While this is set, changes are not noted.
  void set_blind(bool blind) { blind_ = blind; }
  /// Since the last call.
  std::vector<WatchedChange> take_changes() { return std::exchange(changes_, {}); }
  /// Logs a fault for each that never had a value.
  void finish();

 private:
  struct Watch {
    std::string path;
    std::string node_name;             ///< Its uid or its name. Empty for `world.state`.
    const Type* component = nullptr;   ///< `Node`, for a property of the entity.
    const Function* getter = nullptr;  ///< Of a computed field, whose value is then in `computed`.
    std::optional<Instance> computed;
    const Type* type = nullptr;  ///< Of the field, which is `offset` bytes into either.
    std::size_t offset = 0;
    std::string script;
    std::vector<std::string> keys;

    Entity node;
    std::optional<std::string> seen;  ///< Its bytes, or for Lua's state its text.
    bool ever_seen = false;
  };

  Status add(std::string_view path);
  Status find_field(Watch& watch, std::string_view scope, std::span<const std::string> names) const;
  /// Null if it is not there.
  [[nodiscard]] const void* field_of(Watch& watch) const;
  void find_nodes();
  [[nodiscard]] std::optional<std::string_view> read(Watch& watch);
  [[nodiscard]] std::string describe(Watch& watch) const;
  void check(std::string_view writer, ScriptLine line);

  Simulation& simulation_;
  Scene& scene_;
  ScriptHost& scripts_;
  std::vector<Watch> watches_;
  std::vector<WatchedChange> changes_;
  bool blind_ = false;
  ByteWriter bytes_;
  std::string text_;
};

}  // namespace helio::detail
