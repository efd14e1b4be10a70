#include "helio/asset/table_data.hpp"
#include "helio/cook/importer.hpp"
#include "helio/cook/tables/csv.hpp"
#include "helio/core/json.hpp"

namespace helio::cooking {
namespace {

Result<std::string_view> table_text(ByteSpan source) {
  constexpr std::size_t max_mebibytes = 64;
  if (source.size() > max_mebibytes << 20) {
    return fail("the table is over the limit of {} MiB", max_mebibytes);
  }
  return as_text(source);
}

Status import_json(Import& import) {
  const Value data = HELIO_TRY(parse_json(HELIO_TRY(table_text(import.source())), {}));
  return import.emit({}, asset_type::table, encode_table(data));
}

/// `Usual` is the separator unless the settings name one.
template <CsvSeparator Usual>
Status import_csv(Import& import) {
  CsvSettings settings = import.settings<CsvSettings>();
  settings.separator = settings.separator != CsvSeparator::Auto ? settings.separator : Usual;
  CsvTable table = HELIO_TRY(parse_csv(HELIO_TRY(table_text(import.source())), settings));
  for (Error& warning : table.warnings) {
    import.warn(warning.place, std::move(warning.message));
  }
  return import.emit({}, asset_type::table, encode_table(std::move(table.rows)));
}

Result<Value> inspect_json(const Inspection& inspection) {
  const Value data = HELIO_TRY(parse_json(HELIO_TRY(table_text(inspection.source)), {}));
  return Value::Object{{"holds", data.describe()}};
}

template <CsvSeparator Usual>
Result<Value> inspect_csv(const Inspection& inspection) {
  const CsvTable table =
      HELIO_TRY(parse_csv(HELIO_TRY(table_text(inspection.source)), {.separator = Usual}));
  Value::Array warnings;
  for (const Error& warning : table.warnings) {
    warnings.emplace_back(warning.in(inspection.file.string()).describe());
  }
  return Value::Object{{"rows", table.rows.size()},
                       {"columns", Value::Array(table.columns.begin(), table.columns.end())},
                       {"warnings", std::move(warnings)}};
}

/// A value of one digit and its comma become a hundred bytes or so.
std::uint64_t table_memory(ByteSpan source) {
  return source.size() * 64;
}

std::string table_version(std::string_view reader) {
  return text("{} {}", reader, hash_bytes(encode_table({})));
}

template <CsvSeparator Usual>
Importer rows_importer(std::string_view extension) {
  return {.type = asset_type::table,
          .matches = {extension},
          .version = table_version(text("{} 2", extension)),
          .settings = &type_of<CsvSettings>(),
          .run = import_csv<Usual>,
          .inspect = inspect_csv<Usual>,
          .memory = table_memory};
}

}  // namespace

Importer json_table_importer() {
  return {.type = asset_type::table,
          .matches = {".json"},
          .version = table_version("json 1"),
          .run = import_json,
          .inspect = inspect_json,
          .memory = table_memory};
}

Importer csv_table_importer() {
  return rows_importer<CsvSeparator::Auto>(".csv");
}

Importer tsv_table_importer() {
  return rows_importer<CsvSeparator::Tab>(".tsv");
}

}  // namespace helio::cooking
