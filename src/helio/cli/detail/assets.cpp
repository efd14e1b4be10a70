// `assets …`: the asset database.
#include <ranges>

#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/cook.hpp"
#include "helio/command/options.hpp"
#include "helio/cook/database/database.hpp"
#include "helio/cook/database/move.hpp"

namespace helio::detail {
namespace {

struct AssetsArguments {
  Path project;
  Path path;
  Path to;
  Path dot;
  Path html;
  unsigned threads = 1;
};

struct Asked {
  const AssetDatabase& database;
  const AssetsArguments& given;
  Log& log;

  [[nodiscard]] Result<std::size_t> asset() const {
    return database.find(path_in_project(given.project, given.path));
  }

  [[nodiscard]] Value paths(std::span<const std::size_t> nodes) const {
    Value::Array names;
    for (const std::size_t node : nodes) {
      names.emplace_back(database.assets[node].path);
    }
    return names;
  }

  [[nodiscard]] Value describe(std::size_t node) const {
    const AssetEntry& entry = database.assets[node];
    return Value::Object{{"guid", to_hex(entry.guid.value)},
                         {"path", entry.path},
                         {"type", entry.type},
                         {"deps", paths(database.graph.needs(node))},
                         {"users", paths(database.graph.users(node))},
                         {"parts", Value::Array(entry.parts.begin(), entry.parts.end())},
                         {"reads", Value::Array(entry.reads.begin(), entry.reads.end())},
                         {"source_bytes", entry.source_bytes},
                         {"cooked_bytes", entry.cooked_bytes},
                         {"failed", entry.failed}};
  }
};

/// Nothing if there are no names.
std::string section(std::string_view title, const Value& names) {
  std::string lines = names.elements().empty() ? "" : text("{}:\n", title);
  for (const Value& name : names.elements()) {
    lines += text("  {}\n", *name.as<std::string>());
  }
  return lines;
}

std::string one_line(const AssetEntry& entry) {
  return text("{}  {:<9} {:>10}  {}\n", to_hex(entry.guid.value), entry.type,
              entry.failed ? "failed" : describe_size(entry.cooked_bytes), entry.path);
}

Result<Outcome> list_assets(const Asked& asked) {
  Value::Array assets;
  std::string lines;
  for (const std::size_t node : asked.database.graph.order()) {
    assets.push_back(asked.describe(node));
    lines += one_line(asked.database.assets[node]);
  }
  return Outcome{Value::Object{{"assets", std::move(assets)}}, lines};
}

Result<Outcome> show_deps(const Asked& asked) {
  const std::array node = {HELIO_TRY(asked.asset())};
  Outcome outcome{asked.describe(node[0]), one_line(asked.database.assets[node[0]])};
  Value& facts = outcome.json;
  facts.set("all_deps", asked.paths(asked.database.graph.all_needs(node)));
  facts.set("all_users", asked.paths(asked.database.graph.all_users(node)));
  const auto indirect = [&](std::string_view all, std::string_view direct) {
    Value::Array names(std::from_range, facts.find(all)->elements());
    std::erase_if(names, [&](const Value& name) {
      return std::ranges::contains(facts.find(direct)->elements(), name);
    });
    return names;
  };
  outcome.text += section("needs", *facts.find("deps")) +
                  section("and through those", indirect("all_deps", "deps")) +
                  section("is used by", *facts.find("users")) +
                  section("and through those by", indirect("all_users", "users")) +
                  section("reads", *facts.find("reads")) +
                  section("has parts", *facts.find("parts"));
  return outcome;
}

Result<Outcome> show_why(const Asked& asked) {
  const std::size_t node = HELIO_TRY(asked.asset());
  const DependencyGraph::Nodes chain = asked.database.graph.chain(asked.database.roots, node);
  std::string lines;
  for (const std::size_t link : chain) {
    lines += text("{}{}\n", lines.empty() ? "" : "  needs ", asked.database.assets[link].path);
  }
  if (chain.empty()) {
    lines = text("the start scene does not need {}\n", asked.database.assets[node].path);
  }
  return Outcome{Value::Object{{"chain", asked.paths(chain)}}, lines};
}

Result<Outcome> check_assets(const Asked& asked) {
  const AssetDatabase& database = asked.database;
  for (const Error& missing : database.missing) {
    asked.log.fault(missing);
  }
  Value::Array cycles;
  Value::Array chains;
  for (const Cycle& cycle : database.graph.cycles()) {
    cycles.push_back(asked.paths(cycle.nodes));
    chains.emplace_back(
        cycle.describe([&](std::size_t node) { return database.assets[node].path; }));
  }
  const Value unused = asked.paths(database.unused());
  const auto failed = std::ranges::count(database.assets, true, &AssetEntry::failed);
  return Outcome{Value::Object{{"assets", database.assets.size()},
                               {"failed", failed},
                               {"cycles", std::move(cycles)},
                               {"unused", unused}},
                 section("need each other", chains) +
                     section("not needed by the start scene", unused) +
                     text("{} assets, {} failed\n", database.assets.size(), failed)};
}

Result<Outcome> draw_assets(const Asked& asked) {
  const AssetsArguments& given = asked.given;
  const bool unasked = given.dot.empty() && given.html.empty();
  const Path page = unasked ? given.project / ".helio/assets.html" : given.html;
  const std::string dot = graph_as_dot(asked.database);
  Outcome outcome{Value::Object{{"dot", dot}, {"html", {}}}, unasked ? dot : ""};
  if (!given.dot.empty()) {
    HELIO_TRY(write_file(given.dot, dot));
  }
  if (!page.empty()) {
    HELIO_TRY(write_file(page, graph_as_html(asked.database)));
    outcome.json.set("html", page.string());
    asked.log.info(text("the page to explore is {}", page.string()));
  }
  return outcome;
}

Result<Outcome> move_and_cook(const AssetsArguments& given, const Context& context) {
  JobPool jobs(given.threads);
  Log& log = context.console.log();
  const auto engine = HELIO_TRY(IdleEngine::start(log, jobs, context.game));
  const MoveReport report =
      HELIO_TRY(move_assets(given.project, path_in_project(given.project, given.path),
                            path_in_project(given.project, given.to), engine->registry(), jobs));
  Value::Array moved;
  std::string lines;
  for (const auto& [from, to] : report.moved) {
    moved.emplace_back(Value::Object{{"from", from}, {"to", to}});
    lines += text("{} -> {}\n", from, to);
  }
  const Value rewritten = Value::Array(report.rewritten.begin(), report.rewritten.end());
  HELIO_TRY(cook(given.project, jobs, context));
  return Outcome{Value::Object{{"moved", std::move(moved)}, {"rewritten", rewritten}},
                 lines + section("references were rewritten in", rewritten)};
}

}  // namespace

std::vector<Command> assets_commands() {
  const auto given = std::make_shared<AssetsArguments>();
  const auto with = [&](std::vector<Option> more) {
    more.insert(more.begin(), project_option(given->project));
    more.push_back(threads_option(given->threads));
    return more;
  };
  const auto asking = [&](Result<Outcome> (*answer)(const Asked&)) {
    return [given, answer](const Context& context) -> Result<Outcome> {
      JobPool jobs(given->threads);
      Log& log = context.console.log();
      const auto engine = HELIO_TRY(IdleEngine::start(log, jobs, context.game));
      const AssetDatabase database = HELIO_TRY(open_database(
          given->project, engine->registry(), jobs, log, {.progress = cook_progress(context)}));
      return answer({database, *given, log});
    };
  };
  const Option asset = path_option("PATH", "PATH", "An asset's path or GUID", given->path);
  return {
      {"assets", "Ask about a project's assets, or move them"},
      {"assets list", "List the assets, each after those that it needs", with({}),
       asking(list_assets)},
      {"assets deps", "Show what an asset needs, and what uses it", with({asset}),
       asking(show_deps)},
      {"assets why", "Show how the start scene comes to need an asset", with({asset}),
       asking(show_why)},
      {"assets check", "Report broken references, cycles and unused assets", with({}),
       asking(check_assets)},
      {"assets graph", "Draw the dependencies, as DOT and as a page to explore",
       with({path_option("--dot", "FILE.dot", "Write it for Graphviz", given->dot),
             path_option("--html", "FILE.html", "Write it for a browser", given->html)}),
       asking(draw_assets)},
      {"assets move", "Move a file or a folder, and rewrite the references to it",
       with({path_option("FROM", "PATH", "A file or folder under assets/", given->path),
             path_option("TO", "PATH", "Its new path, or a folder to move it into", given->to)}),
       [given](const Context& context) { return move_and_cook(*given, context); }}};
}

}  // namespace helio::detail
