#include "helio/gpu/instance.hpp"

#include <array>

#include "helio/platform/installation.hpp"
#include "helio/platform/process.hpp"

namespace helio::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr VkBool32 enabled = VK_TRUE;

constexpr VkLayerSettingEXT switch_on(const char* setting) {
  return {validation_layer, setting, VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &enabled};
}

// Without the second, the synchronization checks pass over whatever shaders read and write.
constexpr std::array layer_settings = {switch_on("validate_sync"),
                                       switch_on("syncval_shader_accesses_heuristic")};

void add_to_list(const char* variable, std::string_view installed) {
  const std::string list = environment_variable(variable).value_or("");
  if (const std::string path = installed_file(installed).value_or({}); !list.contains(path)) {
    set_environment_variable(variable, list.empty() ? path : list + ':' + path);
  }
}

VkBool32 report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                const VkDebugUtilsMessengerCallbackDataEXT* data, void* log) {
  static_cast<Log*>(log)->fault({.message = text("Vulkan validation: {}", data->pMessage)});
  return VK_FALSE;
}

}  // namespace

void add_bundled_drivers() {
  add_to_list("VK_ADD_DRIVER_FILES", "share/vulkan/icd.d/lvp_icd.x86_64.json");
  add_to_list("VK_ADD_LAYER_PATH", "share/vulkan/explicit_layer.d");
}

Result<std::unique_ptr<Instance>> Instance::create(Log& log, const Window* window, bool validate) {
  std::vector<const char*> extensions;
  if (window != nullptr) {
    extensions.assign_range(Window::vulkan_extensions());
  }
  if (validate) {
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    extensions.push_back(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
  }
  // General messages are left out: they are the loader's remarks on drivers that go unused.
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = report,
      .pUserData = &log};
  const VkLayerSettingsCreateInfoEXT settings{
      .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
      .pNext = &messenger,
      .settingCount = count_of(layer_settings),
      .pSettings = layer_settings.data()};
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "helio",
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pNext = validate ? &settings : nullptr,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validate ? 1U : 0U,
                                  .ppEnabledLayerNames = &validation_layer,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data()};

  std::unique_ptr<Instance> instance(new Instance);
  VkInstance handle = nullptr;
  HELIO_TRY(check(vkCreateInstance(&info, nullptr, &handle), "start Vulkan"));
  instance->handle_ = handle;
  if (validate) {
    const auto listen = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(handle, "vkCreateDebugUtilsMessengerEXT"));
    HELIO_TRY(check(listen(handle, &messenger, nullptr, &instance->messenger_), "validate"));
  }
  if (window != nullptr) {
    instance->surface_ =
        static_cast<VkSurfaceKHR>(HELIO_TRY(window->create_vulkan_surface(handle)));
  }
  return instance;
}

Instance::~Instance() {
  if (surface_ != nullptr) {
    vkDestroySurfaceKHR(handle_, surface_, nullptr);
  }
  if (messenger_ != nullptr) {
    reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(vkGetInstanceProcAddr(
        handle_, "vkDestroyDebugUtilsMessengerEXT"))(handle_, messenger_, nullptr);
  }
  vkDestroyInstance(handle_, nullptr);
}

}  // namespace helio::gpu
