#include "helio/physics/layers.hpp"

#include <algorithm>
#include <limits>

#include "helio/core/text.hpp"

namespace helio {
namespace {

constexpr std::string_view default_layer_name = "default";

Result<std::vector<std::string>> read_layer_names(const Value& list) {
  if (!list.is_null() && list.as<Value::Array>() == nullptr) {
    return fail(R"(expected a list of names such as ["ground", "hero"], not {})", list.describe());
  }
  std::vector<std::string> names = {std::string(default_layer_name)};
  for (const Value& element : list.elements()) {
    const auto* const name = element.as<std::string>();
    if (name == nullptr || name->empty() || name->starts_with('!')) {
      return fail("a layer's name is a string that does not start with \"!\", not {}",
                  element.describe());
    }
    if (!std::ranges::contains(names, *name)) {
      names.push_back(*name);
    } else if (*name != default_layer_name) {
      return fail("the layer \"{}\" is listed twice", *name);
    }
  }
  if (constexpr std::size_t most = std::numeric_limits<LayerMask>::digits; names.size() > most) {
    return fail("with \"default\" there are {} layers, and the limit is {}", names.size(), most);
  }
  return names;
}

}  // namespace

Result<LayerMask> CollisionLayers::layer(std::string_view name) {
  if (name == default_layer_name) {
    return default_layer;
  }
  if (!names_) {
    auto read = source_().and_then(read_layer_names);
    if (!read) {
      return fail("{}: {}", collision_layers_path, read.error().message);
    }
    names_ = *std::move(read);
  }
  if (const auto found = std::ranges::find(*names_, name); found != names_->end()) {
    return LayerMask{1} << (found - names_->begin());
  }
  if (names_->size() == 1) {
    return fail(R"(there is no layer "{0}"; list it in {1}, as ["{0}"])", name,
                collision_layers_path);
  }
  const std::vector<std::string_view> known(names_->begin(), names_->end());
  return fail("there is no layer \"{}\" in {}{}", name, collision_layers_path,
              suggest(name, known));
}

Result<LayerMask> CollisionLayers::mask(std::span<const std::string> names) {
  LayerMask named = 0;
  LayerMask left_out = 0;
  for (const std::string_view name : names) {
    const bool leaves_out = name.starts_with('!');
    const LayerMask bit = HELIO_TRY(layer(name.substr(leaves_out ? 1 : 0)));
    (leaves_out ? left_out : named) |= bit;
  }
  return (named != 0 ? named : all_layers) & ~left_out;
}

Result<Layering> CollisionLayers::layering(std::string_view layer_name,
                                           std::span<const std::string> mask_names) {
  const Result<LayerMask> own = layer(layer_name);
  if (!own) {
    return Failure(own.error().within("layer"));
  }
  const Result<LayerMask> met = mask(mask_names);
  if (!met) {
    return Failure(met.error().within("mask"));
  }
  return Layering{*own, *met};
}

}  // namespace helio
