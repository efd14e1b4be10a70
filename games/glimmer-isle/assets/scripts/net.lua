-- Hangs unseen below a climb, and spares a hero who falls from it the lower half. Once the climb
-- is won, it lets the hero jump down.

---@class Net: Script
---@field shard string The prize, unless that is the lamp.
local Net = {
  props = { shard = "" },
}

---@param other Entity
function Net:on_trigger_enter(other)
  if not world.state.taken[self.shard] and not world.state.finished then
    other:send("fell_past", self.entity.Transform.world_position.y)
  end
end

return Net
