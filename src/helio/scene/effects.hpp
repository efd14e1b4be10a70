// The components that bring materials, post-processing, particles and sprites to a node, or bring
// it to the front. Like those of visuals.hpp, they are simulation state that only the renderer acts
// on.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

struct MaterialUse {
  Guid asset;
  std::string replaces;  ///< Empty for all.
  Value params;          ///< An object, or null.
};

struct Materials {
  std::vector<MaterialUse> list;
};

struct PostEffect {
  Guid asset;
  Value params;  ///< An object, or null.
};

struct PostProcess {
  std::vector<PostEffect> list;
};

/// The most that one emitter has at once.
inline constexpr std::int32_t max_particles = 1 << 20;

enum class FrameChoice : std::uint8_t { OverLife, Random };

struct Particles {
  float rate = 20;
  std::int32_t burst = 0;
  float lifetime = 1.5F;
  Vec3 volume{0};
  float speed = 1;
  float spread = 0.5F;
  float variation = 0.3F;
  Vec3 acceleration{0};
  float drag = 0;
  float size = 0.1F;
  float end_size = 0.1F;
  float stretch = 0;
  Color color;
  Color end_color{1, 1, 1, 0};
  bool additive = true;
  Guid texture;
  Vec2 grid{1};
  FrameChoice frames = FrameChoice::OverLife;
};

struct Sprite {
  Guid texture;
  Vec2 size{1};
  Color color;
  float angle = 0;
  bool additive = false;
  Vec2 grid{1};
  std::int32_t frame = 0;
  float fps = 0;
};

struct Foreground {
  float fov = 0;
};

void describe(Description<MaterialUse>& type);
void describe(Description<Materials>& type);
void describe(Description<PostEffect>& type);
void describe(Description<PostProcess>& type);
void describe(Description<FrameChoice>& type);
void describe(Description<Particles>& type);
void describe(Description<Sprite>& type);
void describe(Description<Foreground>& type);

}  // namespace helio
