#include "helio/cook/cook.hpp"

#include "helio/cook/detail/cook_run.hpp"
#include "helio/cook/game_importers.hpp"
#include "helio/core/serialize.hpp"
#include "helio/core/version.hpp"

namespace helio {
namespace cooking {
namespace {

constexpr std::array<std::string_view, 2> folders = {"assets", cooked_subfolder};

Status refuse_links_out(const Path& root) {
  for (const std::string_view path :
       std::to_array<std::string_view>({project_file_name, ".helio", folders[0], folders[1]})) {
    if (std::error_code ignored;
        is_symlink(root / path, ignored) && !leads_inside(root / path, root)) {
      return fail_at(path, {}, "this is a link that leads out of the project");
    }
  }
  return {};
}

/// The sources and the cooked files, each on a thread of its own.
Result<Survey> survey_project(const Path& root, JobPool& jobs) {
  std::array<Result<Survey>, 2> surveys;
  jobs.parallel_for(
      folders.size(), 1,
      [&](std::size_t index, std::size_t /*end*/) {
        surveys[index] = survey_files(root, folders[index]);
      },
      "survey");
  Survey whole = HELIO_TRY(std::move(surveys[0]));
  Survey cooked = HELIO_TRY(std::move(surveys[1]));
  std::ranges::move(cooked.files, std::back_inserter(whole.files));
  std::ranges::move(cooked.drafts, std::back_inserter(whole.drafts));
  return whole;
}

/// Only a cook writes into `.helio`, but another program may be saving a file under `assets/`.
void remove_abandoned_drafts(const Path& root, std::span<const SurveyedFile> drafts) {
  for (const auto& [path, state] : drafts) {
    if (path.starts_with(cooked_subfolder) ||
        calendar_time() - state.changed > std::chrono::minutes(1)) {
      std::ignore = remove_path(root / path);
    }
  }
}

std::uint64_t hash_setup(const ProjectFile& file, std::span<const Importer> importers,
                         const CookOptions& options) {
  std::uint64_t hash = hash_text(options.cache.url, file.hash);
  for (const Importer& importer : importers) {
    hash = hash_text(join(importer.matches, " "), hash_number(hash_importer(importer), hash));
  }
  return hash;
}

}  // namespace

std::uint64_t hash_importer(const Importer& importer) {
  const std::uint64_t settings = importer.settings != nullptr ? fingerprint(*importer.settings) : 0;
  return hash_text(text("{} {} {}", version(), importer.type, importer.version), settings);
}

std::vector<Importer> stock_importers(const Registry& registry) {
  std::vector<Importer> all = game_importers();
  all.insert(all.end(),
             {input_importer(), mixer_importer(), model_importer(), scene_importer(registry),
              script_importer(), sound_importer(), texture_importer(), json_table_importer(),
              csv_table_importer(), tsv_table_importer(), material_importer(), shader_importer(),
              clip_importer(registry), machine_importer(), font_importer(), theme_importer()});
  return all;
}

const Importer* importer_for(std::string_view path, std::span<const Importer> importers) {
  const std::string extension = lower_case(path.substr(std::min(path.rfind('.'), path.size())));
  for (const Importer& importer : importers) {
    for (const std::string_view match : importer.matches) {
      if (match == extension || match == path) {
        return &importer;
      }
    }
  }
  return nullptr;
}

Result<CookReport> cook_with(std::span<const Importer> importers, const Path& project,
                             const Registry& registry, JobPool& jobs, Log& log,
                             const CookOptions& options) {
  return cook_and_show(importers, project, registry, jobs, log, options, {});
}

Result<CookReport> cook_and_show(std::span<const Importer> importers, const Path& root,
                                 const Registry& registry, JobPool& jobs, Log& log,
                                 const CookOptions& options, const CookedProject::Visit& visit) {
  HELIO_TRY(refuse_links_out(root));
  const ProjectFile file = HELIO_TRY(read_project_file(root));
  const FileDescriptor lock = HELIO_TRY(lock_cache(root));
  Survey survey = HELIO_TRY(survey_project(root, jobs));
  remove_abandoned_drafts(root, survey.drafts);
  const std::uint64_t setup = hash_setup(file, importers, options);
  if (const std::optional<Summary> last = load_summary(root);
      !visit && last && still_holds(*last, setup, root, survey.files)) {
    for (const std::string& warning : last->warnings) {
      log.warn(warning);
    }
    return CookReport{.up_to_date = last->sources};
  }
  FileHashes files(root, std::move(survey.files));
  Cache cache(root, files);
  Project project(root, registry, jobs, files, cache);
  return run_cook({project, file, importers, options, log, setup}, visit);
}

}  // namespace cooking

Path cooked_folder(const Path& project) {
  return project / cooking::cooked_subfolder;
}

Result<CookReport> cook_project(const Path& project, const Registry& registry, JobPool& jobs,
                                Log& log, const CookOptions& options) {
  return cooking::cook_with(cooking::stock_importers(registry), project, registry, jobs, log,
                            options);
}

}  // namespace helio
