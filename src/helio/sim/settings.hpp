// What a player has chosen, such as the volume or the language, kept from one run to the next.
//
// The values are simulation state. Those that a run starts with are in its recording, as its seed
// is, so a replay needs no file and writes none.
#pragma once

#include "helio/platform/user_file.hpp"
#include "helio/sim/simulation.hpp"

namespace helio {

/// The player's `settings.json`.
class SettingsFile {
 public:
  SettingsFile() : file_({}, {}, {}, 0) {}
  SettingsFile(const Path& user_folder, Log& log);

  /// An object.
  [[nodiscard]] const Value& values() const { return values_; }
  void set(std::string_view name, const Value& value);
  /// Writes the file, if anything has been set since the last time.
  void keep(Log& log);

 private:
  UserFile file_;
  Value values_ = Value::Object();
  bool changed_ = false;
};

class Settings final : public Module {
 public:
  static constexpr std::string_view module_name = "settings";

  /// `file` gets each change, unless the run is a replay.
  Settings(Value values, SettingsFile file) : values_(std::move(values)), file_(std::move(file)) {}

  [[nodiscard]] std::string_view name() const override { return module_name; }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;
  void stop() override { file_.keep(simulation_->log()); }

 private:
  Status set(const std::string& name, const Value& value);

  Simulation* simulation_ = nullptr;
  Value values_;
  SettingsFile file_;
  std::uint64_t changed_at_ = 0;
};

}  // namespace helio
