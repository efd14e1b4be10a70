// `pack`, and `inspect` of what it makes.
#include "helio/cli/detail/pack.hpp"

#include <ranges>

#include "helio/asset/pack_writer.hpp"
#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/cook.hpp"
#include "helio/command/options.hpp"

namespace helio::detail {
namespace {

struct PackArguments {
  Path project;
  Path out;
  std::vector<Path> base;
  unsigned threads = 1;
};

Outcome summarise_pack(const Pack& pack) {
  std::uint64_t unpacked = 0;
  for (const PackEntry& entry : pack.entries()) {
    unpacked += entry.size;
  }
  const std::string file = pack.file().path().string();
  const bool patch = pack.base() != 0;
  return {Value::Object{{"file", file},
                        {"type", "pack"},
                        {"bytes", pack.file().size()},
                        {"unpacked_bytes", unpacked},
                        {"files", pack.entries().size()},
                        {"version", to_hex(pack.version())},
                        {"base", patch ? Value(to_hex(pack.base())) : Value()}},
          text("{}: {}version {}, {} file{}, {} ({} unpacked)\n", file,
               patch ? text("a patch from version {} to ", to_hex(pack.base())) : "",
               to_hex(pack.version()), pack.entries().size(), pack.entries().size() == 1 ? "" : "s",
               describe_size(pack.file().size()), describe_size(unpacked))};
}

Result<Outcome> make_pack(const PackArguments& given, const Context& context) {
  Mounts base;
  HELIO_TRY(refuse_uncooked(given.base));
  HELIO_TRY(base.mount(given.base));
  JobPool jobs(given.threads);
  const Path content = HELIO_TRY(cooked_content(given.project, jobs, context, "be packed"));
  Mounts source;
  HELIO_TRY(source.mount({&content, 1}));
  HELIO_TRY(write_pack(source, given.out, jobs,
                       {given.base.empty() ? nullptr : &base, [&](auto done, auto total) {
                          context.console.show_progress("packing", done, total);
                        }}));
  const Pack pack = HELIO_TRY(Pack::open(given.out));
  if (pack.base() == pack.version()) {
    context.console.log().info("nothing has changed since the version that it patches");
  }
  return summarise_pack(pack);
}

Status check_pack_options(const PackArguments& given) {
  if (given.out.empty()) {
    return fail("--out is required; see `helio pack --help`");
  }
  const auto is_out = [&](const Path& input) {
    std::error_code absent;
    return equivalent(input, given.out, absent);
  };
  if (is_out(given.project) || std::ranges::any_of(given.base, is_out)) {
    return fail("--out would overwrite {}, which the pack is made from", given.out.string());
  }
  return {};
}

/// By the name of an entry, the assets whose content it is. None if the catalog is damaged.
std::map<std::string, std::vector<std::string>> assets_in(const Pack& pack, Log& log) {
  std::map<std::string, std::vector<std::string>> assets;
  const Result<Bytes> bytes = pack.read(pack.entries().front());
  if (!bytes) {
    return assets;  // It is reported with the other entries.
  }
  const Result<Catalog> catalog = in_file(pack.file().path().string(), Catalog::decode(*bytes));
  if (!catalog) {
    log.fault(catalog.error());
    return assets;
  }
  for (const AssetRecord* const record : catalog->all()) {
    assets[to_hex(record->content)].push_back(record->path);
  }
  return assets;
}

}  // namespace

Result<Outcome> inspect_pack(const Path& file, const Context& context) {
  const Pack pack = HELIO_TRY(Pack::open(file));
  const std::span<const PackEntry> entries = pack.entries();
  std::vector<Status> checks(entries.size());
  JobPool(processor_count()).parallel_for(entries.size(), 1, [&](std::size_t index, std::size_t) {
    checks[index] = pack.read(entries[index]).transform([](const Bytes&) {});
  });

  Log& log = context.console.log();
  auto assets = assets_in(pack, log);
  Outcome outcome = summarise_pack(pack);
  Value::Array listed;
  for (const auto& [entry, check] : std::views::zip(entries, checks)) {
    const std::vector<std::string>& paths = assets[entry.path];
    const std::vector<std::string_view> names(paths.begin(), paths.end());
    const std::string name = printable(names.empty() ? entry.path : join(names, ", "));
    listed.emplace_back(Value::Object{{"path", entry.path},
                                      {"assets", Value::Array(paths.begin(), paths.end())},
                                      {"bytes", entry.size},
                                      {"stored_bytes", entry.stored_size},
                                      {"offset", entry.offset},
                                      {"intact", check.has_value()}});
    outcome.text += text("{:>10} {:>10}  {}\n", describe_size(entry.size),
                         check ? describe_size(entry.stored_size) : "damaged", name);
    if (!check) {
      log.fault(check.error().within(name));
    }
  }
  outcome.json.set("damaged", std::ranges::count(checks, false, &Status::has_value));
  outcome.json.set("entries", std::move(listed));
  return outcome;
}

Command pack_command() {
  const auto given = std::make_shared<PackArguments>();
  return {"pack",
          "Put a project's cooked data in one file, or make a patch",
          {content_option(given->project),
           path_option("--out", "FILE", "The pack to write", given->out),
           paths_option("--patch-from", "FILE",
                        "Make a patch for this pack; repeat it for each patch that it has had",
                        given->base),
           threads_option(given->threads)},
          [given](const Context& context) { return make_pack(*given, context); },
          [given] { return check_pack_options(*given); }};
}

}  // namespace helio::detail
