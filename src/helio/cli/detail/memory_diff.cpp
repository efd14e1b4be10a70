// `assets diff`.
#include "helio/cli/detail/commands.hpp"
#include "helio/command/options.hpp"
#include "helio/core/convert.hpp"
#include "helio/player/memory_file.hpp"

namespace helio::detail {
namespace {

std::string joined(const std::vector<std::string>& names, std::string_view separator) {
  return printable(join(std::vector<std::string_view>(names.begin(), names.end()), separator));
}

std::string sizes_of(const ListedAsset& asset) {
  return text("{} CPU, {} GPU{}", describe_size(asset.cpu_bytes), describe_size(asset.gpu_bytes),
              asset.level != 0 ? text(", level {}", asset.level) : "");
}

std::string paragraph(char sign, const ListedAsset& asset, std::string_view sizes) {
  return text("{} {}: {}\n    held by {}\n{}", sign, printable(asset.path), sizes,
              joined(asset.holders, "; "),
              asset.chain.size() > 1 ? text("    through {}\n", joined(asset.chain, " -> ")) : "");
}

std::string signed_size(std::int64_t bytes) {
  return (bytes < 0 ? "-" : "+") + describe_size(std::abs(bytes));
}

Outcome describe_diff(const MemoryDiff& diff) {
  std::string lines;
  const auto list = [&](char sign, const std::vector<ListedAsset>& assets) {
    Value::Array values;
    for (const ListedAsset& asset : assets) {
      values.push_back(to_value(asset));
      lines += paragraph(sign, asset, sizes_of(asset));
    }
    return values;
  };
  Value::Array added = list('+', diff.added);
  Value::Array removed = list('-', diff.removed);
  Value::Array changed;
  for (const auto& [before, after] : diff.changed) {
    changed.emplace_back(to_value(after)).set("before", to_value(before));
    lines += paragraph('~', after, text("{} (was {})", sizes_of(after), sizes_of(before)));
  }
  lines += lines.empty() ? "the same assets are held in both\n"
                         : text("{} added, {} removed, {} changed: {} CPU, {} GPU\n", added.size(),
                                removed.size(), changed.size(), signed_size(diff.growth.cpu),
                                signed_size(diff.growth.gpu));
  return {Value::Object{{"added", std::move(added)},
                        {"removed", std::move(removed)},
                        {"changed", std::move(changed)},
                        {"cpu_bytes", diff.growth.cpu},
                        {"gpu_bytes", diff.growth.gpu}},
          lines};
}

}  // namespace

Command memory_diff_command() {
  const auto files = std::make_shared<std::pair<Path, Path>>();
  return {"assets diff",
          "Compare two files of `run --memory`, to find a leak",
          {path_option("A", "FILE", "The earlier one", files->first),
           path_option("B", "FILE", "The later one", files->second)},
          [files](const Context& /*context*/) -> Result<Outcome> {
            const std::vector<ListedAsset> before = HELIO_TRY(read_memory_file(files->first));
            return describe_diff(diff_memory(before, HELIO_TRY(read_memory_file(files->second))));
          }};
}

}  // namespace helio::detail
