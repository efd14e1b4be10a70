#pragma once

#include "helio/cook/assimp/fbx_tree.hpp"
#include "helio/cook/models/source_model.hpp"

namespace helio::foreign {

/// Turns a model from the axes and units that its FBX 7 file declares to Y up and metres.
Status convert_space(const FbxRecord& file, cooking::SourceModel& model);

}  // namespace helio::foreign
