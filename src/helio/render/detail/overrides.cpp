#include "helio/render/detail/overrides.hpp"

namespace helio::detail {

std::optional<std::span<const Replacement>> Overrides::update(std::vector<HeldMaterial>& held,
                                                              std::span<const MaterialUse> wanted,
                                                              Entity node) {
  for (; held.size() > wanted.size(); held.pop_back()) {
    library_.use(held.back().material, {}, node);
    drop_parameters(held.back());
  }
  held.resize(wanted.size());
  replacements_.clear();
  bool arrived = true;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    library_.use(held[index].material, {wanted[index].asset, DrawableKind::Material}, node);
    if (held[index].material == nullptr) {
      continue;
    }
    if (held[index].material->parts.empty()) {
      arrived = false;
    } else {
      replacements_.emplace_back(material_name(wanted[index].replaces),
                                 finish_of(held[index], wanted[index], node));
    }
  }
  return arrived ? std::optional(std::span<const Replacement>(replacements_)) : std::nullopt;
}

Finish Overrides::finish_of(HeldMaterial& held, const MaterialUse& use, Entity node) {
  Finish finish = held.material->parts.front().finish;
  const ShaderInterface& shader = library_.programs()[finish.program].interface;
  if (shader.post) {
    report(node, text("{} is for a PostProcess, since its shader has `post`",
                      scene_.assets().path_of(use.asset)));
    return library_.built_ins().checked();
  }
  if (use.params.is_null() || finish.placeholder) {
    drop_parameters(held);
    return finish;
  }
  gpu::Table<ParameterValues>& table = library_.materials().parameters;
  ParameterValues values =
      finish.program != 0 ? table[finish.instance.parameters] : ParameterValues();
  if (finish.program == 0 && !use.params.members().empty()) {
    report(node,
           text("`params` are for a shader, and {} has none", scene_.assets().path_of(use.asset)));
  } else if (const Status set = shader.set(use.params, values); !set) {
    report(node, set.error().message);
  }
  if (!held.own_parameters) {
    held.own_parameters = table.add();
  }
  if (table[*held.own_parameters] != values) {
    table.edit(*held.own_parameters) = values;
  }
  finish.instance.parameters = *held.own_parameters;
  return finish;
}

void Overrides::drop_parameters(HeldMaterial& held) {
  if (const std::optional<std::uint32_t> row = std::exchange(held.own_parameters, {})) {
    library_.materials().parameters.remove(*row);
  }
}

void Overrides::check_names(std::span<const MaterialUse> wanted, std::span<const Part> parts,
                            Entity node) {
  for (const MaterialUse& use : wanted) {
    const auto fits = [name = material_name(use.replaces)](const Part& part) {
      return name == 0 || part.form.material_name == name || part.finish.placeholder;
    };
    if (!parts.empty() && std::ranges::none_of(parts, fits)) {
      report(node, text("it has no material named \"{}\"; `helio inspect` lists a model's",
                        use.replaces));
    }
  }
}

void Overrides::report(Entity node, std::string_view message) {
  scene_.assets().report_once(scene_.fault_in(node, text("Materials: {}", message)));
}

}  // namespace helio::detail
