// Scripts, the input map and the mixer, whose own modules know their formats.
#include "helio/audio/bus_layout.hpp"
#include "helio/cook/importer.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"
#include "helio/input/input_map.hpp"
#include "helio/script/compile.hpp"

namespace helio::cooking {
namespace {

Status import_script(Import& import) {
  std::set<Guid> loaded;
  const auto list_folder = [&](std::string_view folder) -> Result<std::vector<Guid>> {
    std::vector<Guid> assets = HELIO_TRY(import.list_folder(folder));
    loaded.insert_range(assets);
    return assets;
  };
  const CompiledScript script = HELIO_TRY(
      compile_script(as_text(import.source()), import.path_of(import.guid()), list_folder));
  std::set<Guid> dependencies;
  for (const AssetLiteral& literal : script.assets) {
    if (literal.by != NamedBy::Folder) {
      const Target target =
          HELIO_TRY(import.resolve_own({.path = literal.path, .place = literal.place}));
      (literal.by == NamedBy::Lazy ? dependencies : loaded).insert(target.guid);
    }
  }
  std::vector<Need> needs;
  for (const Guid asset : loaded) {
    dependencies.insert(asset);
    needs.push_back({asset});
  }
  return import.emit({}, asset_type::script, script.cooked, dependencies, needs);
}

Status import_input_map(Import& import) {
  Value document = HELIO_TRY(parse_json(as_text(import.source()), {}));
  const Bytes cooked = HELIO_TRY(cook_input_map(std::move(document)));
  return import.emit({}, asset_type::input_map, cooked);
}

Status import_mixer(Import& import) {
  Value document = HELIO_TRY(parse_json(as_text(import.source()), {}));
  const BusLayout layout = HELIO_TRY(read_bus_layout(std::move(document)));
  return import.emit({}, asset_type::mixer, encode_bus_layout(layout));
}

}  // namespace

Importer script_importer() {
  // Even an empty script carries the version of the cooked form.
  return {.type = asset_type::script,
          .matches = {".lua"},
          .version = text("2 {}", hash_bytes(compile_script("", {}).value().cooked)),
          .run = import_script};
}

Importer input_importer() {
  return {.type = asset_type::input_map,
          .matches = {input_map_path},
          .version = text("2 {}", fingerprint(type_of<InputMap>())),
          .run = import_input_map};
}

Importer mixer_importer() {
  return {.type = asset_type::mixer,
          .matches = {mixer_path},
          .version = text("1 {}", fingerprint(type_of<BusLayout>())),
          .run = import_mixer};
}

}  // namespace helio::cooking
