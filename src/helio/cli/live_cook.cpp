#include "helio/cli/live_cook.hpp"

#include "helio/platform/thread.hpp"
#include "helio/ui/theme.hpp"

namespace helio::detail {
namespace {

/// Gives a record with no content to each file that failed and that a game can go without, and to
/// each part that such a file owes.
void add_left_out(const Path& project, std::span<const cooking::Importer> importers,
                  Catalog& catalog) {
  constexpr std::array dispensable = {asset_type::model,    asset_type::sound,  asset_type::texture,
                                      asset_type::material, asset_type::shader, asset_type::font,
                                      asset_type::theme};
  for (const std::string& name : list_files(project / "assets").value_or({})) {
    const std::string path = "assets/" + name;
    const cooking::Importer* const importer = cooking::importer_for(path, importers);
    const std::string_view type = importer != nullptr ? importer->type : "";
    if (std::ranges::contains(dispensable, type) && catalog.find(path) == nullptr) {
      // Of two that claim one GUID, the first stands for both.
      std::ignore = catalog.add({cooking::guid_beside(project / path).value_or(derive_guid(path)),
                                 path, std::string(type)});
    }
  }
  for (const AssetRecord* const record : catalog.all()) {
    for (const Guid needed : record->dependencies) {
      if (catalog.find(needed) == nullptr) {
        std::ignore = catalog.add({needed, text("the asset {}", to_hex(needed.value))});
      }
    }
  }
}

}  // namespace

Result<std::unique_ptr<LiveCook>> LiveCook::watch(const Path& project, Log& log) {
  return std::make_unique<LiveCook>(
      project, HELIO_TRY(Watcher::create(project, {"assets", "helio.json"})), log);
}

LiveCook::LiveCook(Path project, Watcher watcher, Log& log)
    : project_(std::move(project)), log_(log), watcher_(std::move(watcher)) {}

LiveCook::~LiveCook() {
  thread_.request_stop();
  watcher_.wake();
}

Status LiveCook::prepare(const GameModules& game, unsigned threads) {
  engine_ = HELIO_TRY(IdleEngine::start(log_, jobs_.emplace(std::max(threads, 2U) - 1), game));
  importers_ = cooking::stock_importers(engine_->registry());
  saves_.emplace(project_, importers_);
  return {};
}

Status LiveCook::start_cooking(const GameModules& game, unsigned threads) {
  HELIO_TRY(prepare(game, threads));
  listens_ = true;
  cook_soon();
  launch();
  return {};
}

Status LiveCook::start(const Context& context, unsigned threads) {
  HELIO_TRY(prepare(context.game, threads));
  // What the first cook wrote is for files that were there before the run, and stays.
  std::vector<FileEvent> events = HELIO_TRY(watcher_.wait(Duration(0)));
  std::erase_if(events, [](const FileEvent& event) { return event.own; });
  saves_->note(events);
  const std::vector<std::string>& faults = context.console.faults();
  said_.insert_range(faults);
  said_.insert_range(context.console.warnings());
  HELIO_TRY(publish(faults.empty() ? "" : faults.front()));
  return {};
}

void LiveCook::launch() {
  thread_ = std::jthread([this](const std::stop_token& stop) {
    set_thread_name("live cook");
    const OwnerScope owner(Owner::named("cook"));
    if (const Status status = run(stop); !status) {
      log_.fault(status.error().within("saved files are no longer reloaded"));
    }
    cooking_ = false;
    answered_ = asked_.load();
  });
}

std::optional<Recooked> LiveCook::take() {
  const std::scoped_lock lock(mutex_);
  if (!thread_.joinable() && !latest_) {
    launch();
  }
  return std::exchange(latest_, std::nullopt);
}

Status LiveCook::run(const std::stop_token& stop) {
  constexpr Duration listening_time = std::chrono::milliseconds(30);
  while (!stop.stop_requested()) {
    const std::optional<Duration> patience = saves_->patience();
    if (const std::optional<std::string> file = saves_->take_blocker()) {
      log_.info(text("{}: waiting for the program that is writing it to close it", *file));
    }
    if (const std::uint64_t asked = asked_;
        patience ? *patience == Duration(0) : asked != answered_) {
      cooking_ = true;
      HELIO_TRY(cook_again());
      answered_ = saves_->changed() ? answered_.load() : asked;
      cooking_ = false;
    } else {
      saves_->note(
          HELIO_TRY(watcher_.wait(listens_ ? patience.value_or(listening_time) : patience)));
    }
  }
  return {};
}

Status LiveCook::cook_again() {
  Lines lines;
  Log kept([&](Severity severity, std::string_view line) {
    if (severity == Severity::Info) {
      log_.info(line);
    } else {
      lines.emplace_back(severity, line);
    }
  });
  saves_->begin_cook();
  progress_ = 0;
  const CookOptions options{.progress = [this](std::size_t done, std::size_t total) {
    progress_ = static_cast<float>(done) / static_cast<float>(total);
  }};
  if (const auto report = cook_project(project_, engine_->registry(), *jobs_, kept, options);
      !report) {
    kept.fault(report.error());
  }
  saves_->note(HELIO_TRY(watcher_.wait(Duration(0))));
  for (const std::string& sidecar : saves_->end_cook(catalog_)) {
    std::erase_if(lines, [&](const auto& line) { return line.second.starts_with(sidecar); });
  }
  if (saves_->changed()) {
    return {};  // It may have read half a file. The next cook keeps whatever was sound.
  }
  say(lines);
  const auto fault = std::ranges::find(lines, Severity::Fault, &Lines::value_type::first);
  if (const Status published = publish(fault != lines.end() ? fault->second : ""); !published) {
    log_.fault(published.error());
  }
  return {};
}

void LiveCook::say(const Lines& lines) {
  const std::set<std::string> before = std::exchange(said_, {});
  for (const auto& [severity, line] : lines) {
    said_.insert(line);
    if (before.contains(line)) {
      continue;
    }
    if (severity == Severity::Fault) {
      log_.fault({.message = line});
    } else {
      log_.warn(line);
    }
  }
}

Status LiveCook::publish(std::string fault) {
  AssetStore cooked;
  HELIO_TRY(cooked.mount(cooked_folder(project_)));
  Recooked cook{cooked.catalog(), std::move(fault)};
  if (!cook.fault.empty()) {
    add_left_out(project_, importers_, cook.catalog);
  }
  catalog_ = cook.catalog;
  const std::scoped_lock lock(mutex_);
  latest_ = std::move(cook);
  return {};
}

}  // namespace helio::detail
