// The module that plays clips and state machines, on joints and on the fields of components.
//
// All its state is in the `Animator` components. It drives nodes before physics, makes the poses
// after it, and is the scene's `PoseSource`.
#pragma once

#include <memory>

#include "helio/anim/components.hpp"
#include "helio/scene/scene.hpp"

namespace helio {
namespace detail {
class Figures;
}

class Animation final : public Module {
 public:
  static constexpr std::string_view module_name = "anim";

  Animation();
  ~Animation() override;

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;
  void stop() override;

  // These take a node that has an `Animator`, and are the methods that the reference describes.
  // They do nothing to one whose assets are at fault, which has been reported.
  Status play(Entity node, std::string_view state, const FadeOptions& options = {});
  Status set(Entity node, std::string_view parameter, const Value& value);
  Result<Value> get(Entity node, std::string_view parameter);
  Result<float> weight(Entity node, std::string_view state);
  Result<std::optional<double>> progress(Entity node, std::string_view state);
  Status set_morph(Entity node, std::string_view target, std::optional<float> weight);
  Result<JointPlace> joint(Entity node, std::string_view name);
  /// Of the first layer.
  std::string_view state(Entity node);

 private:
  Scene* scene_ = nullptr;
  std::unique_ptr<detail::Figures> figures_;
};

}  // namespace helio
