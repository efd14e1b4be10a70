#include "helio/cook/detail/sidecar.hpp"

#include "helio/core/convert.hpp"
#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"

namespace helio::cooking {
namespace {

constexpr std::string_view format = "helio.meta";
constexpr std::int64_t format_version = 1;

Result<Sidecar> read_members(std::string_view source) {
  Result<Value> parsed = parse_json(source, {});
  if (!parsed) {
    return fail_at({}, parsed.error().place, "{}; mend it, or delete it to get a new GUID",
                   parsed.error().message);
  }
  Value& document = *parsed;
  HELIO_TRY(take_format(document, format, format_version));
  Sidecar sidecar;
  for (const auto& [key, value, key_place] : document.members()) {
    if (key == "guid") {
      const auto* const digits = value.as<std::string>();
      sidecar.guid = {digits != nullptr ? from_hex(*digits).value_or(0) : 0};
      if (!sidecar.guid) {
        return fail_at({}, value.place, "guid: expected 16 hex digits, not all zero, not {}",
                       value.describe());
      }
    } else if (key == "settings") {
      sidecar.settings = value;
    } else if (key == "former_paths") {
      sidecar.former_paths = HELIO_TRY(from_value<std::vector<std::string>>(value, key));
    } else {
      constexpr std::array<std::string_view, 3> keys = {"guid", "settings", "former_paths"};
      return fail_at({}, key_place, "unknown field \"{}\"{}", key, suggest(key, keys));
    }
  }
  if (!sidecar.guid) {
    return fail_at({}, document.place, "\"guid\" is missing");
  }
  return sidecar;
}

}  // namespace

Result<Sidecar> parse_sidecar(std::string_view source, std::string_view path) {
  return in_file(path, read_members(source));
}

std::string write_sidecar(const Sidecar& sidecar) {
  Value document;
  document.set("format", format);
  document.set("version", format_version);
  document.set("guid", to_hex(sidecar.guid.value));
  if (const auto& paths = sidecar.former_paths; !paths.empty()) {
    document.set("former_paths", Value::Array(paths.begin(), paths.end()));
  }
  if (!sidecar.settings.is_null()) {
    document.set("settings", sidecar.settings);
  }
  return write_json(document);
}

std::optional<Guid> guid_beside(const Path& file) {
  const Result<Value> sidecar =
      read_file(sidecar_path(file.string())).and_then([](const Bytes& bytes) {
        return parse_json(as_text(bytes), {});
      });
  const Value* const guid = sidecar ? sidecar->find("guid") : nullptr;
  const std::string* const digits = guid != nullptr ? guid->as<std::string>() : nullptr;
  return (digits != nullptr ? from_hex(*digits) : std::nullopt).transform([](std::uint64_t value) {
    return Guid{value};
  });
}

}  // namespace helio::cooking
