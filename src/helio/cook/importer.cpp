#include "helio/cook/importer.hpp"

#include <algorithm>

#include "helio/asset/cooked_file.hpp"
#include "helio/cook/detail/neighbours.hpp"
#include "helio/scene/asset_facts.hpp"

namespace helio::cooking {
namespace {

using About = Question::About;

/// The error names no file, as the fault is that of the one which asked.
Result<HashedFile> read_source(const Project& project, const std::string& path) {
  if (!project.has_file(path)) {
    return fail("{}", project.explain_missing(path));
  }
  return project.files.read(path).transform_error(
      [](const Error& error) { return Error{.message = error.describe()}; });
}

Result<Bytes> fetch_cooked(const Project& project, std::uint64_t content) {
  const Bytes file = HELIO_TRY(project.cache.fetch(content));
  return Bytes(std::from_range, HELIO_TRY(unwrap_cooked(file)).data);
}

}  // namespace

const Registry& Import::registry() const {
  return project_.registry;
}

JobPool& Import::jobs() const {
  return project_.jobs;
}

Result<Bytes> Import::read_file(const std::string& path) {
  Result<HashedFile> file = read_source(project_, path);
  work_.answers.try_emplace({About::File, {}, path}, file ? file->hash : 0);
  return HELIO_TRY(std::move(file)).bytes;
}

Result<std::string> Import::find_beside(const Question& question) {
  note(question);
  Neighbour found = find_neighbour(project_, question);
  if (found.path.empty()) {
    return fail("{}", found.remark);
  }
  if (!found.remark.empty()) {
    warn({}, std::move(found.remark));
  }
  return std::move(found.path);
}

Result<Bytes> Import::read_beside(std::string_view written, Naming naming) {
  const Question question{About::FileBeside, guid_, std::string(written),
                          naming == Naming::Foreign};
  HashedFile file = HELIO_TRY(read_source(project_, HELIO_TRY(find_beside(question))));
  if (project_.answer(question) != work_.answers[question]) {
    return fail("{} changed during the cook; cook again", written);
  }
  return std::move(file.bytes);
}

Result<Target> Import::resolve_beside(std::string_view written, Naming naming,
                                      std::string_view type) {
  const std::string path = HELIO_TRY(
      find_beside({About::AssetBeside, guid_, std::string(written), naming == Naming::Foreign}));
  const AssetRecord& record = *HELIO_TRY(project_.resolve({}, path, type));
  return Target{record.guid, record.type};
}

Result<Bytes> Import::read_asset(Guid asset) {
  const AssetRecord* const record = project_.known.find(asset);
  if (record == nullptr) {
    return fail("it could not be cooked");
  }
  if (record->content != 0) {
    return read_cooked(asset);
  }
  HashedFile file = HELIO_TRY(project_.files.read(record->path));
  work_.answers.try_emplace({About::Content, asset}, file.hash);
  return std::move(file.bytes);
}

Result<Bytes> Import::read_cooked(Guid asset) {
  note({About::Cooked, asset});
  const std::uint64_t content = project_.output_of(asset).content;
  if (content == 0) {
    return fail("it could not be cooked");
  }
  return fetch_cooked(project_, content);
}

std::vector<Bytes> Import::earlier_outputs(std::string_view type) const {
  std::vector<Bytes> found;
  for (const Output& output : earlier_.outputs) {
    if (output.type != type) {
      continue;
    }
    if (Result<Bytes> cooked = fetch_cooked(project_, output.content)) {
      found.push_back(*std::move(cooked));
    }
  }
  return found;
}

Box Import::bounds_of(Guid model) {
  note({About::Bounds, model});
  return project_.output_of(model).facts.bounds;
}

Vec3 Import::mean_color_of(Guid texture) {
  note({About::MeanColor, texture});
  return project_.output_of(texture).mean_color;
}

std::string_view Import::path_of(Guid asset) {
  note({About::Location, asset});
  return path_for_error(asset);
}

std::string_view Import::path_for_error(Guid asset) const {
  return project_.known.find(asset)->path;
}

Result<Target> Import::resolve(const Reference& reference) {
  const Result<const AssetRecord*> record =
      project_.resolve(reference.guid, reference.path, reference.type);
  note({About::Reference, reference.guid, std::string(reference.guid ? "" : reference.path)});
  if (!record) {
    return fail_at({}, reference.place, "{}", record.error().message);
  }
  return Target{(*record)->guid, (*record)->type, (*record)->content != 0};
}

Result<std::vector<Guid>> Import::list_folder(std::string_view folder) {
  note({About::Folder, {}, std::string(folder)});
  std::vector<Guid> assets = project_.assets_in(folder);
  if (assets.empty()) {
    return project_.has_file(folder) ? fail("\"{}\" is a file, not a folder", folder)
                                     : fail("there is no folder \"{}\" with assets in it", folder);
  }
  return assets;
}

Result<Target> Import::resolve_own(const Reference& reference) {
  const Target target = HELIO_TRY(resolve(reference));
  std::string warning =
      moved_warning(reference.guid, reference.path, *project_.known.find(target.guid));
  if (!warning.empty()) {
    warn(reference.place, std::move(warning));
  }
  return target;
}

Guid Import::guid_of(Guid file, std::string_view part) {
  return part_guid(file, part);
}

void Import::request(Guid file, std::string_view part) {
  work_.requests.emplace_back(file, std::string(part));
}

std::set<std::string> Import::requested_parts() {
  note({About::Requests, guid_});
  const auto found = project_.requested_parts.find(guid_);
  return found != project_.requested_parts.end() ? found->second : std::set<std::string>();
}

Status Import::emit(std::string_view part, std::string_view type, ByteSpan cooked,
                    const std::set<Guid>& dependencies, std::optional<std::vector<Need>> needs) {
  if (cooked_header_size + cooked.size() > max_file_size) {
    return fail("cooked, the {} is over the limit of {} GiB", type, max_file_size >> 30);
  }
  const std::uint64_t content = HELIO_TRY(project_.cache.store(wrap_cooked({type, cooked})));
  AssetFacts facts = facts_of(type, cooked);
  facts.size = cooked_header_size + cooked.size();
  facts.needs = std::move(needs);
  work_.outputs.emplace_back(std::string(part), std::string(type), content,
                             std::vector(dependencies.begin(), dependencies.end()),
                             std::move(facts));
  return {};
}

Status Import::emit_texture(std::string_view part, ByteSpan cooked, Vec3 mean_color) {
  HELIO_TRY(emit(part, asset_type::texture, cooked));
  work_.outputs.back().mean_color = mean_color;
  return {};
}

void Import::warn(Place place, std::string message) {
  if (!std::ranges::contains(work_.warnings, message, &Error::message)) {
    work_.warnings.push_back({{}, place, std::move(message)});
  }
}

void Import::note(const Question& question) {
  const std::scoped_lock lock(noting_);
  if (!work_.answers.contains(question)) {
    work_.answers.emplace(question, project_.answer(question));
  }
}

}  // namespace helio::cooking
