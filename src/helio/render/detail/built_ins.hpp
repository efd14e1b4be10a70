// What is drawn with no asset: shapes, and the placeholder. It is outside the memory budget.
#pragma once

#include <map>

#include "helio/render/detail/drawn_maker.hpp"
#include "helio/render/detail/materials.hpp"
#include "helio/scene/shape_mesh.hpp"

namespace helio::detail {

class BuiltIns {
 public:
  static Result<std::unique_ptr<BuiltIns>> create(gpu::Device& device, gpu::TextureTable& textures,
                                                  MaterialTable& materials);

  /// `finish` has the shape's texture; the rest of its material comes from the shape.
  Result<Part> part_of(const Shape& shape, const Finish& finish);
  /// A checked box that fills `bounds`, or a cube of side 1 if they are empty.
  [[nodiscard]] Part placeholder_over(const Box& bounds) const;

  [[nodiscard]] const Finish& plain() const { return plain_; }
  /// What a shader's texture is until a material sets it.
  [[nodiscard]] TableTexture white() const { return white_; }
  /// Magenta and black, in any light.
  [[nodiscard]] const Finish& checked() const { return box_.finish; }

 private:
  explicit BuiltIns(gpu::Device& device);

  /// Gives its index in `table`.
  Result<std::uint32_t> add_texture(gpu::TextureTable& table, Extent size,
                                    std::span<const glm::u8vec4> texels);

  Ledger unbudgeted_;
  DrawnMaker maker_;
  std::map<ShapeForm, std::shared_ptr<const DrawnModel>> shapes_;
  std::vector<std::shared_ptr<const DrawnTexture>> textures_;
  TableTexture white_;
  Finish plain_;
  Part box_;
};

}  // namespace helio::detail
