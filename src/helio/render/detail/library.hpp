// The models, textures and materials that are in use. It holds each in the asset store, whose
// loader puts it on the GPU, and links in whatever arrives: a first version, another level of
// quality or a reload. Until then the version before is drawn, or nothing.
#pragma once

#include <map>
#include <set>

#include "helio/render/detail/built_ins.hpp"
#include "helio/render/detail/programs.hpp"
#include "helio/render/detail/retired.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

enum class DrawableKind : std::uint8_t { Model, Texture, Material };

struct DrawableName {
  Guid asset;
  DrawableKind kind = DrawableKind::Model;

  auto operator<=>(const DrawableName&) const = default;
};

struct Drawable;

struct LinkedTexture {
  std::shared_ptr<const Made> made;
  std::optional<std::uint32_t> slot;  ///< In the texture table.
  bool broken = false;
  std::set<DrawableName> users;
  float nearest = std::numeric_limits<float>::infinity();  ///< `Distances` gathers it here.
};

struct Drawable {
  DrawableName name;
  /// The nodes that show it, and a null entity for each stand-in and loan.
  std::multiset<Entity> users;
  /// None until it has arrived with its textures. A texture or material has one, with no mesh.
  std::vector<Part> parts;
  Box bounds;  ///< Of a model, by the catalog.
  std::map<Guid, LinkedTexture*> textures;

  // The rest is the library's own.
  Entity named;  ///< The user that the holds name.
  std::vector<AssetRef> holds;
  std::shared_ptr<const Made> made;  ///< A model's or a material's.
  std::vector<std::uint32_t> material_rows;
  std::optional<std::uint32_t> parameter_row;
};

class Library {
 public:
  /// The device must finish after it ends, and before `textures` does.
  Library(Scene& scene, gpu::Device& device, gpu::TextureTable& textures, MaterialTable& materials,
          const BuiltIns& built_ins, Programs& programs, DrawList& draws)
      : scene_(scene),
        device_(device),
        table_(textures),
        materials_(materials),
        built_ins_(built_ins),
        programs_(programs),
        draws_(draws) {}
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  /// Makes `used` what is named, or null if no asset is, and counts `user` there in place of where
  /// it was. O(1) if that is no change.
  void use(Drawable*& used, DrawableName name, Entity user);
  /// Keeps something that no node draws, such as the sky's texture. Call it before each
  /// `release_unused`, for as long as that is wanted.
  void borrow(DrawableName name);
  /// Has all that use a texture show this image of the texture table instead; or, with none, no
  /// more.
  void show_instead(Guid texture, std::optional<std::uint32_t> slot);
  /// Links in what has arrived or failed, and says whether anything had. Each user of what
  /// `changed` gets must then place its parts anew. O(what changed).
  bool take_arrivals(const std::function<void(const Drawable&)>& changed);
  /// Lets go of what has no user. What is left and used again in one frame is never disturbed.
  void release_unused();

  /// From the eye to where `user` shows it.
  [[nodiscard]] float distance_of(const Drawable& drawable, Entity user) const;
  /// In the texture table. None unless it is in use and has arrived.
  [[nodiscard]] std::optional<std::uint32_t> slot_of(Guid texture) const;
  [[nodiscard]] const Programs& programs() const { return programs_; }
  [[nodiscard]] const BuiltIns& built_ins() const { return built_ins_; }
  [[nodiscard]] MaterialTable& materials() const { return materials_; }
  [[nodiscard]] const std::map<DrawableName, Drawable>& drawables() const { return drawables_; }
  [[nodiscard]] std::map<Guid, LinkedTexture>& textures() { return textures_; }

 private:
  /// What an asset has come to. It has failed too if the catalog has no such thing.
  Found find(Guid asset, std::string_view type);
  [[nodiscard]] Box bounds_of(Guid model) const;
  /// Holds it and its textures in the name of its first user.
  void hold(Drawable& drawable);
  /// Says whether its instances must be placed anew.
  bool link(Drawable& drawable);
  std::vector<Part> make_parts(Drawable& drawable);
  std::vector<Part> make_model_parts(Drawable& drawable);
  Finish make_finish(Drawable& drawable, std::size_t number, const Material& material);
  Finish make_material_finish(Drawable& drawable);
  /// Says whether it is another version, or has failed or been mended.
  bool link(Guid asset, LinkedTexture& texture);
  /// Says whether all have arrived or failed.
  bool join_textures(Drawable& drawable, std::span<const Guid> wanted);
  void leave_textures(Drawable& drawable, std::span<const Guid> kept);
  void show(Drawable& drawable, std::shared_ptr<const Made> made);
  void unlink(LinkedTexture& texture);
  void unlink(Drawable& drawable);

  Scene& scene_;
  gpu::Device& device_;
  gpu::TextureTable& table_;
  MaterialTable& materials_;
  const BuiltIns& built_ins_;
  Programs& programs_;
  DrawList& draws_;
  std::map<DrawableName, Drawable> drawables_;
  std::map<Guid, LinkedTexture> textures_;
  std::vector<DrawableName> left_;  ///< By the user that their holds name.
  /// Each with whether it has been borrowed since the last `release_unused`.
  std::map<DrawableName, std::pair<Drawable*, bool>> loans_;
  std::map<Guid, std::uint32_t> shown_instead_;
  std::set<DrawableName> touched_;
  std::vector<Guid> arrivals_;
  Retired retired_;
};

}  // namespace helio::detail
