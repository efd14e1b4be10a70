-- The lighthouse's keeper, who tells the hero what is wrong, and later how much is left to do.

local STORY = { "keeper.storm", "keeper.boats", "keeper.mote" }

---@class Keeper: Script
local Keeper = {}

function Keeper:on_create()
  self:listen("started")
end

function Keeper:on_started()
  world.emit("speech", { "keeper.ahoy" })
end

---@param other Entity
function Keeper:on_trigger_enter(other)
  if not other:has_tag("player") then
    return
  end
  local state = world.state
  if not state.told then
    state.told = true
    world.emit("speech", STORY)
  elseif state.finished then
    world.emit("remark", "keeper.rest")
  else
    world.emit("remark", state.found < state.total and "keeper.more" or "keeper.all")
  end
end

---@param other Entity
function Keeper:on_trigger_stay(other)
  local way = (other.Transform.position - self.entity.Transform.world_position):with { y = 0 }
  if other:has_tag("player") and way:length() > 0.1 then
    local transform = self.entity.Transform
    transform.world_rotation = transform.world_rotation:slerp(quat.look_rotation(way), 0.1)
  end
end

return Keeper
