// The parts of a model file that are not meshes or textures.
#pragma once

#include "helio/cook/importer.hpp"
#include "helio/cook/models/model_plan.hpp"

namespace helio::cooking {

enum class ModelCollider : std::uint8_t { None, Box, Convex, Mesh };

void describe(Description<ModelCollider>& type);

/// Its nodes, as a scene. Each light's intensity is multiplied by `light_scale`.
Status emit_prefab(Import& import, const ModelPlan& plan, ModelCollider collider,
                   float light_scale);

/// Its skeleton and clips, if it has a skin, a morph target or a clip.
Status emit_animations(Import& import, const ModelPlan& plan);

}  // namespace helio::cooking
