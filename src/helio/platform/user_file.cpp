#include "helio/platform/user_file.hpp"

#include <algorithm>

#include "helio/core/json.hpp"
#include "helio/platform/process.hpp"

namespace helio {

Path user_folder(std::string_view game) {
  Path settings = environment_variable("XDG_CONFIG_HOME").value_or("");
  if (!settings.is_absolute()) {
    settings = Path(environment_variable("HOME").value_or("")) / ".config";
  }
  std::string name(game);
  std::ranges::replace(name, '/', '_');
  std::ranges::replace(name, '\0', '_');
  if (name.empty() || name.starts_with('.')) {
    name.insert(0, "_");
  }
  return settings.is_absolute() ? settings / "helio" / name : Path();
}

void UserFile::read(Log& log, const std::function<Status(const Value&)>& take) {
  if (path_.empty() || !stamp_of(path_)) {
    return;
  }
  const Result<Bytes> bytes = read_file(path_);
  bool damaged = bytes.has_value();
  const Status taken = bytes.and_then([&](const Bytes& content) -> Status {
    Value document = HELIO_TRY(parse_json(as_text(content), {}));
    const Value* const version = document.find("version");
    damaged = version == nullptr || version->integer() <= version_;
    HELIO_TRY(take_format(document, format_, version_));
    return take(document);
  });
  if (taken) {
    return;
  }
  const std::string cause = taken.error().in(path_.string()).describe();
  if (Path aside; damaged && set_aside(aside)) {
    log.warn(text("{}; it is set aside as {}, and the defaults are used", cause,
                  aside.filename().string()));
  } else {
    log.warn(text("{}; it is left as it is, the defaults are used, and no change is kept", cause));
    path_.clear();
  }
}

Status UserFile::set_aside(Path& new_name) const {
  for (int number = 1; new_name.empty() || stamp_of(new_name); ++number) {
    new_name = text("{}.damaged-{}", path_.string(), number);
  }
  std::error_code error;
  std::filesystem::rename(path_, new_name, error);
  return error ? fail("{}", error.message()) : Status();
}

void UserFile::write(Log& log, Value::Object members) const {
  members.insert(members.begin(), {{"format", format_}, {"version", version_}});
  if (const Status written =
          path_.empty() ? Status() : write_file(path_, write_json(std::move(members)));
      !written) {
    log.warn(written.error().describe() + "; the change lasts for this run only");
  }
}

}  // namespace helio
