-- A shard that has been found. It circles its finder, so the count can be seen at a glance,
-- until it flies into the lamp.

---@class Spark: Script
---@field leader Entity
---@field place integer Its place in the ring, from 0.
---@field lamp? Entity
local Spark = {
  props = { leader = prop.entity(), place = 0 },
}

function Spark:on_create()
  self:listen("kindling")
end

---@param lamp Entity
---@param seconds number By when all have gone in.
function Spark:on_kindling(lamp, seconds)
  self:sequence {
    { wait = (seconds - 0.4) * self.place / world.state.total },
    { call = "make_for", lamp },
    { wait = 0.4 },
    { call = "go_out" },
  }
end

---@param lamp Entity
function Spark:make_for(lamp)
  self.lamp = lamp
end

function Spark:go_out()
  self.entity:destroy()
end

---@param dt number
function Spark:on_late_update(dt)
  local transform = self.entity.Transform
  if self.lamp then
    transform.position = transform.position:lerp(self.lamp.Transform.world_position, 6 * dt)
    transform.scale = transform.scale:lerp(vec3(1, 1, 1), 6 * dt)
    return
  end
  local angle = 1.5 * time.now + 2 * math.pi * self.place / math.max(world.state.found, 1)
  local offset =
    vec3(0.62 * math.sin(angle), 1.1 + 0.08 * math.sin(3 * angle), 0.62 * math.cos(angle))
  transform.position = transform.position:lerp(self.leader.Transform.position + offset, 12 * dt)
  transform.rotation = quat.yaw_pitch_roll(2 * angle, 0, 0)
  transform.scale = transform.scale:lerp(vec3(0.17, 0.17, 0.17), 5 * dt)
end

return Spark
