// `doctor`: what this machine has for helio, and what it lacks.
#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/family.hpp"
#include "helio/command/context.hpp"
#include "helio/core/version.hpp"
#include "helio/gpu/adapters.hpp"
#include "helio/platform/device_list.hpp"
#include "helio/platform/programs.hpp"

namespace helio::detail {
namespace {

class Examination {
 public:
  explicit Examination(Log& log) : log_(log) {}

  Outcome run() && {
    outcome_.text = text("helio {}\n", version());
    look_at_graphics();
    note_devices("displays", list_displays(), "a display: only --headless works");
    note_devices("speakers", list_speakers(), "a sound device: games are silent");
    note_devices("gamepads", list_gamepads(), {});
    if (!run_program({"git", "--version"})) {
      missing_.emplace_back("git: no merge driver can be installed");
    }
    if (!stamp_of(editor_program())) {
      missing_.emplace_back(text("{}: there is no editor", editor_program().string()));
    }
    if (!is_folder(player_kit() / "licenses")) {
      missing_.emplace_back(text("{}: no game can be exported", player_kit().string()));
    }
    outcome_.text += missing_.empty() ? "nothing is missing\n" : "";
    for (const std::string& lack : missing_) {
      outcome_.text += text("missing {}\n", lack);
    }
    outcome_.json.set("missing", Value::Array(missing_.begin(), missing_.end()));
    return std::move(outcome_);
  }

 private:
  void look_at_graphics() {
    const auto instance = gpu::Instance::create(log_, nullptr, false);
    const std::vector adapters = instance ? list_adapters(**instance) : std::vector<gpu::Adapter>();
    Value::Array listed;
    for (const auto& [device, facts, family] : adapters) {
      const std::string name = facts.deviceName;
      const std::string api = text("{}.{}", VK_API_VERSION_MAJOR(facts.apiVersion),
                                   VK_API_VERSION_MINOR(facts.apiVersion));
      const bool software = facts.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
      const bool chosen = listed.empty() && family;
      const std::string_view verdict = !family ? family.error() : chosen ? "is used" : "is usable";
      outcome_.text += text("graphics: {}, Vulkan {}, {}\n", name, api, verdict);
      listed.emplace_back(Value::Object{{"name", name},
                                        {"vulkan", api},
                                        {"software", software},
                                        {"used", chosen},
                                        {"fault", family ? Value() : Value(family.error())}});
      if (chosen && software) {
        missing_.emplace_back("a GPU with a Vulkan 1.3 driver: software draws, slowly");
      }
    }
    if (adapters.empty() || !adapters.front().family) {
      missing_.emplace_back("a Vulkan 1.3 device: nothing can be drawn");
      log_.fault(instance ? Error{.message = "there is no usable Vulkan device"}
                          : instance.error());
    }
    outcome_.json.set("graphics", std::move(listed));
  }

  /// `lack` is empty for what nothing needs.
  void note_devices(std::string_view kind, const Result<DeviceList>& found, std::string_view lack) {
    const DeviceList list = found.value_or({});
    const std::vector<std::string_view> names(list.names.begin(), list.names.end());
    const std::string aside = found ? list.driver : found.error().message;
    outcome_.text += text("{}: {}{}\n", kind, names.empty() ? "none" : join(names, ", "),
                          aside.empty() ? "" : text(" ({})", aside));
    outcome_.json.set(kind, Value::Array(names.begin(), names.end()));
    if (names.empty() && !lack.empty()) {
      missing_.emplace_back(lack);
    }
  }

  Log& log_;
  Outcome outcome_;
  std::vector<std::string> missing_;
};

}  // namespace

Command doctor_command() {
  return {"doctor",
          "Report the graphics, sound and input devices, and what is missing",
          {},
          [](const Context& context) { return Examination(context.console.log()).run(); }};
}

}  // namespace helio::detail
