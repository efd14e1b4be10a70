#include "helio/sim/settings.hpp"

#include "helio/core/json.hpp"

namespace helio {
namespace {

/// A slider that is dragged changes its setting in every tick, and a write waits for the disk.
constexpr std::uint64_t quiet_ticks = 20;

void put_setting(Value& values, std::string_view name, const Value& value) {
  if (value.is_null()) {
    values.take(name);
  } else {
    values.set(name, value);
  }
}

bool outlives_a_run(const Value& value) {
  return value.as<Entity>() == nullptr && value.as<Guid>() == nullptr &&
         std::isfinite(value.number().value_or(0)) &&
         std::ranges::all_of(value.elements(), outlives_a_run) &&
         std::ranges::all_of(value.members(), outlives_a_run, &Value::Member::value);
}

}  // namespace

SettingsFile::SettingsFile(const Path& user_folder, Log& log)
    : file_(user_folder, "settings.json", "helio.settings", 1) {
  file_.read(log, [this](const Value& document) -> Status {
    const Value* const values = document.find("values");
    if (values == nullptr || values->as<Value::Object>() == nullptr) {
      return fail_at({}, document.place, "expected an object under \"values\"");
    }
    values_ = *values;
    return {};
  });
}

void SettingsFile::set(std::string_view name, const Value& value) {
  put_setting(values_, name, value);
  changed_ = true;
}

void SettingsFile::keep(Log& log) {
  if (std::exchange(changed_, false)) {
    file_.write(log, {{"values", values_}});
  }
}

void Settings::declare(Registry& registry) {
  registry.function("settings", "get", "What the player has chosen, or else `default`.",
                    {"name", "default"},
                    [this](const std::string& name, const std::optional<Value>& otherwise) {
                      const Value* const chosen = values_.find(name);
                      return chosen != nullptr ? *chosen : otherwise.value_or(Value());
                    });
  registry.function("settings", "set", "Keeps a value for this run and later ones. Nil forgets it.",
                    {"name", "value"}, [this](const std::string& name, const Value& value) {
                      return set(name, value);
                    });
}

Status Settings::set(const std::string& name, const Value& value) {
  // What could not be read back would cost the player every setting.
  const Value in_file = Value::Object{{"values", Value::Object{{name, value}}}};
  if (!outlives_a_run(value) || !parse_json(write_json(in_file), {})) {
    return fail("a setting holds finite numbers, strings, booleans, and tables of these");
  }
  put_setting(values_, name, value);
  if (!simulation_->journal().replaying()) {
    file_.set(name, value);
    changed_at_ = simulation_->tick();
  }
  return {};
}

Status Settings::start(Simulation& simulation) {
  simulation_ = &simulation;
  simulation.add_state({module_name,
                        [this](ByteWriter& out) {
                          values_.write(out);
                          return Status();
                        },
                        [this](ByteReader& in) {
                          values_ = Value::read(in);
                          if (values_.as<Value::Object>() == nullptr) {
                            in.reject();
                          }
                          return Status();
                        }});
  simulation.journal().add_source([this] {
    if (simulation_->tick() - changed_at_ >= quiet_ticks) {
      file_.keep(simulation_->log());
    }
  });
  return {};
}

}  // namespace helio
