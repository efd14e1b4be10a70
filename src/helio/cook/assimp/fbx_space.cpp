#include "helio/cook/assimp/fbx_space.hpp"

#include <algorithm>
#include <cmath>

#include "helio/cook/assimp/fbx_rig.hpp"

namespace helio::foreign {
namespace {

double setting_of(const FbxRecord& file, std::string_view name, double fallback) {
  const FbxRecord& property = property_of(file["GlobalSettings"], name);
  return property.values.empty() ? fallback : property.number(4);
}

/// The direction in the file's space that it calls `Coord` (right), `Up` or `Front`.
Vec3 axis_of(const FbxRecord& file, std::string_view role, double fallback) {
  const double axis = setting_of(file, text("{}Axis", role), fallback);
  return Vec3(axis == 0, axis == 1, axis == 2) *
         (setting_of(file, text("{}AxisSign", role), 1) < 0 ? -1.0F : 1.0F);
}

void scale_position(Affine& transform, float scale) {
  for (Vec4& row : transform.rows) {
    row.w *= scale;
  }
}

void scale_geometry(cooking::Geometry& geometry, float scale) {
  for (Vertex& vertex : geometry.vertices) {
    vertex.position *= scale;
  }
  for (std::vector<MorphDelta>& target : geometry.targets) {
    for (MorphDelta& delta : target) {
      delta.position *= scale;
    }
  }
}

/// Scales every length, and so leaves each node's own scale as it was.
void scale_lengths(cooking::SourceModel& model, float scale) {
  for (cooking::SourceMesh& mesh : model.meshes) {
    for (cooking::SourcePrimitive& primitive : mesh.primitives) {
      scale_geometry(primitive.geometry, scale);
    }
  }
  for (cooking::SourceNode& node : model.nodes) {
    node.pose.position *= scale;
    scale_position(node.transform, scale);
  }
  for (std::vector<SkinJoint>& skin : model.skins) {
    for (SkinJoint& joint : skin) {
      scale_position(joint.inverse_bind, scale);
    }
  }
  for (cooking::SourceClip& clip : model.clips) {
    for (cooking::SourceTrack& track : clip.tracks) {
      for (float& value : track.values) {
        value *= track.target == TrackTarget::Position ? scale : 1;
      }
    }
  }
}

/// Blender keeps its metres, declares centimetres, and scales each root by 100 to make up for it.
bool roots_undo(const cooking::SourceModel& model, float unit) {
  std::ptrdiff_t votes = 0;
  for (const cooking::SourceNode& node : model.nodes) {
    if (!node.parent) {
      const float scale = std::abs(node.pose.scale.x);
      votes += (scale * scale * unit > 1) == (unit < 1) ? 1 : -1;
    }
  }
  return votes > 0;
}

}  // namespace

Status convert_space(const FbxRecord& file, cooking::SourceModel& model) {
  const double metres = setting_of(file, "UnitScaleFactor", 1) / 100;
  const Mat3 axes = glm::transpose(
      Mat3(axis_of(file, "Coord", 0), axis_of(file, "Up", 1), axis_of(file, "Front", 2)));
  const float handedness = glm::determinant(axes);
  if (handedness == 0 || std::isnan(metres) || metres < 1e-9 || metres > 1e4) {
    return fail(
        "GlobalSettings: its axes are not three different ones, or its unit is out of range");
  }
  const auto unit = static_cast<float>(metres);
  const bool by_roots = roots_undo(model, unit);
  if (!by_roots) {
    scale_lengths(model, unit);
  }
  cooking::transform_roots(model, glm::quat_cast(axes * handedness),
                           handedness * (by_roots ? unit : 1));
  return {};
}

}  // namespace helio::foreign
