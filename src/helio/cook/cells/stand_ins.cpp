// Each model is first simplified by itself, once however often it is placed, so that neither the
// time nor the memory grows with the triangles of the whole world. Each cell then merges those.
#include "helio/cook/cells/stand_ins.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "helio/cook/cells/rough_mesh.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/scene/effects.hpp"
#include "helio/scene/material_asset.hpp"
#include "helio/scene/shape_mesh.hpp"

namespace helio::cooking {
namespace {

/// How far a surface may move, as a share of the least distance that it is seen from. That is about
/// four pixels of a screen 1080 high.
constexpr float error_for_distance = 1.0F / 256;
/// What is shorter than this many errors is a speck.
constexpr float speck_size = 3;
// A stand-in that is within the error, and still large, is simplified further: to a share of the
// triangles of its cell, between two bounds.
constexpr std::size_t triangles_for_each_kept = 16;
constexpr std::size_t fewest_triangles = 512;
constexpr std::size_t most_triangles = 4096;

/// Of a node's `Materials`: the name of what each replaces, and its asset.
using Replacements = std::vector<std::pair<std::uint32_t, Guid>>;

Replacements replacements_of(const SceneNode& node) {
  Replacements replacements;
  if (const auto* const materials = find_component<Materials>(node)) {
    for (const MaterialUse& use : materials->list) {
      replacements.emplace_back(material_name(use.replaces), use.asset);
    }
  }
  return replacements;
}

/// None if the material of this name stays.
std::optional<Material> replacement_for(std::uint32_t name, const Replacements& replacements,
                                        Import& import) {
  for (const auto& [replaced, asset] : std::views::reverse(replacements)) {
    if (asset && (replaced == 0 || replaced == name)) {
      const Bytes cooked = import.read_cooked(asset).value_or(Bytes());
      return decode_material(cooked).value_or(MaterialAsset()).material;
    }
  }
  return std::nullopt;
}

/// A model, or else a shape, as it is needed at a scale of up to 2 to the power of `scale`.
struct Original {
  Guid model;
  ShapeForm form;
  Replacements replacements;
  int scale = 0;

  auto operator<=>(const Original&) const = default;
};

struct Simplified {
  RoughMesh mesh;
  std::vector<Vec3> seams;  ///< Where it may meet its neighbours, so it must stay as it is.
  std::size_t full_triangles = 0;
};

struct Copy {
  const Simplified* of = nullptr;
  Affine transform;
  Vec3 tint{1};
};

Vec3 rgb_of(const Color& color) {
  return {color.r, color.g, color.b};
}

RoughMesh rough_shape(ShapeForm form) {
  ShapeMesh shape = make_shape_mesh(form);
  RoughMesh mesh{.indices = std::move(shape.indices)};
  for (const Vertex& vertex : shape.vertices) {
    mesh.vertices.push_back({vertex.position});
  }
  return mesh;
}

Vec3 mean_color_of(const Material& material, Import& import) {
  return rgb_of(material.base_color) * import.mean_color_of(material.base_color_texture.texture);
}

RoughMesh rough_model(const Original& original, Import& import) {
  const Bytes cooked = import.read_cooked(original.model).value_or(Bytes());
  const ModelData model = decode_model(cooked).value_or(ModelData());
  RoughMesh whole;
  for (const ModelPart& part : model.parts) {
    const Mesh& mesh = model.meshes[part.mesh];
    const Material& own = model.materials[part.material];
    const Material material =
        replacement_for(own.name, original.replacements, import).value_or(own);
    if (mesh.topology != Topology::Triangles || material.alpha_mode == AlphaMode::Blend) {
      continue;
    }
    RoughMesh rough{.indices = {std::from_range, mesh.indices.of(model.indices)},
                    .double_sided = material.double_sided != 0};
    for (const PackedVertex& packed : mesh.vertices.of(model.vertices)) {
      const Vertex vertex = unpack(packed, mesh.grid);
      rough.vertices.push_back({vertex.position, Vec3(vertex.color)});
    }
    append_placed(whole, rough, part.transform, mean_color_of(material, import));
  }
  return whole;
}

class StandInMaker {
 public:
  StandInMaker(const CellSettings& settings, Import& import)
      : cell_size_(settings.size),
        error_(settings.load_radius * error_for_distance),
        import_(import) {}

