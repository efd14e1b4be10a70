#include "helio/cook/draft.hpp"

#include "helio/cook/detail/cook_run.hpp"

namespace helio {

Catalog Draft::laid_over(const Catalog& later) const {
  const auto content_in = [&](const Catalog& catalog) {
    const AssetRecord* const record = catalog.find(path);
    return record != nullptr ? record->content : 0;
  };
  if (content_in(later) != content_in(project)) {
    return later;
  }
  Catalog result = later.without_assets();
  // The first to have a GUID keeps it.
  for (const AssetRecord& record : records) {
    std::ignore = result.add(record);
  }
  for (const AssetRecord* const record : later.all()) {
    std::ignore = result.add(*record);
  }
  return result;
}

Result<Draft> cook_draft(const Path& project, const std::string& path, std::string_view source,
                         const Registry& registry, JobPool& jobs) {
  using namespace cooking;
  Draft draft{.path = path};
  const auto import_draft = [&](const CookedProject& cooked) -> Status {
    const AssetRecord& file = *HELIO_TRY(cooked.project.resolve({}, path, asset_type::scene));
    Work work;
    const auto& traces = cooked.project.cache.history.traces;
    const auto saved = traces.find(file.guid);
    const Work none;
    Import import(cooked.project, file.guid, as_bytes(source), nullptr, work,
                  saved != traces.end() ? saved->second.work : none);
    HELIO_TRY(in_file(path, scene_importer(registry).run(import)));
    for (const Output& output : work.outputs) {
      cooked.project.drop_streaming_needs(draft.records.emplace_back(record_of(file, output)));
    }
    draft.project = cooked.catalog;
    return {};
  };
  Log unheard(Log::silence);
  HELIO_TRY(
      cook_and_show(stock_importers(registry), project, registry, jobs, unheard, {}, import_draft));
  return draft;
}

}  // namespace helio
