// A small project, open in an editor that has no window.
#pragma once

#include "helio/core/json.hpp"
#include "helio/document/commands.hpp"
#include "helio/editor/workspace.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {

using namespace editing;

inline Value json(std::string_view source) {
  return must(parse_json(source, {}));
}

inline std::string scene_text(std::string_view nodes) {
  return text(R"({{"format": "helio.scene", "version": 1, "nodes": [{}]}})", nodes);
}

struct Editing : ::testing::Test, Folder {
  Editing() {
    write("helio.json", R"({"format": "helio.project", "version": 1})");
    write("assets/flicker.lua", R"(return { renamed = { rate = "speed" }, props = {
        speed = prop.number(1, { min = 0, max = 9 }), switch = prop.entity(), tint = color(1, 0, 0),
        mode = prop.enum { "slow", "fast" }, next = prop.asset("scene") } })");
    write("assets/lamp.scene", scene_text(R"(
        {"uid": "post", "components": {"Shape": {"size": [0.2, 2, 0.2]}}},
        {"uid": "bulb", "parent": "post", "components": {"Transform": {"position": [0, 1, 0]},
         "Light": {"intensity": 4},
         "Scripts": [{"asset": "assets/flicker.lua", "props": {"switch": {"node": "post"}}}]}})"));
  }

  void open(std::string_view nodes) {
    write("assets/main.scene", scene_text(nodes));
    reopen();
  }
  /// As after a crash: the editor before is given no chance to tidy up.
  void reopen() {
    work.reset();
    work = must(Workspace::open(options, game, console, display));
    work->wait_for_cook();
    must(work->open_scene("assets/main.scene"));
  }
  void cook() const {
    work->cook().cook_soon();
    work->wait_for_cook();
  }

  [[nodiscard]] const Context& context() const { return work->tab()->context; }
  [[nodiscard]] Document& document() const { return context().document; }
  [[nodiscard]] OpenFile& file() const { return *work->tab()->file; }
  [[nodiscard]] std::string bytes() const { return write_scene(document().table()); }
  /// As compact JSON.
  [[nodiscard]] std::string get(std::string_view uid, std::string_view path) const {
    return write_json(
        must(get_property(work->library(), must(resolve(context(), uid)), path)).value,
        JsonLayout::Compact);
  }
  void set(std::string_view uid, std::string_view path, std::string_view value) const {
    must(set_property(context(), uid, path, json(value)));
  }
  /// Such as "a(b c) d", by name.
  [[nodiscard]] std::string tree(const Row* top = nullptr) const {
    std::string words;
    for (const Row* const child : (top != nullptr ? *top : document().root()).children) {
      words += text("{}{}", words.empty() ? "" : " ", child->name());
      words += child->children.empty() ? "" : text("({})", tree(child));
    }
    return words;
  }
  /// Saves, and gives what the cook then finds wrong.
  [[nodiscard]] std::string cook_fault() const {
    must(work->save(file()));
    work->wait_for_cook();
    return work->cook_fault();
  }

  KeptLog log;
  const EditOptions options{.project = path(), .headless = true};
  const GameModules game;
  Console console{log.log};
  Display display{log.log, {}};
  std::unique_ptr<Workspace> work;
};

}  // namespace helio::testing
