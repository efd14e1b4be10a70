#include "helio/cook/detail/project.hpp"

#include <algorithm>

#include "helio/cook/detail/neighbours.hpp"
#include "helio/core/hash.hpp"
#include "helio/scene/cells.hpp"

namespace helio::cooking {
namespace {

std::string_view file_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

template <class Plain>
std::uint64_t hash_of_plain(const Plain& value) {
  return hash_bytes(std::as_bytes(std::span(&value, 1)));
}

}  // namespace

std::string lower_case(std::string_view name) {
  std::string lower(name);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string moved_warning(Guid guid, std::string_view path, const AssetRecord& found) {
  return guid || path == found.path
             ? ""
             : text("\"{}\" has moved to \"{}\"; update the reference", path, found.path);
}

AssetRecord record_of(const AssetRecord& file, const Output& output) {
  const bool whole = output.part.empty();
  return {part_guid(file.guid, output.part),
          whole ? file.path : text("{}#{}", file.path, output.part),
          output.type,
          output.content,
          output.dependencies,
          whole ? file.former_paths : std::vector<std::string>(),
          output.facts};
}

void Project::drop_streaming_needs(AssetRecord& record) const {
  if (record.facts.needs) {
    std::erase_if(*record.facts.needs, [&](const Need& need) {
      return output_of(need.asset).type == asset_type::scene &&
             outputs.contains(part_guid(need.asset, first_cells_part));
    });
  }
}

const Output& Project::output_of(Guid asset) const {
  static const Output none;
  const auto found = outputs.find(asset);
  return found != outputs.end() ? *found->second : none;
}

bool Project::has_file(std::string_view path) const {
  return std::ranges::binary_search(listing, path, std::less());
}

std::vector<Guid> Project::assets_in(std::string_view folder) const {
  const std::string prefix = std::string(folder) + (folder.ends_with('/') ? "" : "/");
  std::vector<Guid> assets;
  for (auto path = std::ranges::lower_bound(listing, prefix);
       path != listing.end() && path->starts_with(prefix); ++path) {
    if (const AssetRecord* const asset = known.find(*path)) {
      assets.push_back(asset->guid);
    }
  }
  return assets;
}

std::span<const std::string_view> Project::namesakes(std::string_view path) const {
  std::call_once(names_listed_, [&] {
    for (const std::string& file : listing) {
      by_name_[lower_case(file_name(file))].emplace_back(file);
    }
  });
  const auto found = by_name_.find(lower_case(file_name(path)));
  return found != by_name_.end() ? found->second : std::span<const std::string_view>();
}

std::string Project::explain_missing(std::string_view path) const {
  std::vector<std::string_view> paths;
  for (const std::string& file : listing) {
    if (!file.ends_with(".meta")) {
      paths.emplace_back(file);
    }
  }
  std::string remedy = suggest(path, paths);
  if (!remedy.starts_with("; did you mean")) {
    const auto namesake = std::ranges::find(paths, file_name(path), file_name);
    remedy = namesake != paths.end()           ? text("; did you mean \"{}\"?", *namesake)
             : path.starts_with(assets_prefix) ? ""
                                               : "; only files under assets/ can be used";
  }
  return text("there is no file \"{}\"{}", path, remedy);
}

Result<const AssetRecord*> Project::resolve(Guid guid, std::string_view path,
                                            std::string_view type) const {
  if (guid || known.find_reference(guid, path) != nullptr) {
    return known.resolve(guid, path, type);
  }
  if (has_file(path)) {
    return fail("\"{}\" is not a kind of file that helio imports", path);
  }
  const std::string_view whole = path.substr(0, path.rfind('#'));
  if (whole == path || !has_file(whole)) {
    return fail("{}", explain_missing(path));
  }
  std::vector<std::string_view> parts;
  for (const AssetRecord* const record : known.all()) {
    if (record->path.starts_with(path.substr(0, whole.size() + 1))) {
      parts.emplace_back(record->path);
    }
  }
  return fail("there is no part \"{}\"{}", path, suggest(path, parts));
}

std::uint64_t Project::answer(const Question& question) const {
  using enum Question::About;
  if (question.about == File) {
    return has_file(question.path) ? files.hash_of(question.path) : 0;
  }
  if (question.about == FileBeside || question.about == AssetBeside) {
    const Neighbour found = find_neighbour(*this, question);
    const std::uint64_t its =
        answer({question.about == FileBeside ? File : Reference, {}, found.path});
    // An import may go on without the file, and then says why.
    return hash_text(its != 0 || found.path.empty() ? found.remark : found.path, its);
  }
  if (question.about == Requests) {
    std::uint64_t hash = 0;
    if (const auto found = requested_parts.find(question.guid); found != requested_parts.end()) {
      for (const std::string& part : found->second) {
        hash = hash_text(part, hash);
      }
    }
    return hash;
  }
  if (question.about == Folder) {
    const std::vector<Guid> assets = assets_in(question.path);
    return hash_bytes(std::as_bytes(std::span(assets)));
  }
  if (question.about == Cooked) {
    return output_of(question.guid).content;
  }
  if (question.about == Bounds) {
    return hash_of_plain(output_of(question.guid).facts.bounds);
  }
  if (question.about == MeanColor) {
    return hash_of_plain(output_of(question.guid).mean_color);
  }
  const AssetRecord* const record = known.find_reference(question.guid, question.path);
  if (record == nullptr) {
    return 0;
  }
  if (question.about == Content) {
    return files.hash_of(record->path);
  }
  if (question.about == Location) {
    return hash_text(record->path);
  }
  return hash_text(moved_warning(question.guid, question.path, *record),
                   hash_text(record->type, record->guid.value));
}

std::string Project::describe_change(const Question& question) const {
  const AssetRecord* const asset = known.find(question.guid);
  const std::string name = asset != nullptr ? asset->path : to_hex(question.guid.value);
  switch (question.about) {
    case Question::About::File:
      return text("{} changed", question.path);
    case Question::About::Folder:
      return text("the folder {} has other assets", question.path);
    case Question::About::FileBeside:
      return text("{}, which it names, changed", question.path);
    case Question::About::Content:
    case Question::About::Cooked:
      return text("{} changed", name);
    case Question::About::Bounds:
      return text("the bounds of {} changed", name);
    case Question::About::MeanColor:
      return text("the mean colour of {} changed", name);
    case Question::About::Location:
      return text("{} was moved there", name);
    case Question::About::Requests:
      return "the models that use it need other things of it";
    default:
      return text("its reference to {} leads elsewhere",
                  question.path.empty() ? name : question.path);
  }
}

}  // namespace helio::cooking
