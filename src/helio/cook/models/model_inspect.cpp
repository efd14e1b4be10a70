#include <algorithm>
#include <cmath>

#include "helio/cook/detail/project.hpp"
#include "helio/cook/models/model_textures.hpp"
#include "helio/cook/models/read_model.hpp"

namespace helio::cooking {
namespace {

/// The files around a model that belongs to no project.
class Surroundings {
 public:
  Surroundings(const Path& model, Naming naming) : folder_(model.parent_path()), naming_(naming) {}

  Result<Bytes> read(const std::string& written) {
    const std::optional<Path> found = find(written);
    if (!found) {
      return fail("there is no file \"{}\"", written);
    }
    used.insert(found->string());
    return read_file(folder_ / *found);
  }

  std::set<std::string> used;

 private:
  std::optional<Path> find(std::string written) {
    std::ranges::replace(written, '\\', '/');
    Path path = Path(written).lexically_normal();
    if (path.is_relative() && stamp_of(folder_ / path)) {
      return path;
    }
    if (naming_ == Naming::Relative) {
      return std::nullopt;
    }
    if (!listing_) {
      listing_ = list_files(folder_ / ".").value_or(std::vector<std::string>());
      std::ranges::stable_sort(
          *listing_, {}, [](const std::string& file) { return std::ranges::count(file, '/'); });
    }
    const auto name_of_file = [](const Path& file) { return lower_case(file.filename().string()); };
    const auto namesake = std::ranges::find(*listing_, name_of_file(path), name_of_file);
    return namesake != listing_->end() ? std::optional<Path>(*namesake) : std::nullopt;
  }

  Path folder_;
  Naming naming_;
  std::optional<std::vector<std::string>> listing_;  ///< Nearest first.
};

Status check_images(ModelPlan& plan, Surroundings& files) {
  std::set<std::size_t> checked;
  for (const WantedTexture& wanted : wanted_textures(plan)) {
    if (!checked.insert(wanted.image).second) {
      continue;
    }
    const ModelImage& image = plan.source.images[wanted.image];
    const std::set<std::string> used_before = files.used;
    const auto decoded =
        image.path.empty()
            ? decode_image(image.bytes)
            : files.read(image.path).and_then([](const Bytes& file) { return decode_image(file); });
    if (!decoded) {
      files.used = used_before;
      HELIO_TRY(image_fault(plan.source, wanted.image, decoded.error().message));
    }
  }
  return {};
}

Value list_of(const auto& texts) {
  return Value::Array(texts.begin(), texts.end());
}

Value list_parts(const ModelPlan& plan) {
  std::vector<std::string> parts = {std::string(scene_part)};
  for (const PlannedModel& model : std::span(plan.models).subspan(1)) {
    parts.push_back(model.part);
  }
  if (plan.has_skeleton()) {
    parts.emplace_back(skeleton_part);
  }
  for (const std::string& clip : plan.names.clips) {
    parts.push_back(text("{}{}", animation_part_prefix, clip));
  }
  for (const WantedTexture& texture : wanted_textures(plan)) {
    if (!texture.part.empty()) {
      parts.push_back(texture.part);
    }
  }
  return list_of(parts);
}

Value list_clips(const SourceModel& model) {
  Value::Array clips;
  for (const SourceClip& clip : model.clips) {
    Value& entry = clips.emplace_back();
    entry.set("name", clip.name.empty() ? Value() : Value(clip.name));
    entry.set("duration", std::nearbyint(clip.duration * 1e6) / 1e6);
  }
  return clips;
}

Value describe_bounds(const Box& box) {
  Value bounds;
  for (const auto& [key, corner] : {std::pair("min", box.min), std::pair("max", box.max)}) {
    const Vec4 shown = finite_or_zero(Vec4(corner, 0)) + 0.0F;
    bounds.set(key, Value::Array{shown.x, shown.y, shown.z});
  }
  return bounds;
}

/// What the file holds, before any of it is merged or split.
Value count_contents(const SourceModel& model) {
  std::array<std::size_t, 3> primitives{};
  std::size_t vertices = 0;
  std::size_t targets = 0;
  for (const SourceMesh& mesh : model.meshes) {
    targets += mesh.weights.size();
    for (const auto& [geometry, material] : mesh.primitives) {
      primitives.at(std::to_underlying(geometry.topology)) +=
          geometry.indices.size() / corners_of(geometry.topology);
      vertices += geometry.vertices.size();
    }
  }
  std::size_t joints = 0;
  for (const std::vector<SkinJoint>& skin : model.skins) {
    joints = std::max(joints, skin.size());
  }
  constexpr std::array formats = {"gltf", "fbx", "obj"};
  Value facts;
  facts.set("format", formats.at(std::to_underlying(model.format)));
  facts.set("triangles", primitives[2]);
  facts.set("lines", primitives[1]);
  facts.set("points", primitives[0]);
  facts.set("vertices", vertices);
  facts.set("meshes", model.meshes.size());
  facts.set("materials", model.materials.size());
  facts.set(
      "material_names",
      Value::Array(std::from_range, std::views::transform(model.materials, &SourceMaterial::name)));
  facts.set("images", model.images.size());
  facts.set("nodes", model.shown_nodes);
  facts.set("cameras", std::ranges::count_if(model.shown(), [](const SourceNode& node) {
              return node.camera.has_value();
            }));
  facts.set("lights", std::ranges::count_if(model.shown(), [](const SourceNode& node) {
              return node.light.has_value();
            }));
  facts.set("skins", model.skins.size());
  facts.set("joints", joints);
  facts.set("morph_targets", targets);
  facts.set("animations", list_clips(model));
  facts.set("extensionsRequired", list_of(model.required_extensions));
  return facts;
}

}  // namespace

Result<Value> inspect_model(const Inspection& inspection) {
  Surroundings files(inspection.file, naming_in(format_of(inspection.source)));
  Allowance allowance;
  SourceModel source = HELIO_TRY(read_model(
      inspection.source, [&](const std::string& written) { return files.read(written); },
      allowance));
  Value facts = count_contents(source);
  std::optional<JobPool> own_jobs;
  JobPool& jobs = inspection.jobs != nullptr ? *inspection.jobs : own_jobs.emplace(1);
  ModelPlan plan = HELIO_TRY(
      plan_model(std::move(source), inspection.animation, inspection.time, allowance, jobs));
  HELIO_TRY(check_images(plan, files));
  std::vector<std::string> warnings;
  for (const Error& warning : plan.source.warnings) {
    if (!std::ranges::contains(warnings, warning.message)) {
      warnings.push_back(warning.message);
    }
  }
  facts.set("bounds", describe_bounds(bounds_of(plan, plan.models[0])));
  facts.set("files", list_of(files.used));
  facts.set("parts", list_parts(plan));
  facts.set("uids", list_of(std::span(plan.names.nodes).first(plan.source.shown_nodes)));
  facts.set("warnings", list_of(warnings));
  return facts;
}

}  // namespace helio::cooking
