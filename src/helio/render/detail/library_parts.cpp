// The part of `Library` that turns what has arrived into parts.
#include "helio/render/detail/library.hpp"

namespace helio::detail {

std::vector<Part> Library::make_parts(Drawable& drawable) {
  switch (drawable.name.kind) {
    case DrawableKind::Model:
      return make_model_parts(drawable);
    case DrawableKind::Texture: {
      const TextureUse use{
          .texture = drawable.name.asset, .wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp};
      return {{.finish = make_finish(drawable, 0, {.base_color_texture = use})}};
    }
    case DrawableKind::Material:
      return {{.finish = drawable.made ? make_material_finish(drawable) : built_ins_.checked()}};
  }
  std::unreachable();
}

std::vector<Part> Library::make_model_parts(Drawable& drawable) {
  if (!drawable.made) {
    Part box = built_ins_.placeholder_over(drawable.bounds);
    box.finish.double_sided = true;  // A room is seen from within.
    return {box};
  }
  const auto& model = static_cast<const DrawnModel&>(*drawable.made);
  std::vector<Finish> finishes;
  finishes.reserve(model.materials.size());
  for (const Material& material : model.materials) {
    finishes.push_back(make_finish(drawable, finishes.size(), material));
  }
  std::vector<Part> parts;
  parts.reserve(model.parts.size());
  for (const ModelPart& source : model.parts) {
    const DrawnModel::Mesh& mesh = model.meshes[source.mesh];
    parts.push_back(
        {{drawable.name.asset, source.mesh},
         mesh.place,
         {source.transform, mesh.grid, mesh.second_uvs, model.materials[source.material].name,
          mesh.topology, mesh.unlit ? instance_flag::unlit : 0},
         finishes[source.material]});
  }
  return parts;
}

Finish Library::make_finish(Drawable& drawable, std::size_t number, const Material& material) {
  if (number == drawable.material_rows.size()) {
    drawable.material_rows.push_back(materials_.rows.add());
  }
  MaterialImages images;
  for (std::size_t map = 0; map < images.size(); ++map) {
    if (const Guid texture = (material.*texture_slots[map]).texture) {
      images[map] = slot_of(texture);
      if (!images[map]) {
        return built_ins_.checked();
      }
    }
  }
  const Result<Finish> finish = materials_.write(drawable.material_rows[number], material, images);
  if (!finish) {
    scene_.assets().report_once(finish.error());
  }
  return finish.value_or(built_ins_.checked());
}

Finish Library::make_material_finish(Drawable& drawable) {
  const MaterialAsset& asset = static_cast<const DrawnMaterial&>(*drawable.made).asset;
  Finish finish = make_finish(drawable, 0, asset.material);
  if (!asset.shader || finish.placeholder) {
    return finish;
  }
  const Programs::Linked& shader = programs_.hold(asset.shader);
  if (!shader.made) {
    return built_ins_.checked();
  }
  const ShaderInterface& interface = shader.made->program.interface;
  ParameterValues values{};
  for (std::size_t index = 0; const auto& [name, kind, initial] : interface.parameters) {
    values[index++] = kind == ParameterKind::Texture ? Vec4(built_ins_.white(), 0, 0) : initial;
  }
  // The cook reports what does not fit. That can be only while one of the two files is being
  // mended.
  std::ignore = interface.set(asset.params, values);
  for (const auto& [name, use] : asset.textures) {
    const std::optional<std::uint32_t> image = slot_of(use.texture);
    const Result<std::uint32_t> sampler = materials_.sampler_for(use);
    if (!image || !sampler) {
      return built_ins_.checked();
    }
    if (const std::optional<std::size_t> index = interface.find_texture(name)) {
      values[*index] = Vec4(*image, *sampler, 0, 0);
    }
  }
  if (!drawable.parameter_row) {
    drawable.parameter_row = materials_.parameters.add();
  }
  materials_.parameters.edit(*drawable.parameter_row) = values;
  finish.instance.parameters = *drawable.parameter_row;
  finish.instance.reach = asset.reach;
  finish.program = shader.number;
  finish.textured = true;
  return finish;
}

}  // namespace helio::detail