  void add_copies(const SceneNode& node, const Affine& world, std::vector<Copy>& copies) {
    const auto shows = [](const auto* visual) {
      return visual != nullptr && visual->visible && visual->color.a >= 1;
    };
    if (const auto* const model = find_component<Model>(node);
        shows(model) && !is_speck(import_.bounds_of(model->asset).size(), world)) {
      copies.push_back({want({.model = model->asset, .replacements = replacements_of(node)}, world),
                        world, rgb_of(model->color)});
    }
    if (const auto* const shape = find_component<Shape>(node); shows(shape)) {
      const bool flat = shape->kind == ShapeKind::Plane;
      const Vec3 size(shape->size.x, flat ? 1 : shape->size.y, shape->size.z);
      const Material material = replacement_for(0, replacements_of(node), import_)
                                    .value_or(Material{.base_color_texture = {shape->texture},
                                                       .base_color = shape->color});
      if (material.alpha_mode != AlphaMode::Blend &&
          !is_speck(size * Vec3(1, flat ? 0 : 1, 1), world)) {
        const Affine sized = world * to_affine(Pose{.scale = size});
        copies.push_back(
            {want({.form = form_of(*shape)}, sized), sized, mean_color_of(material, import_)});
      }
    }
  }

  void simplify_originals() {
    std::vector<std::pair<const Original, Simplified>*> all;
    all.reserve(originals_.size());
    for (auto& original : originals_) {
      all.push_back(&original);
    }
    import_.jobs().parallel_for(all.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
      all[index]->second = simplified(all[index]->first);
    });
  }

  [[nodiscard]] Bytes merge(std::span<const Copy> copies) const {
    RoughMesh whole;
    std::vector<Vec3> seams;
    std::size_t full_triangles = 0;
    for (const auto& [original, transform, tint] : copies) {
      append_placed(whole, original->mesh, transform, tint);
      full_triangles += original->full_triangles;
      for (const Vec3 point : original->seams) {
        seams.push_back(transform.transform_point(point));
      }
    }
    // Where two tiles of one cell meet, the seam has closed.
    std::ranges::sort(seams, comes_before);
    std::vector<Vec3> fixed;
    std::ranges::set_intersection(seams, open_edges(whole), std::back_inserter(fixed),
                                  comes_before);
    simplify(whole, fixed, 0, error_ / 2);
    const std::size_t allowed =
        std::clamp(full_triangles / triangles_for_each_kept, fewest_triangles, most_triangles);
    simplify(whole, fixed, allowed + fixed.size(), cell_size_ / 8);
    return whole.indices.empty() ? Bytes() : encode_rough(whole);
  }

 private:
  /// An empty box's size is negative.
  [[nodiscard]] bool is_speck(Vec3 size, const Affine& world) const {
    return size.x < 0 || longest_side(size, world) < speck_size * error_;
  }

  static float longest_side(Vec3 size, const Affine& world) {
    return std::max({glm::length(world.column(0) * size.x), glm::length(world.column(1) * size.y),
                     glm::length(world.column(2) * size.z)});
  }

  const Simplified* want(Original original, const Affine& transform) {
    const float scale = std::clamp(longest_side(Vec3(1), transform), 1e-12F, 1e12F);
    original.scale = std::ilogb(scale * 1.99F);
    return &originals_[original];
  }

  [[nodiscard]] Simplified simplified(const Original& original) const {
    Simplified made{original.model ? rough_model(original, import_) : rough_shape(original.form)};
    made.full_triangles = made.mesh.triangles();
    const float scale = std::ldexp(1.0F, original.scale);
    if (glm::length(made.mesh.bounds().size()) * scale >= cell_size_ / 8 && is_sheet(made.mesh)) {
      made.seams = open_edges(made.mesh);
    }
    simplify(made.mesh, made.seams, 0, error_ / 2 / scale);
    return made;
  }

  float cell_size_;
  float error_;
  Import& import_;
  std::map<Original, Simplified> originals_;
};

}  // namespace

std::vector<Bytes> make_stand_ins(std::span<const SceneNode> nodes,
                                  std::span<const Placement> placements, const Cut& cut,
                                  const CellSettings& settings, Import& import) {
  std::vector<Bytes> stand_ins(cut.cells.size());
  if (settings.stand_in_radius == 0) {
    return stand_ins;
  }
  StandInMaker maker(settings, import);
  std::vector<std::vector<Copy>> copies(cut.cells.size());
  for (std::size_t cell = 0; cell < copies.size(); ++cell) {
    for (const std::uint32_t index : cut.cells[cell].nodes) {
      if (placements[index].still) {
        maker.add_copies(nodes[index], placements[index].world, copies[cell]);
      }
    }
  }
  maker.simplify_originals();
  import.jobs().parallel_for(copies.size(), 1, [&](std::size_t cell, std::size_t /*end*/) {
    stand_ins[cell] = maker.merge(copies[cell]);
  });
  return stand_ins;
}

}  // namespace helio::cooking
