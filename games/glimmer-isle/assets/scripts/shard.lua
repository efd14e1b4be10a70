-- Floats and turns until the player touches it.

---@class Shard: Script
---@field crystal Entity
---@field phase number
---@field name string As in shards.json.
local Shard = {
  props = { crystal = prop.entity(), name = "" },
}

function Shard:on_create()
  self.phase = 2 * math.pi * math.random()
  if world.state.taken and world.state.taken[self.name] then
    self.entity:destroy()
  end
end

function Shard:on_update()
  local angle = 1.8 * time.now + self.phase
  local transform = self.crystal.Transform
  transform.position = vec3(0, 0.12 * math.sin(angle), 0)
  transform.rotation = quat.yaw_pitch_roll(angle, 0.15, 0)
end

---@param other Entity
function Shard:on_trigger_enter(other)
  if other:has_tag("player") then
    world.emit("shard_found", other, self.entity.Transform.world_position, self.name)
    self.entity:destroy()
  end
end

return Shard
