#include "helio/render/detail/built_ins.hpp"

namespace helio::detail {
namespace {

/// It gives blocks of 512 KiB, of which one holds every kind of shape.
constexpr std::int64_t nominal_budget = 256 << 20;
constexpr Extent check_size{8, 8};

/// With its mips, which are the mean.
std::vector<glm::u8vec4> check_texels() {
  std::vector<glm::u8vec4> texels(mip_offset(check_size, mip_count(check_size)) / 4,
                                  {188, 0, 188, 255});
  for (std::uint32_t at = 0; at < check_size.width * check_size.height; ++at) {
    const bool lit = (at % check_size.width + at / check_size.width) % 2 == 0;
    texels[at] = lit ? glm::u8vec4(255, 0, 255, 255) : glm::u8vec4(0, 0, 0, 255);
  }
  return texels;
}

}  // namespace

BuiltIns::BuiltIns(gpu::Device& device) : maker_(device, unbudgeted_, nominal_budget) {}

Result<std::unique_ptr<BuiltIns>> BuiltIns::create(gpu::Device& device, gpu::TextureTable& textures,
                                                   MaterialTable& materials) {
  std::unique_ptr<BuiltIns> made(new BuiltIns(device));
  const std::uint32_t image = HELIO_TRY(made->add_texture(textures, check_size, check_texels()));
  made->white_.x = HELIO_TRY(made->add_texture(textures, {1, 1}, {{glm::u8vec4(255)}}));
  made->white_.y = HELIO_TRY(materials.sampler_for({}));
  Finish checked = HELIO_TRY(materials.write(
      materials.rows.add(), {.base_color_texture = {.nearest = 1}, .unlit = 1}, {image}));
  checked.placeholder = true;
  made->plain_ = HELIO_TRY(materials.write(materials.rows.add(), {}, {}));
  made->box_ = HELIO_TRY(made->part_of({}, checked));
  return made;
}

Result<std::uint32_t> BuiltIns::add_texture(gpu::TextureTable& table, Extent size,
                                            std::span<const glm::u8vec4> texels) {
  textures_.push_back(HELIO_TRY(
      maker_.make(TextureData{size, TextureFormat::Rgba8Srgb, std::as_bytes(texels)}, 0)));
  return table.add_texture(textures_.back()->image.texture.view.get());
}

Result<Part> BuiltIns::part_of(const Shape& shape, const Finish& finish) {
  const bool flat = shape.kind == ShapeKind::Plane;
  const ShapeForm form = form_of(shape);
  std::shared_ptr<const DrawnModel>& model = shapes_[form];
  if (!model) {
    const auto [vertices, indices] = make_shape_mesh(form);
    const Vec3 half_size(0.5F, flat ? 0 : 0.5F, 0.5F);
    const Mesh mesh{.indices = {0, gpu::count_of(indices)},
                    .vertices = {0, gpu::count_of(vertices)},
                    .bounds = {-half_size, half_size}};
    const ModelPart whole;
    const std::vector<PackedVertex> packed = pack(vertices, shape_grid);
    model = HELIO_TRY(maker_.make(ModelData{packed, indices, {&mesh, 1}, {}, {&whole, 1}}, 0));
  }
  const auto number = static_cast<std::uint32_t>(form.cap << 8 | std::to_underlying(form.kind));
  // A plane's height means nothing, and at 0 would hide whether its node is mirrored.
  const Pose stretch{.scale = {shape.size.x, flat ? 1 : shape.size.y, shape.size.z}};
  Part part{
      {.mesh = number}, model->meshes.front().place, {to_affine(stretch), shape_grid}, finish};
  InstanceData& instance = part.finish.instance;
  instance.emissive = rgb(shape.emissive);
  instance.metallic = shape.metallic;
  instance.roughness = shape.roughness;
  return part;
}

Part BuiltIns::placeholder_over(const Box& bounds) const {
  Part part = box_;
  if (!bounds.empty()) {
    // A flat model's box still has six faces that can be told apart.
    const Vec3 size = glm::max(bounds.size(), std::min(glm::length(bounds.size()) / 100, 0.1F));
    part.form.transform = to_affine(Pose{.position = bounds.center(), .scale = size});
  }
  return part;
}

}  // namespace helio::detail
