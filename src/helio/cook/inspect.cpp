#include "helio/cook/inspect.hpp"

#include "helio/asset/cooked_file.hpp"
#include "helio/cook/detail/task.hpp"

namespace helio {
namespace {

Result<Value> inspect_cooked(ByteSpan file) {
  const CookedFile cooked = HELIO_TRY(unwrap_cooked(file));
  ByteReader data(cooked.data);
  const std::string_view layout = data.read_text();
  return Value::Object{{"type", cooked.type},
                       {"cooked", true},
                       {"layout", layout.starts_with("helio.") ? Value(layout) : Value()},
                       {"content", to_hex(hash_bytes(file))}};
}

Result<Value> inspect_source(const cooking::Inspection& inspection) {
  const Registry no_components;
  const std::vector<cooking::Importer> importers = cooking::stock_importers(no_components);
  const cooking::Importer* const importer = importer_for(inspection.file.string(), importers);
  if (importer == nullptr || importer->inspect == nullptr) {
    std::vector<std::string_view> extensions;
    for (const cooking::Importer& other : importers) {
      if (other.inspect != nullptr) {
        extensions.append_range(other.matches);
      }
    }
    return fail("{}; the files that can be inspected are cooked ones, and {}",
                importer == nullptr ? "helio does not import this kind of file"
                                    : text("a {} is read only with its project", importer->type),
                join(extensions, " "));
  }
  if (!inspection.animation.empty() && importer->type != asset_type::model) {
    return fail("this is a {}, so it has no animation", importer->type);
  }
  HELIO_TRY(cooking::refuse_pointer_file(inspection.source));
  Value facts = HELIO_TRY(importer->inspect(inspection));
  facts.set("type", importer->type);
  return facts;
}

}  // namespace

Result<Value> inspect_file(cooking::Inspection inspection) {
  const std::string name = inspection.file.string();
  const Bytes source = HELIO_TRY(read_file(inspection.file));
  inspection.source = source;
  const Value facts = HELIO_TRY(
      in_file(name, is_cooked_file(source) ? inspect_cooked(source) : inspect_source(inspection)));
  Value whole = Value::Object{{"file", name}, {"type", {}}, {"bytes", source.size()}};
  for (const Value::Member& fact : facts.members()) {
    whole.set(fact.key, fact.value);
  }
  return whole;
}

}  // namespace helio
