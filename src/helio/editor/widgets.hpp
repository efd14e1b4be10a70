// How the inspector draws a value. A table goes from what a value is to its widget, and a game's
// own editor may put others in it:
//
//   void helio::customize_editor(WidgetTable& table) {
//     table.set("Health.points", [](WidgetCall& call) { … ImGui::SliderFloat(…) … });
//   }
#pragma once

#include "helio/document/sheet.hpp"

namespace helio::editing {

struct Desk;

/// Gives a node's new value from the one that it has.
using Adjustment = std::function<Value(const Value&)>;

struct WidgetCall {
  Desk& desk;
  const ValueForm& form;
  Value& value;  ///< As a scene writes it. It may be of any shape, if the file is at fault.
  std::uint8_t mixed = 0;  ///< As `Property::mixed`.
  std::string landmark;    ///< What a test finds it by.
  /// A widget that has changed one number of a vector may name it here, as "x", and leave only that
  /// in `value`. Other nodes then keep their other numbers.
  std::string part;
  /// For a change to a part that has no name, such as one angle. It is used where nodes differ.
  Adjustment adjust;
};

/// Draws with Dear ImGui, at the full width that is left. Says whether it changed the value.
using Widget = std::function<bool(WidgetCall&)>;

class WidgetTable {
 public:
  /// With a widget for each `Kind`.
  WidgetTable();

  /// `key` is a property's path, such as "Light.range", or a type's name.
  void set(std::string key, Widget widget) { named_[std::move(key)] = std::move(widget); }
  void set(Kind kind, Widget widget) { by_kind_[kind] = std::move(widget); }
  /// The first there is for the path, the type, or its kind.
  [[nodiscard]] const Widget& find(std::string_view path, const Type& type) const;

 private:
  std::map<std::string, Widget, std::less<>> named_;
  std::map<Kind, Widget> by_kind_;
};

}  // namespace helio::editing
