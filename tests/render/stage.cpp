#include "tests/render/stage.hpp"

#include "helio/asset/catalog.hpp"
#include "helio/sim/loop.hpp"

namespace helio::testing {

Stage::Stage(RenderOptions options, LoaderOptions loading) : TestWorld(1, 0, std::move(loading)) {
  prepare_vulkan();
  options.validate = true;
  if (options.quality == RenderQuality::ByDevice) {
    options.quality = RenderQuality::Low;
  }
  renderer = &add_module<Renderer>(options);
  start();
  camera = add_node("camera", {0, 0, 4}, Camera{.bloom = 0, .ambient_occlusion = 0});
  sky = add_node("sky", {}, Sky{black, black, black});
}

Stage::~Stage() {
  renderer->stop();  // Leaks are reported as the device closes.
  EXPECT_EQ(log.faults(), expected_faults) << lines;
}

void Stage::look(Vec3 from, Vec3 at) {
  *world().edit<Transform>(camera) = {{from, look_rotation(at - from)}};
}

void Stage::set_sky(Color everywhere) {
  *world().edit<Sky>(sky) = {everywhere, everywhere, everywhere, 1};
}

Entity Stage::add_sun(Vec3 towards, float intensity) {
  const Entity sun = add_node("sun", {}, Light{LightKind::Directional, {}, intensity});
  world().edit<Transform>(sun)->rotation = look_rotation(-towards);
  return sun;
}

Guid Stage::add_square(const Material& material, Vec4 vertex_color) {
  std::vector<Vertex> vertices;
  for (const Vec2 uv : {Vec2(0, 1), Vec2(1, 1), Vec2(1, 0), Vec2(0, 0)}) {
    vertices.push_back({.position = {2 * uv.x - 1, 1 - 2 * uv.y, 0},
                        .normal = {0, 0, 1},
                        .uv = uv,
                        .color = vertex_color});
  }
  const std::array<std::uint32_t, 6> indices = {0, 1, 2, 0, 2, 3};
  return add_asset(text("square{}.glb", ++assets_made), asset_type::model,
                   encode_model(vertices, indices, material));
}

Guid Stage::add_texture(const std::vector<glm::u8vec4>& texels, TextureFormat format) {
  const Extent size{static_cast<std::uint32_t>(texels.size()), 1};
  std::vector<glm::u8vec4> mips = texels;
  mips.resize(mip_offset(size, mip_count(size)) / 4);
  return add_asset(text("texture{}.png", ++assets_made), asset_type::texture,
                   encode_texture({size, format, std::as_bytes(std::span(mips))}));
}

void Stage::frame(double ticks) {
  Loop(simulation).frame(virtual_frame_length(0, ticks_per_second / ticks));
}

void Stage::exact_frame(int ticks) {
  Loop loop(simulation);
  loop.stop_at(simulation.tick() + ticks);
  loop.frame(std::chrono::seconds(1));
}

Image Stage::picture() {
  exact_frame(1);
  return must(renderer->capture());
}

Vec3 Stage::pixel_at(const Image& image, Vec3 point) {
  const View& view = scene.view();
  const Vec3 seen = glm::conjugate(view.rotation) * (point - view.position);
  const Vec2 size(image.size.width, image.size.height);
  const float half_height = view.camera.projection == Projection::Orthographic
                                ? view.camera.height / 2
                                : -seen.z * std::tan(view.camera.fov / 2);
  const glm::ivec2 at(glm::floor((size + Vec2(seen.x, -seen.y) / half_height * size.y) / 2.0F));
  if (seen.z >= 0 || at != glm::clamp(at, {0, 0}, glm::ivec2(size) - 1)) {
    throw std::runtime_error("the point is out of the picture");
  }
  return pixel(image, at.x, at.y);
}

Vec3 pixel(const Image& image, int x, int y) {
  const std::uint8_t* const first = &image.pixels.at(std::size_t{4} * (y * image.size.width + x));
  return {first[0], first[1], first[2]};
}

Vec3 within(Random& random, float low, float high) {
  return {random.between(low, high), random.between(low, high), random.between(low, high)};
}

Entity Stage::add_floor(Color color) {
  return add_node(
      "floor", {},
      Shape{.kind = ShapeKind::Plane, .size = {400, 0, 400}, .color = color, .roughness = 1});
}

Vec3 displayed(Vec3 light) {
  constexpr float f90 = 0.04F;
  constexpr float ks = 0.8F - f90;
  constexpr float kd = 0.15F;
  const float x = std::min({light.r, light.g, light.b});
  Vec3 out = light - (x <= 2 * f90 ? x - x * x / (4 * f90) : f90);
  const float peak = std::max({out.r, out.g, out.b});
  if (peak > ks) {
    const float new_peak = 1 - (1 - ks) * (1 - ks) / (peak + 1 - 2 * ks);
    const float g = 1 / (kd * (peak - new_peak) + 1);
    out = out * (new_peak / peak) * g + new_peak * (1 - g);
  }
  for (int channel = 0; channel < 3; ++channel) {
    const float linear = out[channel];
    out[channel] =
        linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
  }
  return out * 255.0F;
}

Vec3 reflected(Vec3 base, float metallic, float roughness, Vec3 normal, Vec3 to_light,
               Vec3 to_eye) {
  const Vec3 l = glm::normalize(to_light);
  const Vec3 v = glm::normalize(to_eye);
  const Vec3 h = glm::normalize(l + v);
  const Vec3 n = glm::normalize(normal);
  const float a2 = std::pow(roughness, 4.0F);
  const float nl = glm::dot(n, l);
  const float nv = glm::dot(n, v);
  const float nh = glm::dot(n, h);
  const float d = a2 / (pi * std::pow(nh * nh * (a2 - 1) + 1, 2.0F));
  const float visibility =
      0.5F / (nv * std::sqrt(a2 + (1 - a2) * nl * nl) + nl * std::sqrt(a2 + (1 - a2) * nv * nv));
  const float schlick = std::pow(1 - glm::dot(v, h), 5.0F);
  const Vec3 specular(d * visibility);
  const Vec3 metal = specular * (base + (1.0F - base) * schlick);
  const Vec3 dielectric = glm::mix(base / pi, specular, 0.04F + 0.96F * schlick);
  return glm::mix(dielectric, metal, metallic) * nl;
}

int difference(const Image& one, const Image& other) {
  EXPECT_EQ(one.size, other.size);
  int largest = 0;
  for (std::size_t at = 0; at < std::min(one.pixels.size(), other.pixels.size()); ++at) {
    largest = std::max(largest, std::abs(one.pixels[at] - other.pixels[at]));
  }
  return largest;
}

}  // namespace helio::testing
