// The table `save`.
#pragma once

#include "helio/script/detail/instances.hpp"
#include "helio/sim/save_slots.hpp"

namespace helio::lua {

/// A `save.restore` that waits for the next tick.
struct PendingRestore {
  std::string slot;  ///< Empty for none.
  Bytes world;
};

class Saves {
 public:
  Saves(Vm& vm, Scene& scene, Bindings& bindings, Files& files, SaveSlots& slots,
        PendingRestore& pending);

 private:
  /// The first argument.
  [[nodiscard]] Result<std::string> slot_for(std::string_view function) const;
  /// Pushes true, or else nil and the message.
  [[nodiscard]] int answer(std::string_view slot, const Status& status) const;

  Result<int> write();
  Result<int> read();
  Result<int> snapshot();
  Result<int> restore();
  Result<int> list();
  Result<int> remove();

  Vm& vm_;
  lua_State* lua_;
  Scene& scene_;
  const Bindings& bindings_;
  Files& files_;
  SaveSlots& slots_;
  PendingRestore& pending_;
};

}  // namespace helio::lua
