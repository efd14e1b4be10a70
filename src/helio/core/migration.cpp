#include "helio/core/migration.hpp"

#include <algorithm>

namespace helio {

void Migration::rename(std::string_view from, std::string_view to) {
  // Where both are given the old name stays, and is refused as unknown.
  if (has(from) && !has(to)) {
    std::ranges::find(*fields_.as<Value::Object>(), from, &Value::Member::key)->key = to;
  }
}

void Migration::keep_default(std::string_view name, Value old_default) {
  if (!partial_ && !has(name)) {
    fields_.set(name, std::move(old_default));
  }
}

Result<Value> Migration::take(std::string_view name, Value old_default) {
  if (partial_ && !has(name)) {
    return fail("this override must give \"{}\" as well", name);
  }
  return fields_.take(name).value_or(std::move(old_default));
}

Result<std::int64_t> read_version(const Type& type, const Value& stated) {
  const std::int64_t version = stated.integer().value_or(0);
  if (version < 1) {
    return fail_at({}, stated.place, "a version is a whole number from 1, not {}",
                   stated.describe());
  }
  if (version > type.version) {
    return fail_at({}, stated.place,
                   "this is version {} of {}, and this build reads up to version {}", version,
                   type.name, type.version);
  }
  return version;
}

Status migrate(const Type& type, Value& fields, std::int64_t version, bool partial) {
  fields.take(version_key);
  Migration old(fields, partial);
  for (const MigrationStep& step : std::span(type.migrations).subspan(version - 1)) {
    if (const Status stepped = step.run(old); !stepped) {
      return Failure(stepped.error().within(
          text("from version {} of {} to {}", step.from, type.name, step.from + 1)));
    }
  }
  return {};
}

}  // namespace helio
