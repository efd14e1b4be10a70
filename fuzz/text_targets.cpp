#include "fuzz/targets.hpp"
#include "helio/audio/bus_graph.hpp"
#include "helio/cook/database/rename_references.hpp"
#include "helio/cook/detail/sidecar.hpp"
#include "helio/cook/shading/user_glsl.hpp"
#include "helio/cook/tables/csv.hpp"
#include "helio/core/json.hpp"
#include "helio/input/action_mapper.hpp"
#include "helio/input/timed_events.hpp"
#include "helio/script/compile.hpp"
#include "helio/ui/theme.hpp"

namespace helio::fuzz {
namespace {

constexpr std::string_view awkward_path = "assets/\"é'\n\\.lua";

std::optional<std::string> to_awkward_path(Guid /*guid*/, std::string_view /*path*/) {
  return std::string(awkward_path);
}

}  // namespace

void json(ByteSpan input) {
  const std::string_view source = as_text(input);
  const Result<Value> value = parse_json(source, {});
  if (!value) {
    return;
  }
  HELIO_ASSERT(parse_json(write_json(*value), {}).value() == *value,
               "JSON changed in a round trip");
  HELIO_ASSERT(parse_json(cooking::rename_in_json(source, to_awkward_path, "kept").value(), {}),
               "a move would break this file");
  std::ignore = cooking::parse_sidecar(source, {});
  if (const Result<Bytes> map = cook_input_map(*value)) {
    ActionMapper(decode_input_map(*map).value()).handle(0, 0, {1, 0});
  }
  const auto any_asset = [](Guid, std::string_view, std::string_view) -> Result<Guid> {
    return Guid{1};
  };
  if (const Result<Bytes> theme = ui::cook_theme(*value, {.asset = any_asset})) {
    ui::Theme::decode(*theme).value().resolve(nullptr, "button", "main", {.focus = true});
  }
  if (const Result<BusLayout> layout = read_bus_layout(*value)) {
    HELIO_ASSERT(decode_bus_layout(encode_bus_layout(*layout)), "a cooked mixer is refused");
    BusGraph(*layout).mix();
  }
  std::ignore = parse_timed_events(source, {});
}

void scene(ByteSpan input) {
  import_as(".scene", input);
}

void material(ByteSpan input) {
  import_as(".material", input);
}

void clip(ByteSpan input) {
  import_as(".clip", input);
}

void animator(ByteSpan input) {
  import_as(".animator", input);
}

/// Only what helio itself does with the text, which is all that is instrumented.
void shader(ByteSpan input) {
  std::ignore = cooking::adapt_glsl({std::string(as_text(input)), {"input"}});
}

void lua(ByteSpan input) {
  const Result<std::string> renamed =
      cooking::rename_in_lua(as_text(input), to_awkward_path, to_awkward_path);
  if (!renamed) {
    return;
  }
  const CompiledScript script = compile_script(*renamed, {}).value();
  for (const AssetLiteral& literal : script.assets) {
    HELIO_ASSERT(literal.path == awkward_path, "a move would miss a literal");
  }
}

void csv(ByteSpan input) {
  for (const bool header : {true, false}) {
    if (const auto table = cooking::parse_csv(as_text(input), {.header = header})) {
      HELIO_ASSERT(parse_json(write_json(table->rows), {}).value() == Value(table->rows),
                   "a table holds what is not UTF-8 or not finite");
    }
  }
}

}  // namespace helio::fuzz
