#include "helio/render/detail/library.hpp"

#include <algorithm>
#include <ranges>

#include "helio/scene/volumes.hpp"

namespace helio::detail {
namespace {

std::vector<Guid> textures_of(const DrawnModel& model) {
  std::vector<Guid> textures;
  for (const Material& material : model.materials) {
    for (const TextureUse* const use : uses_of(material)) {
      if (use->texture) {
        textures.push_back(use->texture);
      }
    }
  }
  return textures;
}

}  // namespace

Library::~Library() {
  for (auto& [name, drawable] : drawables_) {
    unlink(drawable);
  }
  retired_.defer(device_, table_, scene_.assets());
}

void Library::use(Drawable*& used, DrawableName name, Entity user) {
  if (used != nullptr && used->name != name) {
    used->users.erase(used->users.find(user));
    if (user == used->named) {
      left_.push_back(used->name);
    }
    used = nullptr;
  }
  if (used == nullptr && name.asset) {
    const auto [place, added] = drawables_.try_emplace(name, name);
    used = &place->second;
    used->users.insert(user);
    if (added) {
      link(*used);
    }
  }
}

bool Library::take_arrivals(const std::function<void(const Drawable&)>& changed) {
  arrivals_.clear();
  scene_.assets().take_drawn_changes(arrivals_);
  std::set<DrawableName> touched;
  for (const Guid asset : arrivals_) {
    if (const auto texture = textures_.find(asset);
        texture != textures_.end() && link(asset, texture->second)) {
      touched.insert_range(texture->second.users);
    }
    if (drawables_.contains({asset})) {
      touched.insert({asset});
    }
  }
  for (const DrawableName& name : touched) {
    Drawable& drawable = drawables_.at(name);
    if (link(drawable)) {
      changed(drawable);
    }
  }
  return !arrivals_.empty();
}

void Library::release_unused() {
  for (const DrawableName& name : left_) {
    const auto found = drawables_.find(name);
    if (found == drawables_.end()) {
      continue;
    }
    Drawable& drawable = found->second;
    if (drawable.users.empty()) {
      unlink(drawable);
      drawables_.erase(found);
    } else if (!drawable.users.contains(drawable.named)) {
      hold(drawable);
    }
  }
  left_.clear();
  retired_.defer(device_, table_, scene_.assets());
}

float Library::distance_of(const Drawable& drawable, Entity user) const {
  Box bounds = drawable.bounds.empty() ? Box{Vec3(0), Vec3(0)} : drawable.bounds;
  if (user) {
    if (const Shape* const shape = scene_.world().get<Shape>(user);
        shape != nullptr && !drawable.name.is_model) {
      bounds = {glm::abs(shape->size) * -0.5F, glm::abs(shape->size) * 0.5F};
    }
    bounds = transformed(bounds, scene_.hierarchy().world_matrix(user));
  }
  return static_cast<float>(distance_to(bounds, scene_.view().position));
}

Found Library::find(Guid asset, std::string_view type) {
  AssetStore& assets = scene_.assets();
  const Result<const AssetRecord*> record = assets.catalog().resolve(asset, {}, type);
  if (!record) {
    assets.report_once(record.error());
  }
  return record && !assets.left_out(asset) ? assets.find(asset, Form::Drawn)
                                           : Found{.failed = true};
}

void Library::hold(Drawable& drawable) {
  if (drawable.users.empty()) {
    return;
  }
  AssetStore& assets = scene_.assets();
  drawable.named = *drawable.users.begin();
  const std::string holder = drawable.named
                                 ? text("drawn by node \"{}\"", scene_.uid_of(drawable.named))
                                 : "the stand-in of a far cell";
  const float distance = distance_of(drawable, drawable.named);
  std::vector<AssetRef> holds;
  const auto add = [&](Guid asset, std::string_view type) {
    // One that is not in the catalog may come with a reload.
    if (const AssetRecord* const record = assets.catalog().find(asset);
        record == nullptr || record->type == type) {
      holds.push_back(assets.acquire({asset, Form::Drawn}, holder, distance));
    }
  };
  if (drawable.name.is_model) {
    add(drawable.name.asset, asset_type::model);
  }
  for (const Guid texture : std::views::keys(drawable.textures)) {
    add(texture, asset_type::texture);
  }
  drawable.holds = std::move(holds);
}

bool Library::link(Drawable& drawable) {
  const Guid asset = drawable.name.asset;
  Found found;
  std::vector<Guid> wanted;
  if (drawable.name.is_model) {
    found = find(asset, asset_type::model);
    const AssetRecord* const record = scene_.assets().catalog().find(asset);
    drawable.bounds = record != nullptr ? record->facts.bounds : Box();
  } else {
    wanted = {asset};
  }
  auto newest = std::static_pointer_cast<const DrawnModel>(found.made);
  if (newest) {
    wanted = textures_of(*newest);
  }
  const std::size_t textures_before = drawable.textures.size();
  const bool complete =
      join_textures(drawable, wanted) && (newest || found.failed || !drawable.name.is_model);
  bool holds_change = drawable.holds.empty() || drawable.textures.size() != textures_before;
  if (complete) {
    holds_change |= std::ranges::any_of(std::views::keys(drawable.textures), [&](Guid texture) {
      return !std::ranges::contains(wanted, texture);
    });
    show(drawable, std::move(newest));
    leave_textures(drawable, wanted);
  }
  if (holds_change) {
    hold(drawable);
  }
  if (!complete && !drawable.model) {
    return false;
  }

  // The version before may stay for now, but its textures may have moved.
  const std::vector<Part> before = std::exchange(drawable.parts, make_parts(drawable));
  for (const Part& part : drawable.parts) {
    if (part.name.model) {
      draws_.move_mesh(part.name, part.mesh);
    }
  }
  return !std::ranges::equal(before, drawable.parts, [](const Part& one, const Part& other) {
    return one.name == other.name && one.finish == other.finish;
  });
}

std::vector<Part> Library::make_parts(Drawable& drawable) {
  const Guid asset = drawable.name.asset;
  if (!drawable.name.is_model) {
    const TextureUse use{.texture = asset, .wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp};
    return {{.finish = make_finish(drawable, 0, {.base_color_texture = use}, {})}};
  }
  if (!drawable.model) {
    Part box = built_ins_.placeholder_over(drawable.bounds);
    box.finish.double_sided = true;  // A room is seen from within.
    return {box};
  }
  const DrawnModel& model = *drawable.model;
  // A material's row says where the second UVs are, so each mesh that has some needs its own.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Finish> finishes;
  std::vector<Part> parts;
  parts.reserve(model.parts.size());
  for (const ModelPart& source : model.parts) {
    const DrawnModel::Mesh& mesh = model.meshes[source.mesh];
    const auto [finish, added] =
        finishes.try_emplace({source.material, mesh.second_uvs ? source.mesh : no_index});
    if (added) {
      finish->second =
          make_finish(drawable, finishes.size() - 1, model.materials[source.material],
                      {.buffer = model.geometry.buffer_address(), .second_uvs = mesh.second_uvs});
    }
    Part& part = parts.emplace_back(MeshName{asset, source.mesh}, mesh.place, finish->second);
    part.finish.instance.transform = source.transform;
    part.finish.instance.grid = mesh.grid;
  }
  return parts;
}

Finish Library::make_finish(Drawable& drawable, std::size_t number, const Material& material,
                            MaterialSources sources) {
  if (number == drawable.material_rows.size()) {
    drawable.material_rows.push_back(materials_.rows.add());
  }
  for (std::size_t map = 0; const TextureUse* const use : uses_of(material)) {
    if (use->texture) {
      sources.images[map] = drawable.textures.at(use->texture)->slot;
      if (!sources.images[map]) {
        return built_ins_.checked();
      }
    }
    ++map;
  }
  const Result<Finish> finish = materials_.write(drawable.material_rows[number], material, sources);
  if (!finish) {
    scene_.assets().report_once(finish.error());
  }
  return finish.value_or(built_ins_.checked());
}

bool Library::link(Guid asset, LinkedTexture& texture) {
  Found found = find(asset, asset_type::texture);
  if (found.made ? found.made == texture.made : !found.failed || texture.broken) {
    return false;
  }
  // Frames under way may sample the slot that it had, so a new version takes another.
  unlink(texture);
  texture.made = std::move(found.made);
  if (texture.made) {
    const gpu::Texture& image = static_cast<const DrawnTexture&>(*texture.made).image.texture;
    if (const Result<std::uint32_t> slot = table_.add_texture(image.view.get())) {
      texture.slot = *slot;
    } else {
      scene_.assets().report_once(slot.error());
    }
  }
  texture.broken = !texture.slot;
  return true;
}

bool Library::join_textures(Drawable& drawable, std::span<const Guid> wanted) {
  bool settled = true;
  for (const Guid asset : wanted) {
    const auto [place, added] = textures_.try_emplace(asset);
    LinkedTexture& texture = place->second;
    if (added) {
      link(asset, texture);
    }
    texture.users.insert(drawable.name);
    drawable.textures.emplace(asset, &texture);
    settled = settled && (texture.slot || texture.broken);
  }
  return settled;
}

void Library::leave_textures(Drawable& drawable, std::span<const Guid> kept) {
  std::erase_if(drawable.textures, [&](const auto& joined) {
    const auto& [asset, texture] = joined;
    if (std::ranges::contains(kept, asset)) {
      return false;
    }
    texture->users.erase(drawable.name);
    if (texture->users.empty()) {
      unlink(*texture);
      textures_.erase(asset);
    }
    return true;
  });
}

void Library::show(Drawable& drawable, std::shared_ptr<const DrawnModel> model) {
  if (drawable.model && drawable.model != model) {
    retired_.forms.push_back(std::move(drawable.model));
  }
  drawable.model = std::move(model);
}

void Library::unlink(LinkedTexture& texture) {
  if (texture.made) {
    retired_.forms.push_back(std::move(texture.made));
  }
  if (const std::optional<std::uint32_t> slot = std::exchange(texture.slot, {})) {
    retired_.texture_slots.push_back(*slot);
  }
}

void Library::unlink(Drawable& drawable) {
  show(drawable, nullptr);
  leave_textures(drawable, {});
  for (const std::uint32_t row : drawable.material_rows) {
    materials_.rows.remove(row);
  }
}

}  // namespace helio::detail
