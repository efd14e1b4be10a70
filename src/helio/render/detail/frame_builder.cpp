#include "helio/render/detail/frame_builder.hpp"

#include <bit>

#include "helio/render/detail/outline_pass.hpp"
#include "helio/render/detail/post_passes.hpp"
#include "helio/render/detail/views.hpp"

namespace helio::detail {
namespace {

Camera with_switches(Camera camera, const RenderSwitches& switches) {
  camera.frustum_culling &= switches.frustum_culling;
  camera.occlusion_culling &= switches.occlusion_culling;
  camera.lod_error = switches.lod ? camera.lod_error : 0;
  camera.show =
      camera.output == CameraOutput::Main ? switches.show.value_or(camera.show) : camera.show;
  return camera;
}

/// `size`, of a picture that may have only so many pixels.
Extent within_pixels(Extent size, Extent picture, float pixels) {
  const float share =
      pixels / static_cast<float>(picture.width) / static_cast<float>(picture.height);
  const glm::uvec2 drawn(
      glm::ceil(Vec2(size.width, size.height) * std::min(std::sqrt(share), 1.0F)));
  return {drawn.x, drawn.y};
}

/// A uniform buffer is bound whole, however much of it is in use.
template <class T>
Result<gpu::Slice> stage_padded(gpu::FrameRing& frame, std::vector<T> items, std::size_t count) {
  items.resize(count);
  return frame.stage_all(items);
}

Entity key_of(const View& view) {
  return view.camera.output == CameraOutput::Main ? Entity() : view.node;
}

}  // namespace

Result<BuiltFrame> FrameBuilder::add_frame(gpu::FrameGraph& graph, GpuScene& resident,
                                           gpu::Resource picture, DrawOrder order,
                                           std::span<const Entity> outlined) {
  views_.clear();
  shared_ = {&resident.library().programs()};
  HELIO_TRY(resident.upload(graph, frame_, order, shared_));
  uploaded_bytes_ = frame_.staged_bytes();
  shared_.deformed = HELIO_TRY(resident.deformer().add_to(graph, frame_, kit_));
  HELIO_TRY(particles_.add_to(graph, frame_, kit_, emitters_, resident.library(), shared_));
  shared_.line_count = gpu::count_of(scene_.debug_lines().all());
  shared_.lines = HELIO_TRY(frame_.stage(std::as_bytes(scene_.debug_lines().all())));
  std::erase_if(seen_, [&](const auto& seen) {
    return !std::ranges::contains(resident.views(), seen.first, key_of);
  });

  const Extent whole = graph.shape_of(picture).size;
  bool has_picture = viewport_of(scene_.view().camera, whole).size != whole;
  if (has_picture) {
    add_clear(graph, picture);
  }
  BuiltFrame built{picture};
  for (const View& view : resident.views()) {
    const bool displayed = view.camera.output != CameraOutput::Texture;
    if (!displayed && !shared_.screens.contains(view.camera.texture)) {
      continue;
    }
    gpu::Resource& target = displayed ? built.picture : shared_.screens.at(view.camera.texture);
    const gpu::Region region = viewport_of(view.camera, graph.shape_of(target).size);
    if (region.size.empty()) {
      continue;
    }
    const bool limited = displayed && (options_.window != nullptr || options_.picture != nullptr);
    const ViewInputs& inputs = *HELIO_TRY(prepare_view(
        resident, view,
        limited ? within_pixels(region.size, whole, kit_.quality.window_pixels) : region.size));
    if (views_.size() == 1) {
      const AssetRecord* const sky = scene_.assets().catalog().find(sky_of(scene_).texture);
      shared_.environment = environment_.add_to(graph, inputs, sky != nullptr ? sky->content : 0);
    }
    std::optional<gpu::Resource> seen;
    if (inputs.camera.occlusion_culling) {
      seen = HELIO_TRY(import_seen(graph, view));
    }
    const ViewDepth depth = add_depth(graph, inputs, seen);
    const gpu::Resource light =
        HELIO_TRY(game_passes_.add_light(graph, frame_, view.node, inputs, depth));
    const gpu::Resource next =
        displayed && !std::exchange(has_picture, true) ? target : target.next();
    add_post_passes(graph, inputs, light, depth.in_metres,
                    options_.antialias && kit_.quality.samples == VK_SAMPLE_COUNT_1_BIT,
                    {next, region});
    target = next;
    if (view.camera.output == CameraOutput::Main) {
      built.main_view = &inputs;
      built.depth = depth;
      if (const Instances instances = resident.instances_of(outlined); !instances.empty()) {
        target = HELIO_TRY(
            add_outline(graph, frame_, inputs, resident.draws(), instances, target, region));
      }
    }
  }
  if (const Overlay* const overlay = resident.overlay()) {
    built.picture = HELIO_TRY(
        overlay_.add_to(graph, frame_, kit_, resident.library(), *overlay, built.picture));
  }
  return built;
}

Result<const ViewInputs*> FrameBuilder::prepare_view(GpuScene& resident, View view, Extent size) {
  const Library& library = resident.library();
  view.camera = with_switches(view.camera, options_.switches);
  std::optional<TableTexture> sky;
  if (const std::optional<std::uint32_t> image = library.slot_of(sky_of(scene_).texture)) {
    sky = {*image, HELIO_TRY(library.materials().sampler_for({.wrap_v = Wrap::Clamp}))};
  }
  ViewInputs& inputs =
      views_.emplace_back(kit_, shared_, view.camera, size,
                          set_up_view(scene_, view, size, kit_.quality,
                                      most_vantages(kit_.device, shared_.draws), sky));
  resident.foregrounds().set_up(inputs.setup.data, view);
  const FrameData& data = inputs.setup.data;
  inputs.order = resident.draws().order_for([&](Vec3 point) {
    return data.orthographic != 0 ? glm::dot(point - data.eye, data.forward)
                                  : glm::distance(point, data.eye);
  });
  std::vector<glm::uvec4> runs;
  runs.reserve(inputs.order.runs.size());
  for (const Run& run : inputs.order.runs) {
    runs.emplace_back(run.first, run.count, run.first_slot, 0);
  }
  inputs.post_passes = HELIO_TRY(prepare_post_passes(library, view));
  inputs.frame = HELIO_TRY(frame_.stage_one(data));
  inputs.vantages = HELIO_TRY(stage_padded(frame_, inputs.setup.vantages, max_vantages));
  inputs.lights = HELIO_TRY(stage_padded(frame_, inputs.setup.lights, max_lights));
  inputs.runs = HELIO_TRY(frame_.stage_all(runs));
  inputs.blended_order = HELIO_TRY(frame_.stage_all(inputs.order.blended));
  return &inputs;
}

Result<std::vector<PostPass>> FrameBuilder::prepare_post_passes(const Library& library,
                                                                const View& view) {
  const auto report = [&](std::string_view message) {
    scene_.assets().report_once(scene_.fault_in(view.node, text("PostProcess: {}", message)));
  };
  std::vector<PostPass> passes;
  for (const auto& [asset, params] : post_effects_of(scene_, view)) {
    const auto found = library.drawables().find({asset, DrawableKind::Material});
    if (found == library.drawables().end() || found->second.parts.empty()) {
      continue;
    }
    const Finish& finish = found->second.parts.front().finish;
    const Program& program = library.programs()[finish.program];
    if (program.interface.post) {
      ParameterValues values = library.materials().parameters[finish.instance.parameters];
      if (const Status set = program.interface.set(params, values); !set) {
        report(set.error().message);
      }
      passes.emplace_back(&program, HELIO_TRY(frame_.stage_one(values)));
    } else if (!finish.placeholder) {
      report(text("{} has no shader with `post`", scene_.assets().path_of(asset)));
    }
  }
  return passes;
}

Result<gpu::Resource> FrameBuilder::import_seen(gpu::FrameGraph& graph, const View& view) {
  gpu::Buffer& seen = seen_[key_of(view)];
  const VkDeviceSize size =
      VkDeviceSize{std::bit_ceil(shared_.draws.all.chunks | 1023)} * chunk_size / 8;
  const bool fresh = seen.size < size;
  if (fresh) {
    seen = HELIO_TRY(make_buffer(
        kit_.device, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT));
  }
  const gpu::Resource resource = graph.import_buffer("seen", seen.handle.get());
  if (fresh) {
    add_clear(graph, resource);
  }
  return resource;
}

}  // namespace helio::detail
