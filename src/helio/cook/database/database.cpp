#include "helio/cook/database/database.hpp"

#include <algorithm>
#include <ranges>

#include "helio/asset/asset_store.hpp"
#include "helio/audio/bus_layout.hpp"
#include "helio/cook/detail/cook_run.hpp"
#include "helio/cook/detail/neighbours.hpp"
#include "helio/input/input_map.hpp"
#include "helio/physics/layers.hpp"

namespace helio {
namespace cooking {
namespace {

std::uint64_t size_on_disk(const Path& file) {
  return stamp_of(file).value_or(FileStamp()).size;
}

AssetEntry describe_source(const Project& project, const AssetRecord& source, const Work& work) {
  AssetEntry entry{source.guid, source.path, source.type, work.outputs.empty(),
                   size_on_disk(project.root / source.path)};
  std::set<std::uint64_t> contents;
  for (const Output& output : work.outputs) {
    if (contents.insert(output.content).second) {
      entry.cooked_bytes += size_on_disk(content_file(cooked_folder(project.root), output.content));
    }
    if (!output.part.empty()) {
      entry.parts.push_back(output.part);
    }
  }
  for (const auto& [question, answer] : work.answers) {
    const std::string path = question.about == Question::About::FileBeside
                                 ? find_neighbour(project, question).path
                                 : question.path;
    const bool of_file =
        question.about == Question::About::FileBeside || question.about == Question::About::File;
    if (of_file && project.has_file(path) && !std::ranges::contains(entry.reads, path)) {
      entry.reads.push_back(path);
    }
  }
  return entry;
}

AssetDatabase gather(const Project& project, const Catalog& catalog) {
  const Work none;
  AssetDatabase database{catalog.project_name};
  std::vector<const Work*> works;
  std::map<Guid, std::size_t> owners;
  for (const AssetRecord* const source : project.known.all()) {
    if (source->content == 0) {
      const auto trace = project.cache.history.traces.find(source->guid);
      const Work& work = trace != project.cache.history.traces.end() ? trace->second.work : none;
      owners[source->guid] = works.size();
      for (const Output& output : work.outputs) {
        owners[part_guid(source->guid, output.part)] = works.size();
      }
      if (source->guid == catalog.start_scene || source->path == input_map_path ||
          source->path == collision_layers_path || source->path == mixer_path) {
        database.roots.push_back(works.size());
      }
      database.assets.push_back(describe_source(project, *source, work));
      works.push_back(&work);
    }
  }
  std::vector<DependencyGraph::Nodes> needs(works.size());
  for (std::size_t user = 0; user < works.size(); ++user) {
    // A part that was asked of a file which failed has no owner, but the request names the file.
    std::set<Guid> wanted(std::from_range,
                          works[user]->requests | std::views::transform(&PartRequest::source));
    for (const Output& output : works[user]->outputs) {
      wanted.insert_range(output.dependencies);
    }
    for (const Guid guid : wanted) {
      if (const auto owner = owners.find(guid); owner != owners.end()) {
        needs[user].push_back(owner->second);
      }
    }
  }
  database.graph = DependencyGraph(std::move(needs));
  return database;
}

}  // namespace
}  // namespace cooking

Result<std::size_t> AssetDatabase::find(std::string_view name) const {
  const Guid guid{from_hex(name).value_or(0)};
  std::vector<std::string_view> paths;
  for (const AssetEntry& asset : assets) {
    const bool is_part = name.starts_with(asset.path + "#") &&
                         std::ranges::contains(asset.parts, name.substr(asset.path.size() + 1));
    if (asset.path == name || asset.guid == guid || is_part) {
      return paths.size();
    }
    paths.emplace_back(asset.path);
  }
  return fail("there is no asset \"{}\"{}", name, suggest(name, paths));
}

DependencyGraph::Nodes AssetDatabase::unused() const {
  const DependencyGraph::Nodes needed = graph.all_needs(roots);
  DependencyGraph::Nodes rest;
  for (std::size_t node = 0; node < assets.size(); ++node) {
    if (!std::ranges::binary_search(needed, node) && !std::ranges::contains(roots, node)) {
      rest.push_back(node);
    }
  }
  return rest;
}

Result<AssetDatabase> open_database(const Path& project, const Registry& registry, JobPool& jobs,
                                    Log& log, const CookOptions& options) {
  using namespace cooking;
  AssetDatabase database;
  HELIO_TRY(cook_and_show(stock_importers(registry), project, registry, jobs, log, options,
                          [&](const CookedProject& cooked) {
                            database = gather(cooked.project, cooked.catalog);
                            return Status();
                          }));
  for (std::size_t user = 0; user < database.assets.size(); ++user) {
    for (const std::size_t need : database.graph.needs(user)) {
      if (database.assets[need].failed) {
        database.missing.push_back(
            {database.assets[user].path,
             {},
             text("it needs {}, which could not be cooked", database.assets[need].path)});
      }
    }
  }
  return database;
}

}  // namespace helio
