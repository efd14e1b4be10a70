#include "helio/cli/detail/export_report.hpp"

#include "helio/asset/pack.hpp"
#include "helio/command/options.hpp"
#include "helio/core/hash.hpp"

namespace helio::detail {
namespace {

using Sizes = std::map<std::string, std::uint64_t>;

/// Largest first. The text has only the first few.
void add_sizes(Outcome& outcome, std::string_view key, std::string_view title, const Sizes& sizes) {
  constexpr std::size_t most_printed = 8;
  std::vector<std::pair<std::string, std::uint64_t>> sorted(std::from_range, sizes);
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& each) { return each.second; });
  Value::Array listed;
  outcome.text += sorted.empty() ? "" : text("{}:\n", title);
  for (const auto& [name, bytes] : sorted) {
    if (listed.size() < most_printed) {
      outcome.text += text("{:>12}  {}\n", describe_size(bytes), printable(name));
    }
    listed.emplace_back(Value::Object{{"name", name}, {"bytes", bytes}});
  }
  outcome.json.set(key, std::move(listed));
}

Result<Sizes> sizes_of_files(const Path& pack, const Path& executable) {
  const auto size_of = [](const Path& file) { return stamp_of(file).value_or({}).size; };
  Sizes sizes = {{pack.filename().string(), size_of(pack)}};
  if (!executable.empty()) {
    sizes[executable.filename().string()] = size_of(executable);
    for (const std::string folder : {"lib/", "licenses/"}) {
      for (const std::string& name : HELIO_TRY(list_files(pack.parent_path() / folder))) {
        sizes[folder] += size_of(pack.parent_path() / folder / name);
      }
    }
  }
  return sizes;
}

}  // namespace

Result<Outcome> describe_export(const AssetDatabase& database, const Catalog& shipped,
                                const Path& pack, const Path& executable) {
  const Pack written = HELIO_TRY(Pack::open(pack));
  Sizes assets;
  Sizes types;
  std::set<const PackEntry*> counted;  // Two assets may have one content.
  for (const AssetRecord* const asset : shipped.all()) {
    if (const PackEntry* const entry = written.find(to_hex(asset->content));
        entry != nullptr && counted.insert(entry).second) {
      assets[asset->path] = entry->stored_size;
      types[asset->type] += entry->stored_size;
    }
  }
  const Sizes files = HELIO_TRY(sizes_of_files(pack, executable));
  const std::uint64_t total = std::ranges::fold_left(std::views::values(files), 0ULL, std::plus());
  Outcome outcome{
      Value::Object{{"executable", executable.empty() ? Value() : Value(executable.string())},
                    {"pack", pack.string()},
                    {"version", to_hex(written.version())},
                    {"bytes", total}},
      text("wrote {}, version {}, {}\n", (executable.empty() ? pack : executable).string(),
           to_hex(written.version()), describe_size(total))};
  add_sizes(outcome, "files", "files", files);
  add_sizes(outcome, "types", "in the pack, by type", types);
  add_sizes(outcome, "assets", "the largest assets", assets);
  Value::Array left_out;
  for (const std::size_t node : database.unused()) {
    left_out.emplace_back(database.assets[node].path);
  }
  if (!left_out.empty()) {
    outcome.text += text(
        "files that the game cannot reach are left out: {}, which `helio assets check` lists\n",
        left_out.size());
  }
  outcome.json.set("left_out", std::move(left_out));
  return outcome;
}

}  // namespace helio::detail
