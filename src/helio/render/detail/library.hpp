// The models and textures that are in use. It holds each in the asset store, whose loader puts it
// on the GPU, and links in whatever arrives: a first version, another level of quality or a reload.
// Until then the version before is drawn, or nothing.
#pragma once

#include <map>
#include <set>

#include "helio/render/detail/built_ins.hpp"
#include "helio/render/detail/retired.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

struct DrawableName {
  Guid asset;
  bool is_model = true;  ///< Or else a texture on shapes.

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
  /// The nodes that show it, and a null entity for each stand-in.
  std::multiset<Entity> users;
  /// None until it has arrived with its textures. A texture on shapes has one, with no mesh.
  std::vector<Part> parts;
  Box bounds;  ///< Of a model, by the catalog.
  std::map<Guid, LinkedTexture*> textures;

  // The rest is the library's own.
  Entity named;  ///< The user that the holds name.
  std::vector<AssetRef> holds;
  std::shared_ptr<const DrawnModel> model;
  std::vector<std::uint32_t> material_rows;
};

class Library {
 public:
  /// The device must finish after it ends, and before `textures` does.
  Library(Scene& scene, gpu::Device& device, gpu::TextureTable& textures, Materials& materials,
          const BuiltIns& built_ins, DrawList& draws)
      : scene_(scene),
        device_(device),
        table_(textures),
        materials_(materials),
        built_ins_(built_ins),
        draws_(draws) {}
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  /// Makes `used` what is named, or null if no asset is, and counts `user` there in place of where
  /// it was. O(1) if that is no change.
  void use(Drawable*& used, DrawableName name, Entity user);
  /// Links in what has arrived or failed, and says whether anything had. Each user of what
  /// `changed` gets must then place its parts anew. O(what changed).
  bool take_arrivals(const std::function<void(const Drawable&)>& changed);
  /// Lets go of what has no user. What is left and used again in one frame is never disturbed.
  void release_unused();

  /// From the eye to where `user` shows it.
  [[nodiscard]] float distance_of(const Drawable& drawable, Entity user) const;
  [[nodiscard]] const std::map<DrawableName, Drawable>& drawables() const { return drawables_; }
  [[nodiscard]] std::map<Guid, LinkedTexture>& textures() { return textures_; }

 private:
  /// What an asset has come to. It has failed too if the catalog has no such thing.
  Found find(Guid asset, std::string_view type);
  /// Holds it and its textures in the name of its first user.
  void hold(Drawable& drawable);
  /// Says whether its instances must be placed anew.
  bool link(Drawable& drawable);
  std::vector<Part> make_parts(Drawable& drawable);
  Finish make_finish(Drawable& drawable, std::size_t number, const Material& material,
                     MaterialSources sources);
  /// Says whether it is another version, or has failed or been mended.
  bool link(Guid asset, LinkedTexture& texture);
  /// Says whether all have arrived or failed.
  bool join_textures(Drawable& drawable, std::span<const Guid> wanted);
  void leave_textures(Drawable& drawable, std::span<const Guid> kept);
  void show(Drawable& drawable, std::shared_ptr<const DrawnModel> model);
  void unlink(LinkedTexture& texture);
  void unlink(Drawable& drawable);

  Scene& scene_;
  gpu::Device& device_;
  gpu::TextureTable& table_;
  Materials& materials_;
  const BuiltIns& built_ins_;
  DrawList& draws_;
  std::map<DrawableName, Drawable> drawables_;
  std::map<Guid, LinkedTexture> textures_;
  std::vector<DrawableName> left_;  ///< By the user that their holds name.
  std::vector<Guid> arrivals_;
  Retired retired_;
};

}  // namespace helio::detail
