#include "helio/cook/database/database.hpp"
#include "helio/cook/database/graph_page.hpp"
#include "helio/core/dot.hpp"
#include "helio/core/json.hpp"

namespace helio {
namespace {

/// A pale colour for each type, as Graphviz's hue, saturation and value.
std::string color_of_type(std::string_view type) {
  return text("{:.3f} 0.18 0.98", static_cast<double>(hash_name(type) % 360) / 360);
}

Value page_data(const AssetDatabase& database) {
  const auto array = [](const auto& items) { return Value::Array(items.begin(), items.end()); };
  Value::Array assets;
  for (const AssetEntry& asset : database.assets) {
    assets.emplace_back(Value::Object{{"guid", to_hex(asset.guid.value)},
                                      {"path", asset.path},
                                      {"type", asset.type},
                                      {"failed", asset.failed},
                                      {"source", asset.source_bytes},
                                      {"cooked", asset.cooked_bytes},
                                      {"parts", array(asset.parts)},
                                      {"reads", array(asset.reads)},
                                      {"needs", array(database.graph.needs(assets.size()))}});
  }
  return Value::Object{{"name", database.project_name},
                       {"roots", array(database.roots)},
                       {"assets", std::move(assets)}};
}

}  // namespace

std::string graph_as_dot(const AssetDatabase& database) {
  std::string dot =
      "digraph assets {\n  rankdir=LR;\n"
      "  node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\", fontsize=10];\n";
  for (std::size_t node = 0; node < database.assets.size(); ++node) {
    const AssetEntry& asset = database.assets[node];
    const std::string name = to_hex(asset.guid.value);
    dot += text("  \"{}\" [label=<{}<br/><i>{}, {}</i>>, fillcolor=\"{}\"{}];\n", name,
                dot_escaped(asset.path), dot_escaped(asset.type),
                asset.failed ? "failed" : describe_size(asset.cooked_bytes),
                color_of_type(asset.type), asset.failed ? ", color=red, penwidth=2" : "");
    for (const std::size_t need : database.graph.needs(node)) {
      dot += text("  \"{}\" -> \"{}\";\n", name, to_hex(database.assets[need].guid.value));
    }
  }
  return dot + "}\n";
}

std::string graph_as_html(const AssetDatabase& database) {
  // In JSON a `<` is always inside a string, and without one nothing can end the script element.
  std::string data;
  for (const char letter : write_json(page_data(database), JsonLayout::Compact)) {
    data += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  constexpr std::string_view slot = "{}</script>";
  std::string page(graph_page());
  return page.replace(page.find(slot), 2, data);
}

}  // namespace helio
