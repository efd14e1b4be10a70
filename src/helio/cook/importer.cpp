#include "helio/cook/importer.hpp"

#include <algorithm>

#include "helio/asset/cooked_file.hpp"
#include "helio/cook/detail/project.hpp"

namespace helio::cooking {

using About = Question::About;

const Registry& Import::registry() const {
  return project_.registry;
}

JobPool& Import::jobs() const {
  return project_.jobs;
}

Result<Bytes> Import::read_file(const std::string& path) {
  if (!project_.has_file(path)) {
    return fail("{}", project_.explain_missing(path));
  }
  Result<HashedFile> file = project_.files.read(path);
  if (!file) {
    return fail("{}", file.error().describe());
  }
  trace_.answers.try_emplace({About::File, {}, path}, file->hash);
  return std::move(file->bytes);
}

Result<Bytes> Import::read_beside(std::string_view written, Naming naming) {
  return read_file(project_.find_beside(path_of(guid_), written, naming));
}

Result<Target> Import::resolve_beside(std::string_view written, Naming naming,
                                      std::string_view type) {
  return resolve_own({.path = project_.find_beside(path_of(guid_), written, naming), .type = type});
}

Result<Bytes> Import::read_asset(Guid asset) {
  const AssetRecord* const record = project_.known.find(asset);
  if (record == nullptr) {
    return fail("it could not be cooked");
  }
  if (record->content != 0) {
    note({About::Content, asset});
    const Bytes file = HELIO_TRY(project_.cache.fetch(record->content));
    return Bytes(std::from_range, HELIO_TRY(unwrap_cooked(file)).data);
  }
  HashedFile file = HELIO_TRY(project_.files.read(record->path));
  trace_.answers.try_emplace({About::Content, asset}, file.hash);
  return std::move(file.bytes);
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
  trace_.requests.emplace_back(file, std::string(part));
}

std::set<std::string> Import::requested_parts() {
  note({About::Requests, guid_});
  const auto found = project_.requested_parts.find(guid_);
  return found != project_.requested_parts.end() ? found->second : std::set<std::string>();
}

Status Import::emit(std::string_view part, std::string_view type, ByteSpan cooked,
                    const std::set<Guid>& dependencies) {
  const std::uint64_t content = HELIO_TRY(project_.cache.store(wrap_cooked({type, cooked})));
  trace_.outputs.emplace_back(std::string(part), std::string(type), content,
                              std::vector(dependencies.begin(), dependencies.end()));
  return {};
}

void Import::warn(Place place, std::string message) {
  if (!std::ranges::contains(trace_.warnings, message, &Error::message)) {
    trace_.warnings.push_back({{}, place, std::move(message)});
  }
}

void Import::note(const Question& question) {
  if (!trace_.answers.contains(question)) {
    trace_.answers.emplace(question, project_.answer(question));
  }
}

}  // namespace helio::cooking
