#include "helio/render/detail/library.hpp"

#include <algorithm>
#include <ranges>

#include "helio/scene/volumes.hpp"

namespace helio::detail {
namespace {

std::string_view type_of_kind(DrawableKind kind) {
  return std::array{asset_type::model, asset_type::texture,
                    asset_type::material}[std::to_underlying(kind)];
}

/// `made` is null for a texture, and for what has not arrived.
std::vector<Guid> textures_of(DrawableName name, const Made* made) {
  std::vector<Guid> textures;
  const auto add = [&](const Material& material) {
    for (const auto slot : texture_slots) {
      textures.push_back((material.*slot).texture);
    }
  };
  if (name.kind == DrawableKind::Texture) {
    textures = {name.asset};
  } else if (made != nullptr && name.kind == DrawableKind::Model) {
    std::ranges::for_each(static_cast<const DrawnModel*>(made)->materials, add);
  } else if (made != nullptr) {
    const MaterialAsset& asset = static_cast<const DrawnMaterial*>(made)->asset;
    add(asset.material);
    for (const NamedTexture& texture : asset.textures) {
      textures.push_back(texture.use.texture);
    }
  }
  std::erase(textures, Guid());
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

void Library::borrow(DrawableName name) {
  if (name.asset) {
    auto& [drawable, wanted] = loans_[name];
    use(drawable, name, {});
    wanted = true;
  }
}

void Library::show_instead(Guid texture, std::optional<std::uint32_t> slot) {
  shown_instead_.erase(texture);
  if (slot) {
    shown_instead_.emplace(texture, *slot);
  }
  if (const auto found = textures_.find(texture); found != textures_.end()) {
    touched_.insert_range(found->second.users);
  }
}

std::optional<std::uint32_t> Library::slot_of(Guid texture) const {
  if (const auto instead = shown_instead_.find(texture); instead != shown_instead_.end()) {
    return instead->second;
  }
  const auto found = textures_.find(texture);
  return found != textures_.end() ? found->second.slot : std::nullopt;
}

bool Library::take_arrivals(const std::function<void(const Drawable&)>& changed) {
  arrivals_.clear();
  scene_.assets().take_drawn_changes(arrivals_);
  bool shaders_changed = false;
  for (const Guid asset : arrivals_) {
    if (const auto texture = textures_.find(asset);
        texture != textures_.end() && link(asset, texture->second)) {
      touched_.insert_range(texture->second.users);
    }
    for (const DrawableKind kind : {DrawableKind::Model, DrawableKind::Material}) {
      if (drawables_.contains({asset, kind})) {
        touched_.insert({asset, kind});
      }
    }
    shaders_changed |= programs_.link(asset);
  }
  if (shaders_changed) {
    touched_.insert_range(std::views::keys(drawables_) | std::views::filter([](DrawableName name) {
                            return name.kind == DrawableKind::Material;
                          }));
  }
  for (const DrawableName& name : std::exchange(touched_, {})) {
    Drawable& drawable = drawables_.at(name);
    if (link(drawable)) {
      changed(drawable);
    }
  }
  return !arrivals_.empty();
}

void Library::release_unused() {
  for (auto loan = loans_.begin(); loan != loans_.end();) {
    if (auto& [drawable, wanted] = loan->second; std::exchange(wanted, false)) {
      ++loan;
    } else {
      use(drawable, {}, {});
      loan = loans_.erase(loan);
    }
  }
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
  Box bounds = drawable.bounds;
  if (drawable.name.kind != DrawableKind::Model) {
    if (!user) {
      return 0;
    }
    const Model* const model = scene_.world().get<Model>(user);
    if (const Shape* const shape = scene_.world().get<Shape>(user)) {
      bounds = {glm::abs(shape->size) * -0.5F, glm::abs(shape->size) * 0.5F};
    } else if (model != nullptr) {
      bounds = bounds_of(model->asset);
    }
  }
  bounds = bounds.empty() ? Box{Vec3(0), Vec3(0)} : bounds;
  if (user) {
    bounds = transformed(bounds, scene_.hierarchy().world_matrix(user));
  }
  return static_cast<float>(distance_to(bounds, scene_.view().position));
}

Box Library::bounds_of(Guid model) const {
  const AssetRecord* const record = scene_.assets().catalog().find(model);
  return record != nullptr ? record->facts.bounds : Box();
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
  const DrawableKind kind = drawable.name.kind;
  const std::string holder =
      drawable.named                ? text("drawn by node \"{}\"", scene_.uid_of(drawable.named))
      : kind == DrawableKind::Model ? "the stand-in of a far cell"
                                    : "the sky, particles, a post-process pass or the UI";
  const float distance = distance_of(drawable, drawable.named);
  std::vector<AssetRef> holds;
  const auto add = [&](Guid asset, std::string_view type) {
    // One that is not in the catalog may come with a reload.
    if (const AssetRecord* const record = assets.catalog().find(asset);
        record == nullptr || record->type == type) {
      holds.push_back(assets.acquire({asset, Form::Drawn}, holder, distance));
    }
  };
  if (kind != DrawableKind::Texture) {
    add(drawable.name.asset, type_of_kind(kind));
  }
  for (const Guid texture : std::views::keys(drawable.textures)) {
    add(texture, asset_type::texture);
  }
  drawable.holds = std::move(holds);
}

bool Library::link(Drawable& drawable) {
  const auto [asset, kind] = drawable.name;
  Found found = kind != DrawableKind::Texture ? find(asset, type_of_kind(kind)) : Found();
  drawable.bounds = bounds_of(asset);
  const std::vector<Guid> wanted = textures_of(drawable.name, found.made.get());
  const std::size_t textures_before = drawable.textures.size();
  bool complete = join_textures(drawable, wanted) &&
                  (found.made || found.failed || kind == DrawableKind::Texture);
  if (found.made && kind == DrawableKind::Material) {
    if (const Guid shader = static_cast<const DrawnMaterial&>(*found.made).asset.shader) {
      const Programs::Linked& program = programs_.hold(shader);
      complete = complete && (program.made || program.broken);
    }
  }
  bool holds_change = drawable.holds.empty() || drawable.textures.size() != textures_before;
  if (complete) {
    holds_change |= std::ranges::any_of(std::views::keys(drawable.textures), [&](Guid texture) {
      return !std::ranges::contains(wanted, texture);
    });
    show(drawable, std::move(found.made));
    leave_textures(drawable, wanted);
  }
  if (holds_change) {
    hold(drawable);
  }
  if (!complete && !drawable.made) {
    return false;
  }

  // The version before may stay for now, but its textures may have moved.
  const std::vector<Part> before = std::exchange(drawable.parts, make_parts(drawable));
  for (const Part& part : drawable.parts) {
    if (part.name.model) {
      draws_.move_mesh(part.name, part.mesh);
    }
  }
  // Nodes copy a material's parameters, which its finish does not show.
  return kind == DrawableKind::Material ||
         !std::ranges::equal(before, drawable.parts, [](const Part& one, const Part& other) {
           return one.name == other.name && one.form == other.form && one.finish == other.finish;
         });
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

void Library::show(Drawable& drawable, std::shared_ptr<const Made> made) {
  if (drawable.made && drawable.made != made) {
    retired_.forms.push_back(std::move(drawable.made));
  }
  drawable.made = std::move(made);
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
  if (drawable.parameter_row) {
    materials_.parameters.remove(*drawable.parameter_row);
  }
}

}  // namespace helio::detail
